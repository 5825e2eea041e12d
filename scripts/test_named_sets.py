"""Test the gene sets that the user named in advance."""

from diffcoexpress.design.study import Study
from diffcoexpress.enrich.membership import load_memberships
from diffcoexpress.named_sets import set_table
from diffcoexpress.tables import write_table
from job import progress_of, running

with running() as job:
    study, (sets,) = Study.load(job.input.study), load_memberships(job.input.sets)
    progress = progress_of("Permutations of the named sets")
    table = set_table(study, sets, job.params.settings, job.params.seed, progress)
    write_table(table, job.output[0])
