"""Share the rediscoveries out among jobs, and put their scores back in order."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Protocol

import numpy as np

from diffcoexpress.stats.parallel import Progress


class Method(Protocol):
    settings: dict

    def rediscover(self, seed: int, indices: Sequence[int], progress: Progress = None) -> np.ndarray: ...


def rediscover_share(method: Method, share: str, seed: int, path: str | Path, progress: Progress) -> None:
    """`share` is such as "2-of-8"."""
    part, parts = map(int, share.split("-of-"))
    total = method.settings["rediscoveries"]
    np.save(
        path, method.rediscover(seed, range((part - 1) * total // parts, part * total // parts), progress)
    )


def gathered(paths: Iterable[str | Path]) -> np.ndarray:
    return np.concatenate([[], *map(np.load, paths)])
