"""Make samples comparable."""

import numpy as np


def quantile_normalise(values: np.ndarray) -> np.ndarray:
    """Give each column the mean distribution. Ties take the value at their mean rank, as in preprocessCore."""
    target = np.zeros(len(values))
    for column in values.T:
        target += np.sort(column) / values.shape[1]
    normalised = np.empty(values.shape, order="F")
    for column, result in zip(values.T, normalised.T, strict=True):
        _, level, ties = np.unique(column, return_inverse=True, return_counts=True)
        twice_rank = 2 * np.cumsum(ties) - ties - 1
        result[:] = ((target[twice_rank // 2] + target[(twice_rank + 1) // 2]) / 2)[level]
    return normalised
