"""Make samples comparable. Each function takes features by samples, and lets NaN stand for a gap."""

import numpy as np


def quantiles_of(column: np.ndarray, count: int) -> np.ndarray:
    """`count` evenly spaced quantiles, from the least value to the greatest."""
    ordered = np.sort(column[~np.isnan(column)])
    if len(ordered) == count:
        return ordered
    return np.interp(np.linspace(0, len(ordered) - 1, count), np.arange(len(ordered)), ordered)


def quantile_normalise(values: np.ndarray) -> None:
    """Give each sample the mean distribution, in place. Ties get their mean rank, as in preprocessCore."""
    count = len(values)
    target = sum(quantiles_of(column, count) for column in values.T) / values.shape[1]
    for column in values.T:
        present = ~np.isnan(column)
        levels, level = _ranked_levels(column[present])
        stretch = (count - 1) / max(len(level) - 1, 1)
        column[present] = np.interp(levels * stretch, np.arange(count), target)[level]


def standardise(values: np.ndarray) -> None:
    """Give each sample mean 0 and standard deviation 1 (with n - 1), in place."""
    for column in values.T:
        column -= np.nanmean(column)
        column /= np.nanstd(column, ddof=1) or 1


def mean_ranks(values: np.ndarray) -> np.ndarray:
    """Ranks from 0, where ties share their mean. Importing scipy for this would double a small job."""
    levels, level = _ranked_levels(values)
    return levels[level]


def _ranked_levels(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The mean rank of each distinct value, in order, and which of them each value is."""
    _, level, ties = np.unique(values, return_inverse=True, return_counts=True)
    return np.cumsum(ties) - (ties + 1) / 2, level
