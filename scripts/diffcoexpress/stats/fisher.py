"""Changes in correlation in units of their standard error, so that all sizes share one scale."""

import numpy as np

LARGEST_R = 1 - 1e-6
# About evens out the best chance scores of the two directions, for 27 + 11 and for 48 + 12 samples.
IMBALANCE = 1 / 6


def pair_change(r_1: np.ndarray, r_2: np.ndarray, samples_1: int, samples_2: int) -> np.ndarray:
    """Fisher's z statistic for the difference between two correlations."""
    z_1, z_2 = (np.arctanh(np.clip(r, -LARGEST_R, LARGEST_R)) for r in (r_1, r_2))
    return (z_1 - z_2) / pair_error(samples_1, samples_2)


def pair_error(samples_1: int, samples_2: int) -> float:
    return np.sqrt(1 / max(samples_1 - 3, 1) + 1 / max(samples_2 - 3, 1))


def group_change(
    mean_r_1: np.ndarray, mean_r_2: np.ndarray, genes: np.ndarray, samples_1: int, samples_2: int
) -> np.ndarray:
    """The same for the mean correlation among several genes, by Fisher's intraclass transformation.

    A mean below zero counts as zero: a search can push it there, and the transformation has no floor.
    """
    clipped = (np.clip(r, 0, LARGEST_R) for r in (mean_r_1, mean_r_2))
    z_1, z_2 = (np.log((1 + (genes - 1) * r) / (1 - r)) / 2 for r in clipped)
    errors = group_error(genes, samples_1, samples_2), group_error(genes, samples_2, samples_1)
    return (z_1 - z_2) / np.where(z_1 > z_2, *errors)


def group_error(genes: np.ndarray, samples_tight: int, samples_loose: int) -> np.ndarray:
    """A search finds tighter groups by chance in the smaller condition, so those count for less."""
    error = np.sqrt(genes / (2 * (genes - 1)) * (1 / (samples_tight - 2) + 1 / (samples_loose - 2)))
    return error * (samples_loose / samples_tight) ** IMBALANCE
