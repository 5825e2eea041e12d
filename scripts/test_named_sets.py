"""Test the gene sets that the user named in advance."""

from diffcoexpress.design.study import Study
from diffcoexpress.enrich.gmt import read_gmt
from diffcoexpress.named_sets import set_table
from diffcoexpress.tables import read_table, write_table
from job import progress_of, running

with running() as job:
    study, genes = Study.load(job.input.study), read_table(job.input.genes)
    genes = genes.iloc[study.rows].reset_index(drop=True)
    progress = progress_of("Permutations of the named sets")
    table = set_table(study, genes, read_gmt(job.input.gmt), job.params.settings, job.params.seed, progress)
    write_table(table, job.output[0])
