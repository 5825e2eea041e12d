from pathlib import Path

from diffcoexpress.errors import InputError
from job import running

with running() as job:
    reasons = {file: reason for file in job.input.tried if (reason := Path(file).read_text(encoding="utf-8"))}
    if reasons:
        skipped = [name for name, files in job.params.datasets.items() if reasons.keys() & files]
        summary = (
            f"The reproduction is incomplete. Data sets not run: {', '.join(skipped) or 'none'}. "
            'All else is done, and results/reproduction.tsv marks what needs the files above as "not run".'
        )
        raise InputError("\n".join([*reasons.values(), summary]))
    Path(job.output[0]).touch()
