"""The paper's permutation test (step 5), which holds the modules fixed."""

from dataclasses import dataclass

import numpy as np

from diffcoexpress.design.study import Study
from diffcoexpress.diffcoex.pairsums import (
    pair_counts,
    sum_of_absolute_change,
    sum_of_change,
    sum_of_squared_change,
)
from diffcoexpress.stats.correlation import Pool, Profiles
from diffcoexpress.stats.draws import Purpose, generator, permuted
from diffcoexpress.stats.parallel import Progress, each, serial_blas, spans
from diffcoexpress.stats.partition import members
from diffcoexpress.stats.rediscovery import TIE

# The mean absolute correlation is quadratic in genes, so its test follows a fixed sample of each module.
SAMPLED_GENES = 500
FEWEST_SAMPLED = 20
BATCH = 20


@dataclass(frozen=True)
class Published:
    """Both arrays are statistics (dispersion, t, change in mean |r|) by tests by modules by modules.

    Test 0 is over all conditions, and the others are the pairs of conditions.
    """

    observed: np.ndarray
    p: np.ndarray


@serial_blas
def published_test(
    study: Study,
    correlation: str,
    modules: np.ndarray,
    permutations: int,
    seed: int,
    threads: int,
    progress: Progress = None,
) -> Published:
    sizes = np.bincount(modules)[1:]
    pool = Pool(study.values[np.concatenate(members(modules))], study.labels, correlation)
    true = pool.profiles(study.labels, np.float64)
    observed = statistics(true, sizes, sizes)
    if not permutations:
        return Published(observed, np.full(observed.shape, np.nan))

    sampled = np.minimum(sizes, max(FEWEST_SAMPLED, SAMPLED_GENES // len(sizes)))
    to_reach = np.abs(statistics(true, sizes, sampled)) * (1 - TIE)
    blocks = study.block_numbers

    def reached(batch: slice) -> np.ndarray:
        count = np.zeros(observed.shape, dtype=np.int32)
        for index in range(batch.start, batch.stop):
            labels = permuted(study.labels, blocks, generator(seed, Purpose.PERMUTATION, index))
            count += np.abs(statistics(pool.profiles(labels), sizes, sampled)) >= to_reach
        return count

    counts = np.array(each(reached, spans(permutations, BATCH), threads, progress))
    return Published(observed, (1 + counts.sum(axis=0)) / (1 + permutations))


def statistics(profiles: Profiles, sizes: np.ndarray, sampled: np.ndarray) -> np.ndarray:
    """The mean |r| is over `sampled` genes of each module, evenly spaced."""
    pairs = pair_counts(sizes)
    mean, mean_square = sum_of_change(profiles, sizes) / pairs, sum_of_squared_change(profiles, sizes) / pairs
    distinct = pairs / (1 + np.eye(len(sizes)))
    t = mean * np.sqrt((distinct - 1) / np.maximum(mean_square - mean**2, 1e-12))
    starts = np.cumsum(sizes) - sizes
    sample = [
        start + np.arange(few) * size // few for start, size, few in zip(starts, sizes, sampled, strict=True)
    ]
    absolute = sum_of_absolute_change(profiles.take(np.concatenate(sample)), sampled) / pair_counts(sampled)
    dispersion = np.sqrt([mean_square.mean(axis=0), *mean_square])
    return np.array([dispersion, _with_largest(t), _with_largest(absolute)])


def _with_largest(by_contrast: np.ndarray) -> np.ndarray:
    largest = np.take_along_axis(by_contrast, np.abs(by_contrast).argmax(axis=0)[None], axis=0)
    return np.concatenate([largest, by_contrast])
