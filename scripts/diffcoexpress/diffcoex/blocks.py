"""Modules as wholes: their mean profiles, and how much each changed within itself and against the others."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from diffcoexpress.diffcoex.eigengenes import eigengene
from diffcoexpress.stats.correlation import Profiles
from diffcoexpress.stats.fisher import group_change, pair_change
from diffcoexpress.stats.partition import members

# A module that tightens or falls apart changes the length of its mean profile, and so would seem to change
# against untouched modules. So a change between two is capped by that on a fixed scale, with this allowance.
LENGTH_ALLOWANCE = 1.25
# A search inflates chance changes within modules more than those between them. This about evens them out.
BETWEEN_WEIGHT = 1.25


@dataclass(frozen=True)
class Blocks:
    """Modules after their anti-correlated members are flipped.

    `means` is each module's mean profile. `r` is conditions by modules by modules: the mean
    correlation over pairs of distinct genes, one from each module.
    """

    means: Profiles
    r: np.ndarray
    sizes: np.ndarray

    @property
    def within(self) -> np.ndarray:
        """Conditions by modules."""
        return self.r.diagonal(axis1=1, axis2=2)

    @property
    def lengths(self) -> np.ndarray:
        """Of the mean profiles, conditions by modules."""
        return np.array([np.linalg.norm(means, axis=1) for means in self.means.conditions]) + 1e-12

    @property
    def contrasts(self) -> list[tuple[int, int]]:
        return list(combinations(range(len(self.r)), 2))

    def change(self, first: int, second: int) -> np.ndarray:
        """The size of Fisher's z statistics, modules by modules.

        On the diagonal, of the mean correlation within a module; elsewhere, of the correlation
        between two mean profiles.
        """
        samples = self.means.sizes[first], self.means.sizes[second]
        lengths = self.lengths
        own = pair_change(
            self._scaled(first, lengths[first]), self._scaled(second, lengths[second]), *samples
        )
        fixed = pair_change(self.between(first), self.between(second), *samples)
        change = BETWEEN_WEIGHT * np.minimum(np.abs(own), LENGTH_ALLOWANCE * np.abs(fixed))
        np.fill_diagonal(change, group_change(self.within[first], self.within[second], self.sizes, *samples))
        return np.abs(change)

    def scores(self) -> np.ndarray:
        """What the calibrated test ranks: contrasts by modules by modules."""
        return np.array([self.change(*contrast) for contrast in self.contrasts])

    def between(self, condition: int) -> np.ndarray:
        """The correlations of the mean profiles, were each as long as in its tightest condition."""
        return self._scaled(condition, self.lengths.max(axis=0))

    def _scaled(self, condition: int, lengths: np.ndarray) -> np.ndarray:
        means = self.means.conditions[condition]
        return means @ means.T / np.outer(lengths, lengths)


def blocks_of(labels: np.ndarray, orientation: np.ndarray, profiles: Profiles) -> Blocks:
    sizes = np.bincount(labels)[1:]
    means = Profiles(np.zeros((len(sizes), profiles.z.shape[1])), profiles.sizes)
    for mean, genes in zip(means.z, members(labels), strict=True):
        mean[:] = orientation[genes] @ profiles.z[genes] / len(genes)
    r = np.array([part @ part.T for part in means.conditions])
    for products in r:
        np.fill_diagonal(products, (products.diagonal() * sizes - 1) / (sizes - 1))
    return Blocks(means, r, sizes)


def orient(labels: np.ndarray, profiles: Profiles) -> np.ndarray:
    """-1 for each gene that runs against most of its module where that is tightest, else 1."""
    orientation = np.ones(len(labels), dtype=np.int8)
    for genes in members(labels):
        loadings = max((z @ eigengene(z) for z in profiles.take(genes).conditions), key=np.linalg.norm)
        orientation[genes[loadings < 0]] = -1
    return orientation
