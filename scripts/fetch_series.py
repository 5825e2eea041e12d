from pathlib import Path

from diffcoexpress.read.geo_files import fetch_counts, fetch_series
from diffcoexpress.read.links import link
from job import running

with running() as job:
    platform, network = job.params.platform, vars(job.params.network)
    series = Path(job.input[0]) if job.input else fetch_series(job.params.accession, platform, network)
    if counts := fetch_counts(series, platform, network):
        link(job.output.counts, counts)
    else:
        Path(job.output.counts).touch()
    link(job.output.series, series)
