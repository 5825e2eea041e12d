from pathlib import Path

from diffcoexpress.download.fetch import fetch
from diffcoexpress.download.source import Source
from job import TERMINAL, running

with running() as job:
    file = fetch(Source(**job.params.source), vars(job.params.network), terminal=TERMINAL)
    Path(job.output[0]).symlink_to(Path("..") / file.name)
