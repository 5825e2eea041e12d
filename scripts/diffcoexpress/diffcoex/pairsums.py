"""Sums, over the gene pairs within and between modules, of the change in correlation d = r₁ − r₂.

Genes lie module by module, and `sizes` says how many each has. Results are contrasts by modules by
modules, over ordered pairs of distinct genes.
"""

from itertools import combinations, pairwise

import numpy as np

from diffcoexpress.stats.correlation import Profiles
from diffcoexpress.stats.parallel import spans

ROWS = 128


def pair_counts(sizes: np.ndarray) -> np.ndarray:
    return np.outer(sizes, sizes) - np.diag(sizes)


def sum_of_change(profiles: Profiles, sizes: np.ndarray) -> np.ndarray:
    """Σ d. A gene's correlation with itself is 1 in every condition, so it cancels."""
    totals = np.array([np.ones(len(z), z.dtype) @ z for z in _modules(profiles, sizes)], dtype=float)
    products = [part @ part.T for part in Profiles(totals, profiles.sizes).conditions]
    return np.array([first - second for first, second in combinations(products, 2)])


def sum_of_squared_change(profiles: Profiles, sizes: np.ndarray) -> np.ndarray:
    """Σ d², through whichever is smaller: samples by samples, or genes by genes."""
    if len(profiles) < profiles.z.shape[1]:
        return _over_pairs(profiles, sizes, absolute=False)
    grams = np.array([z.T @ z for z in _modules(profiles, sizes)])

    def products(first: slice, second: slice) -> np.ndarray:
        """Σ r_first × r_second is the inner product of two modules' blocks of ZᵀZ."""
        flat = grams[:, first, second].reshape(len(sizes), -1).astype(float)
        return flat @ flat.T

    squares = [(columns, products(columns, columns)) for columns in profiles.columns]
    sums = [a + b - 2 * products(first, second) for (first, a), (second, b) in combinations(squares, 2)]
    return np.maximum(sums, 0)


def sum_of_absolute_change(profiles: Profiles, sizes: np.ndarray) -> np.ndarray:
    """Σ |r₁| − |r₂|, for which there is no short cut."""
    return _over_pairs(profiles, sizes, absolute=True)


def _modules(profiles: Profiles, sizes: np.ndarray) -> list[np.ndarray]:
    return np.split(profiles.z, np.cumsum(sizes)[:-1])


def _over_pairs(profiles: Profiles, sizes: np.ndarray, absolute: bool) -> np.ndarray:
    starts = np.append(0, np.cumsum(sizes))
    conditions = profiles.conditions
    sums = np.zeros((len(conditions) * (len(conditions) - 1) // 2, len(sizes), len(sizes)))
    for module, (start, stop) in enumerate(pairwise(starts)):
        for rows in spans(stop, ROWS, start):
            tiles = [z[rows] @ z[start:].T for z in conditions]
            if absolute:
                totals = [np.abs(tile, out=tile).sum(axis=0) for tile in tiles]
                by_column = [first - second for first, second in combinations(totals, 2)]
            else:
                by_column = [
                    np.square(first - second).sum(axis=0) for first, second in combinations(tiles, 2)
                ]
            sums[:, module, module:] += np.add.reduceat(
                by_column, starts[module:-1] - start, axis=1, dtype=float
            )
    return sums + np.triu(sums, 1).swapaxes(1, 2)
