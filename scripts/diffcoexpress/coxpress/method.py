"""coXpress on one study: the groups of each condition, the paper's test of them, and the calibrated one."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations

import numpy as np

from diffcoexpress.coxpress.groups import find_groups
from diffcoexpress.coxpress.moments import group_statistics, random_t
from diffcoexpress.design.feasibility import ALPHA
from diffcoexpress.design.study import Study
from diffcoexpress.stats.correlation import Pool, Profiles
from diffcoexpress.stats.draws import Purpose, generator, subsampled
from diffcoexpress.stats.fisher import group_change
from diffcoexpress.stats.parallel import Progress, each, serial_blas, spans
from diffcoexpress.stats.rediscovery import best_scores

BOOTSTRAP_SHARE = 0.75
BOOTSTRAP_RANDOM_GROUPS = 100
DRAWS_AT_ONCE = 500


@dataclass(frozen=True)
class Groups:
    """The groups of three or more genes, of all conditions. `genes` lists their members in turn."""

    clustered_in: np.ndarray
    numbers: np.ndarray
    sizes: np.ndarray
    genes: np.ndarray

    @classmethod
    def of(cls, partitions: np.ndarray) -> Groups:
        """From each gene's group number, conditions by genes."""
        parts = []
        for condition, labels in enumerate(partitions):
            sizes = np.bincount(labels)
            numbers = np.flatnonzero(sizes >= 3)
            genes = np.argsort(labels, kind="stable")
            parts.append(
                (np.full(len(numbers), condition), numbers, sizes[numbers], genes[sizes[labels[genes]] >= 3])
            )
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    @property
    def members(self) -> list[np.ndarray]:
        return np.split(self.genes, np.cumsum(self.sizes))[:-1]

    def at_home(self, by_condition: np.ndarray) -> np.ndarray:
        """From conditions by groups, each group's value in the condition in which it was clustered."""
        return by_condition[self.clustered_in, np.arange(len(self.sizes))]


class CoXpress:
    """Results for groups are conditions by groups: measured in, or compared with, each condition."""

    def __init__(self, study: Study, settings: dict, threads: int = 1) -> None:
        self.study = study.as_analysed(settings)
        self.settings = settings
        self.threads = threads
        self.pool = Pool(self.study.values, self.study.labels, settings["correlation"])
        self.profiles = self.pool.profiles(self.study.labels, np.float64)

    @serial_blas
    def find(self) -> np.ndarray:
        """Each gene's group number, conditions by genes."""
        return self._partitions(self.profiles)

    def measure(self, groups: Groups, profiles: Profiles) -> tuple[np.ndarray, np.ndarray]:
        """The mean r and t."""
        absolute = self.settings["absolute"]
        mean, t = zip(
            *(group_statistics(z, groups.genes, groups.sizes, absolute) for z in profiles.conditions),
            strict=True,
        )
        return np.array(mean), np.array(t)

    def scores(self, groups: Groups, mean: np.ndarray) -> np.ndarray:
        """What the calibrated test ranks: Fisher's z for the drop in mean correlation."""
        scores = np.zeros(mean.shape)
        for home, away in permutations(range(len(mean)), 2):
            own = groups.clustered_in == home
            samples = self.profiles.sizes[home], self.profiles.sizes[away]
            scores[away, own] = group_change(mean[home, own], mean[away, own], groups.sizes[own], *samples)
        return scores

    @serial_blas
    def random_t(self, sizes: np.ndarray, seed: int) -> np.ndarray:
        """The t of random groups: conditions by draws by ascending `sizes`."""
        conditions = [np.ascontiguousarray(z, np.float32) for z in self.profiles.conditions]

        def draw(batch: slice) -> list[np.ndarray]:
            random = generator(seed, Purpose.RANDOM_GROUPS, batch.start)
            return [
                random_t(z, sizes, batch.stop - batch.start, self.settings["absolute"], random)
                for z in conditions
            ]

        return np.concatenate(
            each(draw, spans(self.settings["random_groups"], DRAWS_AT_ONCE), self.threads), axis=1
        )

    @serial_blas
    def robustness(self, groups: Groups, seed: int, progress: Progress = None) -> np.ndarray:
        """The share of draws of the samples in which the paper's rule, size aside, holds."""
        sizes, size_of = np.unique(groups.sizes, return_inverse=True)

        def holds(index: int) -> np.ndarray:
            random = generator(seed, Purpose.BOOTSTRAP, index)
            profiles = self.pool.profiles(subsampled(self.study.labels, BOOTSTRAP_SHARE, random))
            absolute = self.settings["absolute"]
            null = np.array(
                [random_t(z, sizes, BOOTSTRAP_RANDOM_GROUPS, absolute, random) for z in profiles.conditions]
            )
            return published_rule(groups, randomness(self.measure(groups, profiles)[1], null, size_of))

        if not self.settings["bootstraps"]:
            return np.full((len(self.study.conditions), len(groups.sizes)), np.nan)
        return np.mean(each(holds, range(self.settings["bootstraps"]), self.threads, progress), axis=0)

    @serial_blas
    def rediscover(self, seed: int, indices: Sequence[int], progress: Progress = None) -> np.ndarray:
        """The best score, in any direction, of the search on each numbered permutation of the labels."""

        def best_score(pool: Pool, labels: np.ndarray) -> float:
            profiles = pool.profiles(labels)
            groups = Groups.of(self._partitions(profiles))
            return self.scores(groups, self.measure(groups, profiles)[0]).max(initial=0)

        return best_scores(best_score, self.study, self.settings["correlation"], seed, indices, progress)

    def _partitions(self, profiles: Profiles) -> np.ndarray:
        return np.array(
            each(lambda z: find_groups(z, self.settings), profiles.conditions, min(2, self.threads))
        )


def randomness(t: np.ndarray, null: np.ndarray, size_of: np.ndarray) -> np.ndarray:
    """The share of random groups of the same size with a larger t."""
    return np.array([(random[:, size_of] > own).mean(axis=0) for own, random in zip(t, null, strict=True)])


def published_rule(groups: Groups, p_random: np.ndarray) -> np.ndarray:
    """Not random where the group was clustered, and random in the other condition."""
    return (groups.at_home(p_random) <= ALPHA) & (p_random >= ALPHA)
