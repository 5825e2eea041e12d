"""Cluster the genes in one condition, and cut the tree."""

import fastcluster
import numpy as np

from diffcoexpress.stats.parallel import spans
from diffcoexpress.stats.trees import cut_at, groups_of

ROWS = 128


def find_groups(z: np.ndarray, settings: dict) -> np.ndarray:
    """The group of each row, numbered by first appearance. Rows are centred and of unit length."""
    if settings["linkage"] == "average" and not settings["absolute"]:
        return _average_linkage_groups(z, 1 - settings["cut_height"])
    distances = np.empty(len(z) * (len(z) - 1) // 2)
    filled = 0
    for rows in spans(len(z), ROWS):
        r = z[rows] @ z[rows.start :].T
        r = r[np.triu(np.ones(r.shape, dtype=bool), 1)]
        distances[filled : filled + len(r)] = 1 - (np.abs(r) if settings["absolute"] else r)
        filled += len(r)
    return cut_at(
        fastcluster.linkage(distances, settings["linkage"], preserve_input=False), settings["cut_height"]
    )


def _average_linkage_groups(z: np.ndarray, least_r: float) -> np.ndarray:
    """The same groups without a genes-by-genes matrix.

    The mean correlation between two groups is the product of their mean rows. Groups that are each
    other's nearest may merge in any order, and a merge brings no third group nearer; so a group whose
    nearest is beyond the cut is finished.
    """
    means, sizes = z.copy(), np.ones(len(z), z.dtype)
    parent = np.arange(len(z))
    nearest, nearest_r = np.zeros_like(parent), np.zeros_like(sizes)
    active = stale = parent.copy()
    while len(active) > 1:
        candidates = np.ascontiguousarray(means[active].T)
        for rows in spans(len(stale), ROWS):
            groups = stale[rows]
            r = means[groups] @ candidates
            r[np.arange(len(groups)), np.searchsorted(active, groups)] = -np.inf
            best = r.argmax(axis=1)
            nearest[groups], nearest_r[groups] = active[best], r[np.arange(len(groups)), best]
        finished = active[nearest_r[active] < least_r]
        active = active[nearest_r[active] >= least_r]
        kept = active[(nearest[nearest[active]] == active) & (active < nearest[active])]
        if len(active) and not len(kept):  # ties can form a ring
            kept = active[[nearest_r[active].argmax()]]
        absorbed = nearest[kept]
        total = sizes[kept] + sizes[absorbed]
        means[kept] += (means[absorbed] - means[kept]) * (sizes[absorbed] / total)[:, None]
        sizes[kept], parent[absorbed] = total, kept
        changed = np.zeros(len(z), dtype=bool)
        changed[np.concatenate([kept, absorbed, finished])] = True
        active = active[parent[active] == active]
        stale = active[changed[nearest[active]]]
    return groups_of(parent, len(z))
