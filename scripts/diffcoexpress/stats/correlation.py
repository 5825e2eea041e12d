"""Correlations as products: rows are centred and scaled so that two rows' dot product is their r."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numba import njit

from diffcoexpress.stats.draws import LEFT_OUT

# A spread this small beside a gene's values is rounding, not variation.
RELATIVE_NOISE = 1e-12
# The degrees of freedom within blocks that standardising one more condition uses up: one for its
# mean and, as measured on pairs, about a half for its spread.
FREEDOM_LOST = 1.5


@dataclass(frozen=True)
class Profiles:
    """Genes by samples, with each condition's columns side by side and of unit length in each row."""

    z: np.ndarray
    sizes: np.ndarray

    def __len__(self) -> int:
        return len(self.z)

    @property
    def columns(self) -> list[slice]:
        return [slice(*ends) for ends in pairwise([0, *np.cumsum(self.sizes)])]

    @property
    def conditions(self) -> list[np.ndarray]:
        return [self.z[:, columns] for columns in self.columns]

    def take(self, genes: np.ndarray) -> Profiles:
        return Profiles(self.z[genes], self.sizes)


def unit_rows(values: np.ndarray) -> np.ndarray:
    """Centred rows of length 1. A constant row becomes zero, so it correlates with nothing."""
    mean = values.mean(axis=1, keepdims=True)
    centred = values - mean
    length = np.sqrt(np.einsum("ij,ij->i", centred, centred))[:, None]
    centred /= np.where(length > RELATIVE_NOISE * np.abs(mean), length, np.inf)
    return centred


def biweight_rows(values: np.ndarray) -> np.ndarray:
    """Rows for the biweight midcorrelation. As in WGCNA, a row whose MAD is zero gets Pearson's."""
    centred = values - np.median(values, axis=1, keepdims=True)
    mad = np.median(np.abs(centred), axis=1, keepdims=True)
    flat = mad[:, 0] == 0
    mad[flat] = 1
    weighted = centred * np.maximum(1 - (centred / (9 * mad)) ** 2, 0) ** 2
    weighted[flat] = unit_rows(values[flat])
    length = np.linalg.norm(weighted, axis=1, keepdims=True)
    return weighted / np.where(length > 0, length, 1)


class Pool:
    """The samples of all conditions, each gene standardised within each, ready to be dealt out again.

    Give `blocks` only for a pool whose labels will be permuted within them.
    """

    def __init__(
        self, values: np.ndarray, labels: np.ndarray, correlation: str, blocks: np.ndarray | None = None
    ) -> None:
        self.correlation = correlation
        self.values = np.empty(values.shape)
        self._scales = []
        for condition in range(labels.max() + 1):
            own = values[:, labels == condition]
            self.values[:, labels == condition] = unit_rows(own) * np.sqrt(own.shape[1] - 1)
            self._scales.append((own.mean(axis=1), own.std(axis=1, ddof=1)))
        if blocks is not None and blocks.any():
            _restore_spread(self.values, blocks, len(self._scales))
        if correlation == "spearman":
            self._order = np.argsort(self.values, axis=1).astype(np.uint32)
            self._tied = np.diff(np.take_along_axis(self.values, self._order, axis=1), append=np.inf) == 0

    def profiles(self, labels: np.ndarray, dtype: type = np.float32) -> Profiles:
        """The profiles that result when the samples carry `labels`."""
        sizes = np.bincount(labels[labels != LEFT_OUT])
        if self.correlation != "spearman":
            scaled = biweight_rows if self.correlation == "bicor" else unit_rows
            parts = [scaled(self.values.compress(labels == label, axis=1)) for label in range(len(sizes))]
            return Profiles(np.concatenate(parts, axis=1, dtype=dtype), sizes)
        # Samples that are left out are ranked as one more condition, which is then cut off.
        groups = np.where(labels == LEFT_OUT, len(sizes), labels)
        column = np.argsort(np.argsort(groups, kind="stable"))
        z: np.ndarray = np.empty(self.values.shape, dtype)
        _unit_ranks(
            self._order,
            self._tied,
            groups.astype(np.uint32),
            column.astype(np.uint32),
            np.bincount(groups),
            z,
        )
        return Profiles(z[:, : sizes.sum()], sizes)

    def expression(self, labels: np.ndarray, genes: np.ndarray) -> np.ndarray:
        """The genes' values with the mean and spread of the condition that `labels` gives each sample."""
        return np.hstack(
            [
                self.values[genes][:, labels == condition] * spread[genes, None] + mean[genes, None]
                for condition, (mean, spread) in enumerate(self._scales)
            ]
        )


def _restore_spread(values: np.ndarray, blocks: np.ndarray, conditions: int) -> None:
    """Standardising pulls a pair's samples together, so permuted labels would differ less than true ones."""
    member = np.eye(blocks.max() + 1)[blocks]
    within = values - (values @ (member / member.sum(axis=0)))[:, blocks]
    freedom = len(blocks) - member.shape[1]
    values += within * (np.sqrt(freedom / max(freedom - FREEDOM_LOST * (conditions - 1), 1)) - 1)


@njit(cache=True, nogil=True, fastmath=True)
def _unit_ranks(
    order: np.ndarray,
    tied: np.ndarray,
    group: np.ndarray,
    column: np.ndarray,
    sizes: np.ndarray,
    z: np.ndarray,
) -> None:
    """Each gene was sorted once, so its ranks within any groups are running counts."""
    samples = order.shape[1]
    count = np.empty(len(sizes), np.int64)
    before = np.empty(len(sizes), np.int64)
    for gene in range(len(order)):
        row = z[gene]
        # Twice the centred rank, which is a whole number even under ties.
        for label in range(len(sizes)):
            count[label] = -sizes[label]
        place = 0
        while place < samples:
            if not tied[gene, place]:
                sample = order[gene, place]
                row[column[sample]] = count[group[sample]] + 1
                count[group[sample]] += 2
                place += 1
                continue
            end = place + 1
            while tied[gene, end - 1]:
                end += 1
            for label in range(len(sizes)):
                before[label] = count[label]
            for index in range(place, end):
                count[group[order[gene, index]]] += 2
            for index in range(place, end):
                sample = order[gene, index]
                row[column[sample]] = (before[group[sample]] + count[group[sample]]) // 2
            place = end
        start = 0
        for size in sizes:
            part = row[start : start + size]
            squares = 0.0
            for index in range(size):
                squares += np.float64(part[index]) * np.float64(part[index])
            if squares > 0:
                scale = 1 / np.sqrt(squares)
                for index in range(size):
                    part[index] *= scale
            start += size
