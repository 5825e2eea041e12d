"""The static cut of a tree, numbered as R's `cutree` does."""

import numpy as np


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
