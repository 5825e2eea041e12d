"""The topological overlap (step 3), computed in the memory of the change matrix.

Overlaps can be tiny, so the similarity is what is stored in float32; it is taken from 1 in float64.
"""

import numpy as np
from numba import njit

from diffcoexpress.stats.parallel import in_order, spans

# Rows of one product: enough for BLAS to run at full speed, few enough to keep every thread busy.
PANEL = 512


def overwrite_with_overlap(change: np.ndarray, threads: int) -> None:
    """The diagonal stays zero."""
    genes = len(change)
    degree = change.sum(axis=1)

    def from_the_diagonal_on(rows: slice) -> np.ndarray:
        panel = np.empty((rows.stop - rows.start, genes - rows.start), np.float32)
        # numpy sees that the first product is symmetric, and does half of it.
        np.matmul(change[rows], change[rows].T, out=panel[:, : len(panel)])
        np.matmul(change[rows], change[rows.stop :].T, out=panel[:, len(panel) :])
        _to_overlap(panel, change, degree, rows.start)
        np.fill_diagonal(panel, 0)
        return panel

    # A panel reads no row above its own, so once it and those before it are done, its rows are free.
    panels = spans(genes, PANEL)
    for rows, panel in zip(panels, in_order(from_the_diagonal_on, panels, threads), strict=True):
        change[rows, rows.start :] = panel
        for earlier in spans(rows.start, 64):
            change[rows, earlier] = change[earlier, rows].T


@njit(cache=True, nogil=True, error_model="numpy")
def _to_overlap(shared: np.ndarray, change: np.ndarray, degree: np.ndarray, first: int) -> None:
    others = degree[first:]
    for offset in range(len(shared)):
        row, direct, own = shared[offset], change[first + offset, first:], others[offset]
        for index in range(len(row)):
            row[index] = (row[index] + direct[index]) / (min(own, others[index]) + 1.0 - direct[index])
