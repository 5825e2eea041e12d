"""The whole search for modules, with its automatic choices. True and permuted labels take the same path."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from diffcoexpress.diffcoex.change import change_matrix, connectivity
from diffcoexpress.diffcoex.eigengenes import merge_close
from diffcoexpress.diffcoex.linkage import average_linkage
from diffcoexpress.diffcoex.refine import refine
from diffcoexpress.diffcoex.settings import clustered_count
from diffcoexpress.diffcoex.similarity import overwrite_with_overlap
from diffcoexpress.diffcoex.treecut import automatic_height, dynamic_cut
from diffcoexpress.stats.correlation import Pool, Profiles
from diffcoexpress.stats.partition import by_size
from diffcoexpress.stats.trees import cut_at

BETAS = range(1, 13)
SCREENING_BETA = 12
MEDIAN_CONNECTIVITY = 10


@dataclass(frozen=True)
class Search:
    """`tree` is a scipy linkage matrix over the `clustered` genes; k-medoids leaves it empty."""

    modules: np.ndarray
    first_cut: np.ndarray
    clustered: np.ndarray
    tree: np.ndarray
    beta: int
    cut_height: float

    def save(self, path: str | Path) -> None:
        np.savez(path, **vars(self))

    @classmethod
    def load(cls, path: str | Path) -> Self:
        with np.load(path) as stored:
            return cls(**{name: value if value.ndim else value.item() for name, value in stored.items()})


def search(pool: Pool, labels: np.ndarray, profiles: Profiles, settings: dict, threads: int) -> Search:
    clustered = _screen(profiles, settings, threads)
    screened = profiles.take(clustered)
    beta = (
        _choose_beta(screened, settings["variant"], threads)
        if settings["beta"] == "auto"
        else settings["beta"]
    )
    first_cut = np.zeros(len(profiles), dtype=np.intp)
    first_cut[clustered], tree, height = _cluster(screened, beta, settings, threads)
    modules = first_cut = by_size(
        first_cut, 1 if settings["clustering"] == "dynamic" else settings["min_size"]
    )
    if settings["merge_height"]:
        modules = first_cut.copy()
        genes = np.flatnonzero(modules)
        if len(genes):
            modules[genes] = merge_close(
                modules[genes], pool.expression(labels, genes), settings["merge_height"]
            )
    if settings["refine"]:
        modules = refine(modules, clustered, profiles, settings["min_size"])
    return Search(by_size(modules), first_cut, clustered, tree, beta, height)


def _screen(profiles: Profiles, settings: dict, threads: int) -> np.ndarray:
    """The genes to cluster: those whose correlations change most. A high β counts large changes alone."""
    if settings["search_genes"] == "all" and not settings["refine"]:
        return np.arange(len(profiles))
    (degree,) = connectivity(profiles, [SCREENING_BETA], settings["variant"], threads)
    return np.argsort(-degree, kind="stable")[: clustered_count(len(profiles), settings["search_genes"])]


def _choose_beta(profiles: Profiles, variant: str, threads: int) -> int:
    """The largest β at which the "+ 1" in the overlap's denominator is small beside the connectivity."""
    medians = np.median(connectivity(profiles, BETAS, variant, threads), axis=1)
    return max(
        (beta for beta, median in zip(BETAS, medians, strict=True) if median >= MEDIAN_CONNECTIVITY),
        default=1,
    )


def _cluster(
    profiles: Profiles, beta: int, settings: dict, threads: int
) -> tuple[np.ndarray, np.ndarray, float]:
    similarity = change_matrix(profiles, beta, settings["variant"], threads)
    if settings["overlap"]:
        overwrite_with_overlap(similarity, threads)
    if settings["clustering"] == "pam":
        return _around_medoids(similarity, settings["medoids"]), np.empty((0, 4)), np.nan
    tree = average_linkage(similarity)
    height = automatic_height(tree) if settings["cut_height"] == "auto" else settings["cut_height"]
    if settings["clustering"] == "static":
        return cut_at(tree, height), tree, height
    labels = dynamic_cut(
        tree, similarity, height, settings["deep_split"], settings["min_size"], settings["assign"]
    )
    return labels, tree, height


def _around_medoids(similarity: np.ndarray, medoids: int) -> np.ndarray:
    import kmedoids  # slow to import, and rarely wanted

    distances = np.subtract(1, similarity, dtype=float)
    np.fill_diagonal(distances, 0)
    return kmedoids.fastpam1(distances, min(medoids, len(distances)), init="build").labels + 1
