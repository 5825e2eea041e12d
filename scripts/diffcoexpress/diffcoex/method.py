"""DiffCoEx on one study: the search on true, permuted and resampled labels."""

from collections.abc import Sequence

import numpy as np

from diffcoexpress.design.study import Study
from diffcoexpress.diffcoex.blocks import Blocks, blocks_of, orient
from diffcoexpress.diffcoex.search import Search, search
from diffcoexpress.stats.correlation import Pool
from diffcoexpress.stats.draws import Purpose, generator, subsampled
from diffcoexpress.stats.parallel import Progress, each, serial_blas
from diffcoexpress.stats.partition import jaccard
from diffcoexpress.stats.rediscovery import best_scores

RESAMPLED_SHARE = 0.8


class DiffCoEx:
    def __init__(self, study: Study, settings: dict, threads: int = 1) -> None:
        self.study = study.as_analysed(settings)
        self.settings = settings
        self.threads = threads
        self.pool = Pool(self.study.values, self.study.labels, settings["correlation"])
        self.profiles = self.pool.profiles(self.study.labels)

    @serial_blas
    def find(self) -> Search:
        return search(self.pool, self.study.labels, self.profiles, self.settings, self.threads)

    @serial_blas
    def blocks(self, modules: np.ndarray) -> Blocks:
        return blocks_of(modules, orient(modules, self.profiles), self.profiles)

    @serial_blas
    def rediscover(self, seed: int, indices: Sequence[int], progress: Progress = None) -> np.ndarray:
        """The best score of the search on each numbered permutation of the labels."""

        def best_score(pool: Pool, labels: np.ndarray) -> float:
            profiles = pool.profiles(labels)
            modules = search(pool, labels, profiles, self.settings, self.threads).modules
            return blocks_of(modules, orient(modules, profiles), profiles).scores().max(initial=0)

        return best_scores(best_score, self.study, self.settings["correlation"], seed, indices, progress)

    @serial_blas
    def stability(self, modules: np.ndarray, seed: int, progress: Progress = None) -> np.ndarray:
        """Each module's mean Jaccard index with its best match in searches on part of the samples."""

        def best_matches(index: int) -> np.ndarray:
            labels = subsampled(self.study.labels, RESAMPLED_SHARE, generator(seed, Purpose.RESAMPLE, index))
            found = search(self.pool, labels, self.pool.profiles(labels), self.settings, self.threads)
            return jaccard(modules, found.modules).max(axis=1, initial=0)

        resamples = self.settings["resamples"]
        if not (resamples and modules.any()):
            return np.full(modules.max(), np.nan)
        return np.mean(each(best_matches, range(resamples), 1, progress), axis=0)
