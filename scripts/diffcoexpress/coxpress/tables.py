"""The tables of coXpress's tests, for groups and for pairs."""

from itertools import permutations

import numpy as np
import pandas as pd
from scipy.special import stdtr

from diffcoexpress.coxpress.method import CoXpress, Groups, published_rule, randomness
from diffcoexpress.stats.fisher import LARGEST_R
from diffcoexpress.stats.parallel import Progress, serial_blas
from diffcoexpress.stats.verdicts import null_table, verdict_columns

T_QUANTILES = np.linspace(0, 1, 201)


@serial_blas
def group_tables(
    method: CoXpress, partitions: np.ndarray, null: np.ndarray, seed: int, progress: Progress = None
) -> dict[str, pd.DataFrame]:
    """`null` holds the best score of each rediscovery."""
    conditions = method.study.conditions
    groups = Groups.of(partitions)
    mean, t = method.measure(groups, method.profiles)
    sizes, size_of = np.unique(groups.sizes, return_inverse=True)
    if len(sizes):
        random = method.random_t(sizes, seed)
        p_random, robustness = randomness(t, random, size_of), method.robustness(groups, seed, progress)
    else:
        random, p_random, robustness = np.empty((len(conditions), 1, 0)), t, t
    called = published_rule(groups, p_random) & (groups.sizes >= method.settings["min_size"])

    away, group = np.nonzero(np.arange(len(conditions))[:, None] != groups.clustered_in)
    order = np.lexsort((group, away, groups.clustered_in[group]))
    away, group = away[order], group[order]
    home = groups.clustered_in[group]
    score = method.scores(groups, mean)[away, group]
    table = {"clustered_in": conditions[home], "compared_with": conditions[away]}
    table |= {"group": groups.numbers[group], "size": groups.sizes[group]}
    for name, values in (("t", t), ("p_random", p_random), ("mean_r", mean)):
        table |= {f"{name}_1": values[home, group], f"{name}_2": values[away, group]}
    table |= {
        "mean_diff": mean[home, group] - mean[away, group],
        "called_published": called[away, group],
        "robustness": robustness[away, group],
    }
    quantiles = pd.MultiIndex.from_product(
        [conditions, sizes, T_QUANTILES], names=["condition", "size", "quantile"]
    )
    random_t = np.array([np.quantile(draws, T_QUANTILES) for by_size in random for draws in by_size.T])
    return {
        "groups": pd.DataFrame(table | verdict_columns(score, null) | {"score": score}),
        "pairs": _pair_table(method, partitions),
        "null": null_table(null),
        "random_t": pd.DataFrame({"t": random_t.ravel()}, index=quantiles).reset_index(),
    }


def _pair_table(method: CoXpress, partitions: np.ndarray) -> pd.DataFrame:
    study, tables = method.study, []
    for home, away in permutations(range(len(partitions)), 2):
        labels = partitions[home]
        genes = np.argsort(labels, kind="stable")
        a, b = genes[np.bincount(labels)[labels[genes]] == 2].reshape(-1, 2).T
        table = {"clustered_in": study.conditions[home], "compared_with": study.conditions[away]}
        table |= {"group": labels[a], "feature_a": study.features[a], "feature_b": study.features[b]}
        for side, condition in enumerate((home, away), start=1):
            z = method.profiles.conditions[condition]
            r = np.einsum("ij,ij->i", z[a], z[b])
            freedom = z.shape[1] - 2
            t = np.abs(r) * np.sqrt(freedom / np.maximum(1 - r**2, (1 - LARGEST_R) ** 2))
            table |= {f"r_{side}": r, f"p_{side}": 2 * stdtr(freedom, -t)}
        tables.append(pd.DataFrame(table))
    return pd.concat(tables, ignore_index=True)
