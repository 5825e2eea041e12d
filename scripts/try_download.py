from pathlib import Path

from diffcoexpress.download.fetch import fetch
from diffcoexpress.download.source import Source
from diffcoexpress.errors import InputError
from job import TERMINAL, running

with running() as job:
    reason = ""
    try:
        fetch(Source(**job.params.source), vars(job.params.network), terminal=TERMINAL)
    except InputError as error:
        reason = str(error)
        print(reason)
    Path(job.output[0]).write_text(reason, encoding="utf-8")
