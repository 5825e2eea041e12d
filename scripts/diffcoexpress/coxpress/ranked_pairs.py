"""Each group's gene pairs, from the most changed to the least."""

import math

import numpy as np
import pandas as pd

from diffcoexpress.coxpress.method import CoXpress, Groups
from diffcoexpress.stats.parallel import serial_blas, spans

# A group with more pairs than twice this lists only its most and its least changed.
PAIRS_AT_EACH_END = 500
ROWS = 128


@serial_blas
def ranked_pair_table(method: CoXpress, partitions: np.ndarray, names: pd.DataFrame) -> pd.DataFrame:
    groups, conditions = Groups.of(partitions), method.study.conditions
    rows = [np.empty((0, 8))]
    for home, number, genes in zip(groups.clustered_in, groups.numbers, groups.members, strict=True):
        own = method.profiles.take(genes).conditions
        for away in np.delete(np.arange(len(own)), home):
            rank, a, b, r_1, r_2 = _both_ends(own[home], own[away])
            columns = home, away, number, rank, genes[a], genes[b], r_1, r_2
            rows.append(np.column_stack(np.broadcast_arrays(*columns)))
    *whole, r_1, r_2 = np.vstack(rows).T
    home, away, number, rank, a, b = np.array(whole, dtype=int)
    ends = [names.iloc[genes].add_suffix(end).reset_index(drop=True) for genes, end in ((a, "_a"), (b, "_b"))]
    table = pd.DataFrame(
        {"clustered_in": conditions[home], "compared_with": conditions[away], "group": number, "rank": rank}
    )
    return pd.concat([table, *ends], axis=1).assign(r_1=r_1, r_2=r_2, r_diff=r_1 - r_2)


def _both_ends(first: np.ndarray, second: np.ndarray) -> tuple[np.ndarray, ...]:
    """The rank, both rows and both correlations of the listed pairs. All pairs are never held at once."""
    genes = np.arange(len(first))
    kept = np.empty((0, 4))
    for rows in spans(len(genes), ROWS):
        a, b = np.nonzero(genes[rows, None] < genes)
        r = [(z[rows] @ z.T)[a, b] for z in (first, second)]
        kept = np.vstack([kept, np.column_stack([a + rows.start, b, *r])])
        order = np.argsort(-np.abs(kept[:, 2] - kept[:, 3]), kind="stable")
        kept = kept[np.delete(order, slice(PAIRS_AT_EACH_END, -PAIRS_AT_EACH_END))]
    rank = np.arange(1, len(kept) + 1)
    rank[PAIRS_AT_EACH_END:] += math.comb(len(genes), 2) - len(kept)
    return rank, *kept[:, :2].astype(int).T, *kept[:, 2:].T
