"""Over-representation of a collection's terms in modules."""

from itertools import pairwise

import numpy as np
import pandas as pd
from scipy.sparse import csr_array
from scipy.stats import hypergeom

from diffcoexpress.enrich.membership import Membership

COLUMNS = [
    "collection",
    "term",
    "name",
    "term_size",
    "module_size",
    "observed",
    "expected",
    "p",
    "fdr",
    "genes",
    "universe",
    "terms_tested",
]


def over_representation(members: pd.DataFrame, memberships: list[Membership]) -> pd.DataFrame:
    """`members` has a column `feature`. Its other columns name a module, and lead the result's rows."""
    keys = [column for column in members if column != "feature"]
    if members.empty or not memberships:
        return pd.DataFrame(columns=keys + COLUMNS)
    grouped = members.groupby(keys, dropna=False, observed=True)
    modules = grouped.size().index.to_frame(index=False)
    module_of_row = grouped.ngroup().to_numpy()
    rows = pd.concat(_test(sets, members["feature"], module_of_row, len(modules)) for sets in memberships)
    rows = rows.sort_values(["position", "p", "collection", "term"], ignore_index=True)
    return modules.iloc[rows["position"]].reset_index(drop=True).join(rows[COLUMNS])


def false_discovery_rates(p: np.ndarray, family: np.ndarray, tests: int) -> np.ndarray:
    """Benjamini and Hochberg's, within each family of `tests` tests. Those left out of `p` count as 1."""
    ranked = pd.DataFrame({"p": p, "family": family}).sort_values("p", ascending=False)
    bounds = ranked["p"] * tests / (ranked.groupby("family").cumcount(ascending=False) + 1)
    return bounds.groupby(ranked["family"]).cummin().clip(upper=1).sort_index().to_numpy()


def _test(sets: Membership, features: pd.Series, module_of_row: np.ndarray, modules: int) -> pd.DataFrame:
    """A row for each module and term that share a gene."""
    gene = sets.gene_of_feature[pd.Index(sets.features).get_indexer(features)]
    pairs = np.unique(np.stack([module_of_row, gene])[:, gene >= 0], axis=1)
    universe = len(sets.genes)
    inside = csr_array((np.ones(pairs.shape[1], np.int32), tuple(pairs)), shape=(modules, universe))
    shared = (inside @ sets.matrix.T).tocsr().sorted_indices().tocoo()
    module, term, observed = shared.row, shared.col, shared.data
    module_size, term_size = np.diff(inside.indptr)[module], sets.sizes[term]
    # Many terms have the same counts, and the tail is the slow step.
    counts, same = np.unique(np.stack([observed, term_size, module_size]), axis=1, return_inverse=True)
    p = hypergeom.sf(counts[0] - 1, universe, counts[1], counts[2])[same]
    return pd.DataFrame(
        {
            "position": module,
            "collection": sets.name,
            "term": sets.terms.astype(object)[term],
            "name": sets.names.astype(object)[term],
            "term_size": term_size,
            "module_size": module_size,
            "observed": observed,
            "expected": term_size.astype(float) * module_size / universe,
            "p": p,
            "fdr": false_discovery_rates(p, module, len(sets.terms)),
            "genes": _shared_genes(sets, inside),
            "universe": universe,
            "terms_tested": len(sets.terms),
        }
    )


def _shared_genes(sets: Membership, inside: csr_array) -> list[str]:
    """The genes of each overlap, by module and then by term."""
    by_gene, labels = sets.matrix.tocsc(), sets.genes.astype(object)
    joined = []
    for genes in np.split(inside.indices, inside.indptr[1:-1]):
        overlap = by_gene[:, genes].tocsr()
        names = labels[genes[overlap.indices]].tolist()
        joined += [";".join(names[start:end]) for start, end in pairwise(np.unique(overlap.indptr).tolist())]
    return joined
