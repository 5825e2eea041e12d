"""Each group's gene pairs, from the most changed to the least."""

import numpy as np
import pandas as pd

from diffcoexpress.coxpress.method import CoXpress, Groups
from diffcoexpress.stats.parallel import serial_blas

# A group with more pairs than twice this lists only its most and its least changed.
PAIRS_AT_EACH_END = 500


@serial_blas
def ranked_pair_table(method: CoXpress, partitions: np.ndarray, names: pd.DataFrame) -> pd.DataFrame:
    groups, conditions = Groups.of(partitions), method.study.conditions
    rows = [np.empty((0, 8))]
    for home, number, genes in zip(groups.clustered_in, groups.numbers, groups.members, strict=True):
        a, b = np.triu_indices(len(genes), 1)
        r = [(z @ z.T)[a, b] for z in method.profiles.take(genes).conditions]
        rank = np.arange(len(a))
        rank = rank[(rank < PAIRS_AT_EACH_END) | (rank >= len(a) - PAIRS_AT_EACH_END)]
        for away in np.delete(np.arange(len(r)), home):
            pair = np.argsort(-np.abs(r[home] - r[away]), kind="stable")[rank]
            columns = (
                home,
                away,
                number,
                rank + 1,
                genes[a[pair]],
                genes[b[pair]],
                r[home][pair],
                r[away][pair],
            )
            rows.append(np.column_stack(np.broadcast_arrays(*columns)))
    *whole, r_1, r_2 = np.vstack(rows).T
    home, away, number, rank, a, b = np.array(whole, dtype=int)
    ends = [names.iloc[genes].add_suffix(end).reset_index(drop=True) for genes, end in ((a, "_a"), (b, "_b"))]
    table = pd.DataFrame(
        {"clustered_in": conditions[home], "compared_with": conditions[away], "group": number, "rank": rank}
    )
    return pd.concat([table, *ends], axis=1).assign(r_1=r_1, r_2=r_2, r_diff=r_1 - r_2)
