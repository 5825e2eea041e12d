"""The data of one comparison, as both methods take it."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import numpy as np


@dataclass(frozen=True)
class Study:
    """`values` is features by samples, with covariates removed.

    For each sample, `labels` holds its index in `conditions`, `blocks` the name of the block within
    which labels are permuted, and `distance` how far it lies from its condition. `rows` holds each
    feature's row in the data set, and `choices` rows of setting, value and reason.
    """

    values: np.ndarray
    features: np.ndarray
    rows: np.ndarray
    samples: np.ndarray
    conditions: np.ndarray
    labels: np.ndarray
    blocks: np.ndarray
    distance: np.ndarray
    outlying: np.ndarray
    dropped: np.ndarray
    choices: np.ndarray

    @property
    def block_numbers(self) -> np.ndarray:
        return np.unique(self.blocks, return_inverse=True)[1]

    def as_analysed(self, settings: dict) -> Self:
        """The study without the samples that a method's settings leave out."""
        if not (settings["drop_outliers"] and self.outlying.any()):
            return self
        keep = ~self.outlying
        by_sample = ("values", "samples", "labels", "blocks", "distance", "outlying")
        return replace(self, **{name: getattr(self, name).compress(keep, axis=-1) for name in by_sample})

    def save(self, path: str | Path) -> None:
        np.savez(path, **vars(self))

    @classmethod
    def load(cls, path: str | Path) -> Self:
        with np.load(path) as stored:
            return cls(**stored)
