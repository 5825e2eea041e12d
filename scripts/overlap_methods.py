"""Write where the two methods agree."""

from diffcoexpress.overlap import overlap_table
from diffcoexpress.tables import read_table, write_table
from job import running

with running() as job:
    tables = {name: read_table(path) for name, path in job.input.items()}
    write_table(overlap_table(**tables), job.output[0])
