"""Write the scale-free fit over β, and each gene's change in connectivity."""

from diffcoexpress.design.study import Study
from diffcoexpress.design.tables import gene_names
from diffcoexpress.diffcoex.method import DiffCoEx
from diffcoexpress.diffcoex.network_tables import network_tables
from diffcoexpress.tables import read_table, write_tables
from job import running

with running() as job:
    method = DiffCoEx(Study.load(job.input.study), job.params.settings, job.threads)
    names = gene_names(method.study, read_table(job.input.genes))
    write_tables(network_tables(method, names), job.output)
