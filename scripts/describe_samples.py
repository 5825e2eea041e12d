"""Write the tables of a comparison's samples."""

from diffcoexpress.design.study import Study
from diffcoexpress.design.tables import study_tables
from diffcoexpress.tables import write_tables
from job import running

with running() as job:
    write_tables(study_tables(Study.load(job.input.study)), job.output)
