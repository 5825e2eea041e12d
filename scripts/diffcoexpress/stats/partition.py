"""Partitions of genes, held as a label for each gene. Label 0 is no module."""

import numpy as np


def members(labels: np.ndarray) -> list[np.ndarray]:
    """The genes of module 1, 2 and so on, each in row order."""
    return np.split(np.argsort(labels, kind="stable"), np.cumsum(np.bincount(labels, minlength=1))[:-1])[1:]


def by_size(labels: np.ndarray, min_size: int = 1) -> np.ndarray:
    """Modules numbered from the largest down. Those below `min_size` dissolve."""
    sizes = np.bincount(labels)
    sizes[0] = 0
    ranked = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes >= min_size)]
    number = np.zeros(len(sizes), dtype=np.intp)
    number[ranked] = np.arange(1, len(ranked) + 1)
    return number[labels]


def shared_counts(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """How many genes each label of one partition shares with each label of the other, 0 included."""
    shape = (first.max() + 1, second.max() + 1)
    return np.bincount(first * shape[1] + second, minlength=shape[0] * shape[1]).reshape(shape)


def jaccard(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """The Jaccard index of each module of one partition with each module of the other."""
    shared = shared_counts(first, second)
    union = shared.sum(axis=1, keepdims=True) + shared.sum(axis=0) - shared
    return (shared / np.maximum(union, 1))[1:, 1:]
