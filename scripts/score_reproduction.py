from pathlib import Path

from diffcoexpress.reproduce.scorecard import scorecard
from diffcoexpress.tables import read_table, write_table
from job import running

with running() as job:
    failed = {Path(file).stem for file in job.input.tried if Path(file).stat().st_size}
    table = scorecard(job.params.studies, job.params.runs, failed, read_table(job.input.recovery))
    write_table(table, job.output[0])
