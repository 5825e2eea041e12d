"""Search for DiffCoEx's modules."""

from diffcoexpress.design.study import Study
from diffcoexpress.design.tables import gene_names
from diffcoexpress.diffcoex.method import DiffCoEx
from diffcoexpress.diffcoex.search_tables import search_tables
from diffcoexpress.tables import read_table, write_tables
from job import running

with running() as job:
    method = DiffCoEx(Study.load(job.input.study), job.params.settings, job.threads)
    found = method.find()
    found.save(job.output.search)
    names = gene_names(method.study, read_table(job.input.genes))
    write_tables(search_tables(found, method.settings, names), job.output)
