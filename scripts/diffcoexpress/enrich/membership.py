"""Which analysed gene is in which set of a collection, and the binary form in which jobs hand that on."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import numpy as np
from scipy.sparse import csr_array

ARRAYS = ("terms", "names", "genes", "features", "gene_of_feature")


@dataclass(frozen=True)
class Membership:
    """`matrix` is terms by genes. `genes` is the universe, and `gene_of_feature` is -1 outside it."""

    name: str
    terms: np.ndarray
    names: np.ndarray
    genes: np.ndarray
    matrix: csr_array
    features: np.ndarray
    gene_of_feature: np.ndarray

    @property
    def sizes(self) -> np.ndarray:
        return np.diff(self.matrix.indptr)

    def genes_of(self, term: int) -> np.ndarray:
        return self.matrix.indices[self.matrix.indptr[term] : self.matrix.indptr[term + 1]]

    def features_of_terms(self) -> dict[str, np.ndarray]:
        """For each term, the positions of all features of its genes."""
        return {
            str(term): np.flatnonzero(np.isin(self.gene_of_feature, self.genes_of(number)))
            for number, term in enumerate(self.terms)
        }

    def among(self, features: Iterable[str]) -> Self:
        """With the universe cut to the genes of these features, since a comparison can leave some out."""
        wanted = set(features)
        genes = np.where([feature in wanted for feature in self.features.tolist()], self.gene_of_feature, -1)
        kept = np.unique(genes[genes >= 0])
        renumbered = np.where(genes >= 0, np.searchsorted(kept, genes), -1)
        return replace(self, genes=self.genes[kept], matrix=self.matrix[:, kept], gene_of_feature=renumbered)

    def sized(self, least: int, most: int | str) -> Self:
        """The terms with so many analysed genes; `most` may be `all`. The universe stays as it is."""
        kept = np.flatnonzero((self.sizes >= least) & (most == "all" or self.sizes <= int(most)))
        return replace(self, terms=self.terms[kept], names=self.names[kept], matrix=self.matrix[kept])


def save_memberships(memberships: list[Membership], path: str | Path) -> None:
    arrays = {"collections": np.array([membership.name for membership in memberships], dtype=str)}
    for number, membership in enumerate(memberships):
        arrays |= {f"{name}{number}": getattr(membership, name) for name in ARRAYS}
        arrays |= {f"{name}{number}": getattr(membership.matrix, name) for name in ("indices", "indptr")}
    np.savez_compressed(path, allow_pickle=False, **arrays)


def load_memberships(path: str | Path) -> list[Membership]:
    memberships = []
    with np.load(path) as stored:
        for number, collection in enumerate(stored["collections"].tolist()):
            arrays = {name: stored[f"{name}{number}"] for name in ARRAYS}
            indices, starts = stored[f"indices{number}"], stored[f"indptr{number}"]
            shape = len(arrays["terms"]), len(arrays["genes"])
            matrix = csr_array((np.ones(len(indices), np.int32), indices, starts), shape=shape)
            memberships.append(Membership(collection, matrix=matrix, **arrays))
    return memberships
