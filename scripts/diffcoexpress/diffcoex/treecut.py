"""The dynamic hybrid tree cut of Langfelder, Zhang and Horvath (2008), giving R's modules.

Going up the tree, a branch stays apart from its neighbour if it is large enough, its core is tight
and it joins well above that core. Otherwise the neighbour absorbs it.
"""

from dataclasses import dataclass

import numpy as np

from diffcoexpress.stats.partition import members

# For each deep split, the loosest core as a share of the tree's range of heights.
CORE_SCATTER = (0.64, 0.73, 0.82, 0.91, 0.95)


@dataclass
class _Branch:
    """`genes` are in the order in which they joined. A branch that holds several clusters has none."""

    genes: list[int] | None
    size: int
    joins_at: float
    absorbed: bool = False
    only_too_small: bool = False


def automatic_height(tree: np.ndarray) -> float:
    floor = _floor(tree)
    return float(floor + 0.99 * (tree[-1, 2] - floor))


def dynamic_cut(
    tree: np.ndarray, similarity: np.ndarray, height: float, deep_split: int, min_size: int, assign: bool
) -> np.ndarray:
    """A module label for each gene of a scipy linkage matrix. `similarity` has a zero diagonal."""
    labels = np.zeros(len(similarity), dtype=np.intp)
    if np.count_nonzero(tree[:, 2] <= height) < min_size:
        return labels
    cutter = _Cutter(tree, similarity, min(height, tree[-1, 2]), deep_split, min_size)
    fragments = np.zeros_like(labels)
    modules = 0
    for number, branch in enumerate(cutter.branches(), start=1):
        if branch.only_too_small:
            fragments[branch.genes] = number
        elif not branch.absorbed and cutter.is_module(branch):
            modules += 1
            labels[branch.genes] = modules
    return _assigned(labels, fragments, similarity, height) if assign and modules else labels


def _floor(tree: np.ndarray) -> float:
    """Heights are measured from the tree's 5th percentile."""
    return tree[max(round(0.05 * len(tree)), 1) - 1, 2]


class _Cutter:
    def __init__(
        self, tree: np.ndarray, similarity: np.ndarray, height: float, deep_split: int, min_size: int
    ) -> None:
        self.tree, self.similarity, self.height, self.min_size = tree, similarity, height, min_size
        self.floor = _floor(tree)
        self.max_scatter = self.floor + CORE_SCATTER[deep_split] * (height - self.floor)
        self.min_gap = 0.75 * (1 - CORE_SCATTER[deep_split]) * (height - self.floor)

    def branches(self) -> list[_Branch]:
        """Every branch that began as a pair of genes, in the order of their beginning."""
        genes = len(self.similarity)
        begun: list[_Branch] = []
        at_merge: list[_Branch] = []
        below = self.tree[self.tree[:, 2] <= self.height]
        for (low, high), height in zip(below[:, :2].astype(int).tolist(), below[:, 2].tolist(), strict=True):
            if high < genes:
                branch = _Branch([low, high], 2, self.height)
                begun.append(branch)
            elif low < genes:
                branch = at_merge[high - genes]
                branch.size += 1
                if branch.genes:
                    branch.genes.append(low)
            else:
                branch = self._join(at_merge[low - genes], at_merge[high - genes], height)
            at_merge.append(branch)
        return begun

    def is_module(self, branch: _Branch) -> bool:
        if branch.genes is None or branch.size < self.min_size:
            return False
        scatter = self._core_scatter(branch.genes)
        return scatter < self.max_scatter and branch.joins_at - scatter > self.min_gap

    def _join(self, first: _Branch, second: _Branch, height: float) -> _Branch:
        small, large = sorted((first, second), key=lambda branch: branch.size)
        for weak, other in ((small, large), (large, small)):
            if weak.genes is None:
                continue
            scatter = self._core_scatter(weak.genes)
            indistinct = scatter > self.max_scatter or height - scatter < self.min_gap
            if indistinct or weak.size < self.min_size or height < self.floor:
                weak.absorbed, weak.only_too_small = True, not indistinct
                other.size += weak.size
                if other.genes:
                    other.genes.extend(weak.genes)
                return other
        small.joins_at = large.joins_at = height
        return _Branch(None, small.size + large.size, self.height)

    def _core_scatter(self, genes: list[int]) -> float:
        base = self.min_size / 2 + 1
        core = int(base + (len(genes) - base) ** 0.5) if base < len(genes) else len(genes)
        chosen = np.array(genes[:core])
        return 1 - self.similarity[chosen[:, None], chosen].sum(dtype=float) / (core * (core - 1))


def _assigned(labels: np.ndarray, fragments: np.ndarray, similarity: np.ndarray, height: float) -> np.ndarray:
    """Give each leftover gene, or fragment as a whole, to the nearest module if that is near enough."""
    sums = np.zeros((labels.max(), len(labels)))
    for total, genes in zip(sums, members(labels), strict=True):
        for gene in genes:
            total += similarity[gene]
    sizes = np.bincount(labels)[1:]
    diameter = np.array([1 - sums[m, labels == m + 1].min() / (size - 1) for m, size in enumerate(sizes)])
    leftover = np.flatnonzero(labels == 0)
    _, unit = np.unique(np.where(fragments[leftover], -fragments[leftover], leftover), return_inverse=True)
    to_module = np.array([np.bincount(unit, row[leftover]) for row in sums])
    distance = 1 - to_module / np.outer(sizes, np.bincount(unit))
    nearest = distance.argmin(axis=0)
    accepted = distance.min(axis=0) < np.maximum(diameter[nearest], height)
    result = labels.copy()
    result[leftover] = np.where(accepted, nearest + 1, 0)[unit]
    return result
