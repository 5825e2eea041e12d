"""Cluster the genes in one condition, and cut the tree."""

import numpy as np

from diffcoexpress.stats.parallel import spans
from diffcoexpress.stats.trees import ROWS, correlated_groups, cut_at


def find_groups(z: np.ndarray, settings: dict) -> np.ndarray:
    """The group of each row, numbered by first appearance. Rows are centred and of unit length."""
    if settings["linkage"] == "average" and not settings["absolute"]:
        return correlated_groups(z, 1 - settings["cut_height"])
    from scipy.cluster.hierarchy import linkage  # slow to import, and rarely wanted

    distances = np.empty(len(z) * (len(z) - 1) // 2)
    filled = 0
    for rows in spans(len(z), ROWS):
        r = z[rows] @ z[rows.start :].T
        r = r[np.triu(np.ones(r.shape, dtype=bool), 1)]
        distances[filled : filled + len(r)] = 1 - (np.abs(r) if settings["absolute"] else r)
        filled += len(r)
    return cut_at(linkage(distances, settings["linkage"]), settings["cut_height"])
