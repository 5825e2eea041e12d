"""Write how each module changed, through which genes, and how stable it is."""

from diffcoexpress.design.study import Study
from diffcoexpress.design.tables import gene_names
from diffcoexpress.diffcoex.method import DiffCoEx
from diffcoexpress.diffcoex.search import Search
from diffcoexpress.diffcoex.summary_tables import summary_tables
from diffcoexpress.stats.scatter import gathered
from diffcoexpress.tables import read_table, write_tables
from job import progress_of, running

with running() as job:
    method = DiffCoEx(Study.load(job.input.study), job.params.settings, job.threads)
    modules, null = Search.load(job.input.search).modules, gathered(job.input.null)
    stability = method.stability(modules, job.params.seed, progress_of("DiffCoEx resamples"))
    names = gene_names(method.study, read_table(job.input.genes))
    write_tables(summary_tables(method, modules, null, stability, names), job.output)
