"""The static cut of a tree, numbered as R's `cutree` does."""

import numpy as np

from diffcoexpress.stats.parallel import spans

ROWS = 128


def cut_at(tree: np.ndarray, height: float) -> np.ndarray:
    """The group of each leaf of a scipy linkage matrix."""
    leaves = len(tree) + 1
    merges = np.flatnonzero(tree[:, 2] <= height)
    parent = np.arange(leaves + len(tree))
    parent[tree[merges, :2].astype(np.intp)] = leaves + merges[:, None]
    return groups_of(parent, leaves)


def groups_of(parent: np.ndarray, leaves: int) -> np.ndarray:
    """Leaves with one root form a group. Groups are numbered from 1, by their first leaf."""
    while not np.array_equal(grandparent := parent[parent], parent):
        parent = grandparent
    _, first, group = np.unique(parent[:leaves], return_index=True, return_inverse=True)
    return np.argsort(np.argsort(first))[group] + 1


def correlated_groups(z: np.ndarray, least_r: float) -> np.ndarray:
    """Average linkage on 1 − r of centred unit rows, cut at `least_r`, without a matrix of all pairs.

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
