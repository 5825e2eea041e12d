"""Test gene sets that were named in advance. There was no search, so a plain permutation test is valid."""

from dataclasses import replace

import numpy as np
import pandas as pd
from scipy.stats import false_discovery_control

from diffcoexpress.design.feasibility import ALPHA
from diffcoexpress.design.study import Study
from diffcoexpress.diffcoex.pairsums import sum_of_squared_change
from diffcoexpress.enrich.membership import Membership
from diffcoexpress.stats.correlation import Pool
from diffcoexpress.stats.draws import Purpose, generator, permuted
from diffcoexpress.stats.parallel import Progress, serial_blas
from diffcoexpress.stats.rediscovery import TIE

FEWEST_GENES = 3
# Besag and Clifford's sequential test: a set stops once this many permutations have reached it.
ENOUGH_REACHED = 20


@serial_blas
def set_table(
    study: Study,
    named: Membership,
    settings: dict,
    seed: int,
    progress: Progress = None,
) -> pd.DataFrame:
    """`settings` is `test_sets`."""
    study = study.as_analysed(settings)
    analysed = pd.Index(named.features).get_indexer(study.features)
    matched = replace(named, gene_of_feature=named.gene_of_feature[analysed]).features_of_terms()
    name_of = dict(zip(named.terms.tolist(), named.names.tolist(), strict=True))
    sets = {term: rows for term, rows in matched.items() if len(rows) >= FEWEST_GENES}
    dispersion, p = dispersion_test(study, list(sets.values()), settings, seed, progress)
    fdr = false_discovery_control(p) if len(p) else p
    table = {
        "term": list(sets),
        "name": [name_of[term] for term in sets],
        "size": [len(rows) for rows in sets.values()],
    }
    table = pd.DataFrame(table).assign(dispersion=dispersion, p=p, fdr=fdr, significant=fdr <= ALPHA)
    return table.sort_values(["p", "dispersion"], ascending=[True, False], kind="stable", ignore_index=True)


def dispersion_test(
    study: Study, sets: list[np.ndarray], settings: dict, seed: int, progress: Progress = None
) -> tuple[np.ndarray, np.ndarray]:
    def dispersions(pool: Pool, labels: np.ndarray, chosen: list[np.ndarray]) -> np.ndarray:
        profiles = pool.profiles(labels)
        sums = [sum_of_squared_change(profiles.take(rows), np.array([len(rows)])).mean() for rows in chosen]
        return np.sqrt(
            [total / (len(rows) * (len(rows) - 1)) for total, rows in zip(sums, chosen, strict=True)]
        )

    def pooled(active: np.ndarray, blocks: np.ndarray | None) -> tuple[Pool, list[np.ndarray]]:
        used = np.unique(np.concatenate([sets[index] for index in active]))
        pool = Pool(study.values[used], study.labels, settings["correlation"], blocks)
        return pool, [np.searchsorted(used, sets[index]) for index in active]

    if not sets:
        return np.empty(0), np.empty(0)
    active, blocks, most = np.arange(len(sets)), study.block_numbers, settings["permutations"]
    pool, chosen = pooled(active, None)
    observed = dispersions(pool, study.labels, chosen)
    reached, tried = np.zeros((2, len(sets)))
    for index in range(most):
        if index % 200 == 0:  # rank only the genes that are still needed
            pool, chosen = pooled(active, blocks)
        labels = permuted(study.labels, blocks, generator(seed, Purpose.SET_PERMUTATION, index))
        reached[active] += dispersions(pool, labels, chosen) >= observed[active] * (1 - TIE)
        tried[active] += 1
        going = reached[active] < ENOUGH_REACHED
        active, chosen = active[going], [rows for rows, goes in zip(chosen, going, strict=True) if goes]
        if not len(active):
            break
        if progress:
            progress(index + 1, most)
    return observed, np.where(reached < ENOUGH_REACHED, (1 + reached) / (1 + tried), reached / tried)
