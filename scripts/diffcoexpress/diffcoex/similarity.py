"""The topological overlap (step 3), held as the upper triangle alone.

Overlaps can be tiny, so the similarity is what is stored in float32; it is taken from 1 in float64.
"""

from dataclasses import dataclass

import numpy as np
from numba import njit

from diffcoexpress.stats.parallel import each, spans

# Rows of one product: enough for BLAS to run at full speed, few enough to waste little on the diagonal.
PANEL = 512


@dataclass(frozen=True)
class Similarity:
    """`packed` holds the pairs in the order of scipy's condensed distance matrices."""

    packed: np.ndarray
    genes: int

    def unpack(self, square: np.ndarray, threads: int) -> np.ndarray:
        """Fill `square` with the whole matrix, and 1 on its diagonal."""
        each(
            lambda rows: _unpack(self.packed, square, rows.start, rows.stop), spans(self.genes, 128), threads
        )
        return square

    def mean_distance_among(self, genes: list[int]) -> float:
        return 1 - _mean_among(self.packed, self.genes, np.array(genes))

    def sums_by_module(self, labels: np.ndarray) -> np.ndarray:
        """Each gene's summed similarity to the other genes of each module, modules by genes."""
        return _sums_by_module(self.packed, labels)


def similarity_of(change: np.ndarray, overlap: bool, threads: int) -> Similarity:
    """The overlap of the change matrix or, without `overlap`, that matrix itself."""
    genes = len(change)
    packed = np.empty(genes * (genes - 1) // 2, np.float32)
    degree = change.sum(axis=1)

    def fill(rows: slice) -> None:
        if overlap:
            panel = np.empty((rows.stop - rows.start, genes - rows.start), np.float32)
            # numpy sees that the first product is symmetric, and does half of it.
            np.matmul(change[rows], change[rows].T, out=panel[:, : len(panel)])
            np.matmul(change[rows], change[rows.stop :].T, out=panel[:, len(panel) :])
            _to_overlap(panel, change, degree, rows.start)
        else:
            panel = change[rows, rows.start :]
        for offset, gene in enumerate(range(rows.start, rows.stop)):
            start = _row_start(genes, gene)
            packed[start : start + genes - gene - 1] = panel[offset, offset + 1 :]

    each(fill, spans(genes, PANEL), threads)
    return Similarity(packed, genes)


@njit(cache=True, nogil=True)
def _row_start(genes: int, gene: int) -> int:
    return gene * (2 * genes - gene - 1) // 2


@njit(cache=True, nogil=True, error_model="numpy")
def _to_overlap(shared: np.ndarray, change: np.ndarray, degree: np.ndarray, first: int) -> None:
    others = degree[first:]
    for offset in range(len(shared)):
        row, direct, own = shared[offset], change[first + offset, first:], others[offset]
        for index in range(len(row)):
            row[index] = (row[index] + direct[index]) / (min(own, others[index]) + 1.0 - direct[index])


@njit(cache=True, nogil=True)
def _unpack(packed: np.ndarray, square: np.ndarray, start: int, stop: int) -> None:
    genes = len(square)
    for gene in range(start, stop):
        square[gene, gene] = 1
        row, source = square[gene, gene + 1 :], packed[_row_start(genes, gene) :]
        for index in range(len(row)):
            row[index] = source[index]
    for later in range(start + 1, genes):
        for gene in range(start, min(stop, later)):
            square[later, gene] = square[gene, later]


@njit(cache=True, nogil=True)
def _mean_among(packed: np.ndarray, genes: int, chosen: np.ndarray) -> float:
    total = 0.0
    for low in chosen:
        for high in chosen:
            if low < high:
                total += packed[_row_start(genes, low) + high - low - 1]
    return total / (len(chosen) * (len(chosen) - 1) / 2)


@njit(cache=True, nogil=True, fastmath=True)
def _sums_by_module(packed: np.ndarray, labels: np.ndarray) -> np.ndarray:
    genes = len(labels)
    sums = np.zeros((labels.max() + 1, genes))
    assigned = np.flatnonzero(labels)
    for gene in range(genes):
        row = packed[_row_start(genes, gene) : _row_start(genes, gene + 1)]
        for other in assigned[np.searchsorted(assigned, gene + 1) :]:
            sums[labels[other], gene] += row[other - gene - 1]
        if labels[gene]:
            later = sums[labels[gene], gene + 1 :]
            for index in range(len(row)):
                later[index] += row[index]
    return sums[1:]
