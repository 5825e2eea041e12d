"""Average linkage that leaves its matrix as it is, and copies only the rows that it is working on.

scipy and fastcluster both need two float64 copies of the matrix, which at 40,000 genes is 13 GB.
"""

import numpy as np
from numba import njit

GONE = np.float32(-1)


def average_linkage(similarity: np.ndarray) -> np.ndarray:
    """A scipy linkage matrix for 1 − `similarity`, a symmetric float32 matrix in [0, 1]."""
    children, closeness, sizes = _nearest_neighbour_chain(similarity)
    genes = len(similarity)
    order = np.argsort(-closeness, kind="stable")
    number = np.append(np.arange(genes), genes + np.argsort(order))
    heights = 1 - closeness[order].astype(float)
    return np.column_stack([np.sort(number[children[order]], axis=1), heights, sizes[order]])


@njit(cache=True, nogil=True)
def _nearest_neighbour_chain(matrix: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Follow nearest neighbours until two are each other's, and merge those.

    Writing a column would miss the cache at every entry. So merges are logged, and a row catches up
    with the log when it is next read.
    """
    genes = len(matrix)
    kept, absorbed = np.empty(genes - 1, np.uint32), np.empty(genes - 1, np.uint32)
    share, closeness = np.empty(genes - 1, np.float32), np.empty(genes - 1, np.float32)
    children, sizes = np.empty((genes - 1, 2), np.int64), np.empty(genes - 1, np.int64)
    node, size, seen = np.arange(genes), np.ones(genes, np.int64), np.zeros(genes, np.int64)
    chain, in_chain = np.zeros(genes, np.int64), np.zeros(genes, np.bool_)
    no_copy = np.empty(0, np.float32)
    rows = [no_copy] * genes
    length = 0
    for merge in range(genes - 1):
        if not length:  # row 0 is never absorbed
            chain[0], in_chain[0], length = 0, True, 1
        while True:
            tip, previous = chain[length - 1], chain[max(length - 2, 0)]
            if not len(rows[tip]):
                rows[tip] = matrix[tip].copy()
                rows[tip][tip] = GONE
            _catch_up(rows[tip], kept, absorbed, share, seen[tip], merge)
            seen[tip] = merge
            nearest = _largest(rows[tip])
            # Rounding can make a ring of near ties, which is closed at its last link.
            if in_chain[nearest] or rows[tip][nearest] == rows[tip][previous]:
                break
            chain[length], in_chain[nearest] = nearest, True
            length += 1
        _catch_up(rows[previous], kept, absorbed, share, seen[previous], merge)
        low, high = min(tip, previous), max(tip, previous)
        in_chain[low] = in_chain[high] = False
        length -= 2

        closeness[merge] = rows[tip][previous]
        for child in (node[low], node[high]):
            if child >= genes:  # nor may rounding put a merge below its children
                closeness[merge] = min(closeness[merge], closeness[child - genes])
        children[merge, 0], children[merge, 1], node[low] = node[low], node[high], genes + merge
        size[low] += size[high]
        kept[merge], absorbed[merge], share[merge], sizes[merge] = (
            low,
            high,
            size[high] / size[low],
            size[low],
        )
        row, other, weight = rows[low], rows[high], share[merge]
        for column in range(genes):
            row[column] += weight * (other[column] - row[column])
        row[low] = row[high] = GONE
        seen[low], rows[high] = merge + 1, no_copy
    return children, closeness, sizes


@njit(cache=True, nogil=True)
def _catch_up(
    row: np.ndarray, kept: np.ndarray, absorbed: np.ndarray, share: np.ndarray, start: int, stop: int
) -> None:
    for merge in range(start, stop):
        row[kept[merge]] += share[merge] * (row[absorbed[merge]] - row[kept[merge]])
        row[absorbed[merge]] = GONE


@njit(cache=True, nogil=True)
def _largest(row: np.ndarray) -> int:
    """Floats from zero up sort as their bits do, and a maximum of integers is vectorised."""
    bits = row.view(np.int32)
    top = bits[0]
    for index in range(len(bits)):
        top = max(top, bits[index])
    index = 0
    while bits[index] != top:
        index += 1
    return index
