"""The calibrated test: repeat the whole search on permuted labels, and keep each repeat's best score."""

from collections.abc import Callable, Sequence

import numpy as np

from diffcoexpress.design.feasibility import ALPHA
from diffcoexpress.design.study import Study
from diffcoexpress.stats.correlation import Pool
from diffcoexpress.stats.draws import Purpose, generator, permuted
from diffcoexpress.stats.parallel import Progress, each

# A permutation that only renames the conditions must tie with the true labels, despite rounding.
TIE = 1e-5


def best_scores(
    best_score: Callable[[Pool, np.ndarray], float],
    study: Study,
    correlation: str,
    seed: int,
    indices: Sequence[int],
    progress: Progress,
) -> np.ndarray:
    blocks = study.block_numbers
    pool = Pool(study.values, study.labels, correlation, blocks)

    def rediscover(index: int) -> float:
        return best_score(pool, permuted(study.labels, blocks, generator(seed, Purpose.REDISCOVERY, index)))

    # One search at a time, so that memory does not grow with threads.
    return np.array(each(rediscover, indices, 1, progress), dtype=float)


def adjusted_p(scores: np.ndarray, null: np.ndarray) -> np.ndarray:
    """The share of searches, the true one included, whose best score reaches each score."""
    if not len(null):
        return np.full(np.shape(scores), np.nan)
    reached = len(null) - np.searchsorted(np.sort(null), scores - TIE * np.abs(scores))
    return (1 + reached) / (1 + len(null))


def critical_score(null: np.ndarray) -> float:
    """The score that must be exceeded for significance; NaN where none would do."""
    allowed = int(ALPHA * (1 + len(null)) + 1e-9)
    return float(np.sort(null)[-allowed]) if allowed else np.nan
