import pandas as pd

from diffcoexpress.enrich.gsea import COLUMNS, ranked_enrichment
from diffcoexpress.enrich.membership import load_memberships
from diffcoexpress.tables import read_table, write_table
from job import running

with running() as job:
    table = pd.DataFrame(columns=COLUMNS)
    if job.input:
        scores = read_table(job.input.changes).set_index("feature")["connectivity_change"].dropna()
        memberships = [
            sets.among(scores.index).sized(*job.params.sizes) for sets in load_memberships(job.input.sets)
        ]
        table = ranked_enrichment(scores, memberships, job.params.seed, job.threads)
    write_table(table, job.output[0])
