from functools import partial

import pandas as pd

from diffcoexpress.download.fetch import fetch
from diffcoexpress.enrich.gmt import read_gmt
from diffcoexpress.enrich.load import matcher
from diffcoexpress.enrich.membership import save_memberships
from diffcoexpress.enrich.organisms import organism_of
from job import TERMINAL, running

with running() as job:
    genes = pd.read_csv(job.input.genes, sep="\t", dtype=str, na_filter=False)
    fetcher = partial(fetch, settings=vars(job.params.network), terminal=TERMINAL)
    matched = matcher(genes, organism_of(job.params.organism), fetcher)
    save_memberships([matched(read_gmt(job.input.gmt))], job.output[0])
