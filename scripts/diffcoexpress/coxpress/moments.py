"""The mean and the t of the correlations within groups of genes, real or random."""

import numpy as np
import scipy.linalg  # noqa: F401  (numba multiplies with its BLAS, which must be loaded before it is limited)
from numba import njit


def group_statistics(
    z: np.ndarray, genes: np.ndarray, sizes: np.ndarray, absolute: bool
) -> tuple[np.ndarray, np.ndarray]:
    """The mean r and t of each group. `genes` lists the groups' members, one group after another."""
    return _mean_and_t(_group_sums(np.ascontiguousarray(z), genes, sizes, absolute), sizes)


def random_t(
    z: np.ndarray, sizes: np.ndarray, draws: int, absolute: bool, random: np.random.Generator
) -> np.ndarray:
    """The t of random groups, draws by ascending `sizes`. The first genes of one draw serve every size."""
    swaps = random.integers(np.arange(sizes[-1]), len(z), (draws, sizes[-1]))
    return _mean_and_t(_random_sums(np.ascontiguousarray(z), swaps, sizes, absolute), sizes)[1]


def _mean_and_t(sums: np.ndarray, sizes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    pairs = sizes * (sizes - 1) / 2
    mean = sums[..., 0] / pairs
    return mean, mean * np.sqrt((pairs - 1) / np.maximum(sums[..., 1] / pairs - mean**2, 1e-16))


@njit(cache=True, nogil=True)
def _group_sums(z: np.ndarray, genes: np.ndarray, sizes: np.ndarray, absolute: bool) -> np.ndarray:
    sums = np.empty((len(sizes), 2))
    start = 0
    for group, size in enumerate(sizes):
        _prefix_sums(
            z, genes[start : start + size], sizes[group : group + 1], absolute, sums[group : group + 1]
        )
        start += size
    return sums


@njit(cache=True, nogil=True)
def _random_sums(z: np.ndarray, swaps: np.ndarray, sizes: np.ndarray, absolute: bool) -> np.ndarray:
    sums = np.empty((len(swaps), len(sizes), 2))
    deck = np.arange(len(z))
    for draw in range(len(swaps)):
        for place, other in enumerate(swaps[draw]):
            deck[place], deck[other] = deck[other], deck[place]
        _prefix_sums(z, deck[: sizes[-1]], sizes, absolute, sums[draw])
    return sums


@njit(cache=True, nogil=True, fastmath=True)
def _prefix_sums(
    z: np.ndarray, genes: np.ndarray, sizes: np.ndarray, absolute: bool, sums: np.ndarray
) -> None:
    """Σ r and Σ r² among the first `sizes` genes.

    Small groups go pair by pair. Beyond that, Σ r = (‖Σz‖² − n) / 2 and Σ r² = (‖ZᵀZ‖² − n) / 2.
    """
    samples = z.shape[1]
    rows = np.empty((len(genes), samples), z.dtype)
    for place, gene in enumerate(genes):
        for sample in range(samples):
            rows[place, sample] = z[gene, sample]
    small = len(sizes) if absolute else np.searchsorted(sizes, 2 * samples)
    if small:
        head = rows[: sizes[small - 1]]
        r = head @ head.T
        total = squares = 0.0
        done = 0
        for index in range(small):
            for gene in range(done, sizes[index]):
                for other in range(gene):
                    total += abs(r[gene, other]) if absolute else r[gene, other]
                    squares += r[gene, other] * r[gene, other]
            sums[index, 0], sums[index, 1], done = total, squares, sizes[index]
    if small < len(sizes):
        gram, summed = np.zeros((samples, samples), z.dtype), np.zeros(samples, z.dtype)
        done = 0
        for index in range(small, len(sizes)):
            added = rows[done : sizes[index]]
            gram += added.T @ added
            summed += np.ones(len(added), z.dtype) @ added
            done = sizes[index]
            sums[index, 0] = (summed @ summed - done) / 2
            sums[index, 1] = (gram.ravel() @ gram.ravel() - done) / 2
