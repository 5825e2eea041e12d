"""Ranked GSEA. It is exploratory: its null shuffles genes, as if coexpressed genes were independent."""

import numpy as np
import pandas as pd
from scipy.stats import false_discovery_control

from diffcoexpress.enrich.membership import Membership

COLUMNS = ["collection", "term", "name", "term_size", "es", "nes", "p", "fdr", "genes", "evidence"]
# gseapy keeps every term's running sum as a list of floats, so its memory is genes times terms.
CELLS_AT_ONCE = 2_000_000


def ranked_enrichment(
    scores: pd.Series, memberships: list[Membership], seed: int, threads: int = 1
) -> pd.DataFrame:
    """`scores` is a signed number for each feature of the universe. A gene gets its features' mean."""
    tables = [table for sets in memberships if len(table := _test(sets, scores, seed, threads))]
    if not tables:
        return pd.DataFrame(columns=COLUMNS)
    return pd.concat(tables).sort_values(["p", "collection", "term"], ignore_index=True)[COLUMNS]


def _test(sets: Membership, scores: pd.Series, seed: int, threads: int) -> pd.DataFrame:
    by_gene = scores.reindex(sets.features).groupby(sets.gene_of_feature).mean().drop(-1, errors="ignore")
    sizes = sets.sizes
    terms = [term for term in np.argsort(sizes, kind="stable") if 0 < sizes[term] < len(by_gene)]
    if not terms or by_gene.nunique() < 2:
        return pd.DataFrame()
    import gseapy  # slow to import, and often not needed

    # Numbers stand in for names, which gseapy would put in capitals and split at semicolons.
    ranking = by_gene.sort_values(ascending=False, kind="stable").rename(lambda gene: f"G{gene}")
    batches = np.array_split(terms, 1 + len(terms) * len(ranking) // CELLS_AT_ONCE)
    found = pd.concat(
        gseapy.prerank(
            ranking.copy(),
            {str(term): [f"G{gene}" for gene in sets.genes_of(term)] for term in batch},
            method="multilevel",
            min_size=1,
            max_size=len(ranking),
            ascending=None,
            seed=seed % 2**32,
            threads=threads,
        ).res2d
        for batch in batches
    )
    term = found["Term"].to_numpy(dtype=int)
    p = found["NOM p-val"].to_numpy(dtype=float)
    edges = ([int(gene[1:]) for gene in edge.split(";") if gene] for edge in found["Lead_genes"])
    return pd.DataFrame(
        {
            "collection": sets.name,
            "term": sets.terms[term],
            "name": sets.names[term],
            "term_size": sizes[term],
            "es": found["ES"].to_numpy(dtype=float),
            "nes": found["NES"].to_numpy(dtype=float),
            "p": p,
            "fdr": np.where(np.isnan(p), np.nan, false_discovery_control(np.nan_to_num(p, nan=1))),
            "genes": [";".join(sets.genes[edge]) for edge in edges],
            "evidence": "exploratory",
        }
    )
