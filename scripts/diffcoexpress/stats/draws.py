"""Random draws. Each is seeded by its purpose and index, so the split into jobs changes nothing."""

from enum import IntEnum

import numpy as np

LEFT_OUT = -1


class Purpose(IntEnum):
    PERMUTATION = 1
    REDISCOVERY = 2
    RESAMPLE = 3
    RANDOM_GROUPS = 4
    BOOTSTRAP = 5
    SET_PERMUTATION = 6


def generator(seed: int, purpose: Purpose, index: int) -> np.random.Generator:
    return np.random.default_rng([seed, int(purpose), index])


def permuted(labels: np.ndarray, blocks: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """The labels dealt out again within each block."""
    dealt = np.empty_like(labels)
    dealt[np.argsort(blocks, kind="stable")] = labels[np.lexsort((random.random(len(labels)), blocks))]
    return dealt


def subsampled(labels: np.ndarray, share: float, random: np.random.Generator) -> np.ndarray:
    """The labels of a share of each condition's samples; the others are `LEFT_OUT`."""
    kept = np.full_like(labels, LEFT_OUT)
    for condition, size in enumerate(np.bincount(labels)):
        chosen = random.choice(np.flatnonzero(labels == condition), int(share * size), replace=False)
        kept[chosen] = condition
    return kept
