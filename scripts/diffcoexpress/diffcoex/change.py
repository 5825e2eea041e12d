"""The change matrix (steps 1 and 2 of the paper), built in tiles that stay in the cache."""

from collections.abc import Sequence

import numpy as np

from diffcoexpress.stats.correlation import Profiles
from diffcoexpress.stats.parallel import each, spans

TILE = 256
# The product of two smaller entries would be subnormal in float32, which many processors are slow at.
NEGLIGIBLE = np.float32(1e-18)


def change_matrix(profiles: Profiles, beta: int, variant: str, threads: int) -> np.ndarray:
    """The whole symmetric matrix, with a zero diagonal."""
    genes = len(profiles)
    conditions = profiles.conditions
    change = np.empty((genes, genes), np.float32)

    def fill(rows: slice) -> None:
        for columns in spans(genes, TILE, rows.start):
            (tile,) = _tiles(conditions, rows, columns, [beta], variant)
            tile *= tile > NEGLIGIBLE
            change[rows, columns] = tile
            change[columns, rows] = tile.T

    each(fill, spans(genes, TILE), threads)
    return change


def connectivity(profiles: Profiles, betas: Sequence[int], variant: str, threads: int) -> np.ndarray:
    """The row sums of the change matrix, betas by genes, without holding that matrix."""
    genes = len(profiles)
    conditions = profiles.conditions
    ones = np.ones(TILE, np.float32)

    def add_up(rows: slice) -> np.ndarray:
        sums = np.zeros((len(betas), genes), np.float32)
        for columns in spans(genes, TILE, rows.start):
            for total, tile in zip(sums, _tiles(conditions, rows, columns, betas, variant), strict=True):
                total[rows] += tile @ ones[: tile.shape[1]]
                if columns != rows:
                    total[columns] += ones[: tile.shape[0]] @ tile
        return sums

    return sum(each(add_up, spans(genes, TILE), threads), np.zeros((len(betas), genes)))


def _tiles(
    conditions: list[np.ndarray], rows: slice, columns: slice, betas: Sequence[int], variant: str
) -> list[np.ndarray]:
    correlations = [z[rows] @ z[columns].T for z in conditions]
    if rows == columns:
        for r in correlations:
            np.fill_diagonal(r, 0)
    if variant == "striking":
        return [_spread([np.copysign(_power(r, beta), r) for r in correlations]) for beta in betas]
    for r in correlations:
        r *= np.abs(r)
    spread = _spread(correlations)
    root = np.sqrt(spread) if any(beta % 2 for beta in betas) else spread
    return [_power(root, beta) if beta % 2 else _power(spread, beta // 2) for beta in betas]


def _spread(adjacencies: list[np.ndarray]) -> np.ndarray:
    """The paper's measure of how far the conditions lie from their mean; half the difference for two."""
    if len(adjacencies) == 2:
        total = adjacencies[0] - adjacencies[1]
        np.abs(total, out=total)
    else:
        mean = np.mean(adjacencies, axis=0)
        total = np.sum([np.abs(adjacency - mean) for adjacency in adjacencies], axis=0)
    total *= 1 / (2 * (len(adjacencies) - 1))
    return total


def _power(base: np.ndarray, exponent: int) -> np.ndarray:
    """By squaring, which is many times faster than `**`."""
    if exponent == 1:
        return base
    result = np.square(_power(base, exponent // 2))
    if exponent % 2:
        result *= base
    return result
