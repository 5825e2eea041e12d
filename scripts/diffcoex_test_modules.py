"""Test DiffCoEx's modules, as published and against the rediscoveries."""

from diffcoexpress.design.study import Study
from diffcoexpress.diffcoex.method import DiffCoEx
from diffcoexpress.diffcoex.search import Search
from diffcoexpress.diffcoex.significance_tables import significance_tables
from diffcoexpress.stats.scatter import gathered
from diffcoexpress.tables import write_tables
from job import progress_of, running

with running() as job:
    method = DiffCoEx(Study.load(job.input.study), job.params.settings, job.threads)
    modules, null = Search.load(job.input.search).modules, gathered(job.input.null)
    progress = progress_of("DiffCoEx permutations, in batches")
    write_tables(significance_tables(method, modules, null, job.params.seed, progress), job.output)
