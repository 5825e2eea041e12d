"""Test coXpress's groups, as published and against the rediscoveries."""

from diffcoexpress.coxpress.members import partitions_of
from diffcoexpress.coxpress.method import CoXpress
from diffcoexpress.coxpress.tables import group_tables
from diffcoexpress.design.study import Study
from diffcoexpress.stats.scatter import gathered
from diffcoexpress.tables import read_table, write_tables
from job import progress_of, running

with running() as job:
    method = CoXpress(Study.load(job.input.study), job.params.settings, job.threads)
    partitions, null = partitions_of(read_table(job.input.members)), gathered(job.input.null)
    progress = progress_of("coXpress bootstraps")
    write_tables(group_tables(method, partitions, null, job.params.seed, progress), job.output)
