from functools import partial

import pandas as pd

from diffcoexpress.download.fetch import fetch
from diffcoexpress.enrich.catalogue import entries_of
from diffcoexpress.enrich.load import matcher, read_collections
from diffcoexpress.enrich.membership import save_memberships
from diffcoexpress.enrich.organisms import organism_of
from diffcoexpress.tables import write_table
from job import TERMINAL, running

with running() as job:
    organism = organism_of(job.params.organism)
    entries = [
        entry for entry in entries_of(job.params.gene_sets, organism) if entry.name in job.params.at_hand
    ]
    fetcher = partial(fetch, settings=vars(job.params.network), terminal=TERMINAL)
    read_text = partial(pd.read_csv, sep="\t", dtype=str, na_filter=False)
    genes = read_text(job.input.genes)
    annotations = read_text(job.input.annotations) if job.input.annotations else None
    matched = matcher(genes, organism, fetcher)
    memberships, rows = [], []
    for entry, collection in zip(
        entries, read_collections(entries, organism, fetcher, annotations), strict=True
    ):
        sets = matched(collection, entry.by_entrez)
        memberships.append(sets)
        terms = (sets.sizes > 0).sum()
        features = (sets.gene_of_feature >= 0).sum()
        rows.append(
            (sets.name, collection.version, terms, len(sets.genes), features, collection.terms_of_use)
        )
    save_memberships(memberships, job.output.sets)
    columns = ["collection", "version", "terms", "universe", "features", "terms_of_use"]
    write_table(pd.DataFrame(rows, columns=columns), job.output.collections)
