"""Draw the figures of the data, or of one method."""

from pathlib import Path

from diffcoexpress.figures.draw import draw
from diffcoexpress.report.results import Results
from job import running

with running() as job:
    results = Results(dict(job.input.items()), job.params.settings)
    draw(job.wildcards.part, results, job.params.seed, Path(job.output[0]))
