"""The genes and gene pairs that carry a module's change."""

import numpy as np
import pandas as pd

from diffcoexpress.stats.correlation import Profiles
from diffcoexpress.stats.fisher import pair_change
from diffcoexpress.stats.parallel import spans

PAIRS = 50
ROWS = 256
PAIR_COLUMNS = {"row_a": int, "row_b": int, "r_a": float, "r_b": float, "z": float}


def changes_against(
    profiles: Profiles, genes: np.ndarray, partners: np.ndarray, first: int, second: int
) -> tuple[np.ndarray, pd.DataFrame]:
    """Each gene's share of the squared change against `partners`, and the most changed pairs."""
    own, others = profiles.take(genes).conditions, profiles.take(partners).conditions
    within = genes[0] == partners[0]
    squares = np.empty(len(genes))
    candidates = []
    for rows in spans(len(genes), ROWS):
        r_a, r_b = (own[condition][rows] @ others[condition].T for condition in (first, second))
        squares[rows] = np.square(r_a - r_b).sum(axis=1)
        z = pair_change(r_a, r_b, profiles.sizes[first], profiles.sizes[second])
        size = np.triu(np.abs(z), rows.start + 1) if within else np.abs(z)
        top = np.argpartition(size, -min(PAIRS, size.size), axis=None)[-PAIRS:]
        at = np.unravel_index(np.sort(top[size.flat[top] > 0]), size.shape)
        candidates.append(np.column_stack([genes[rows][at[0]], partners[at[1]], r_a[at], r_b[at], z[at]]))
    pairs = np.vstack(candidates)
    pairs = pairs[np.argsort(-np.abs(pairs[:, -1]), kind="stable")[:PAIRS]]
    return squares / (squares.sum() or 1), pd.DataFrame(pairs, columns=list(PAIR_COLUMNS)).astype(
        PAIR_COLUMNS
    )
