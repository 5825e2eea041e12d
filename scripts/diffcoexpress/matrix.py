"""An expression matrix with its names, and the binary form in which jobs hand it on."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np


@dataclass(frozen=True)
class Matrix:
    """`values` is float64, features by samples. `features` and `samples` are arrays of text."""

    values: np.ndarray
    features: np.ndarray
    samples: np.ndarray

    def save(self, path: str | Path) -> None:
        np.savez(
            path,
            values=self.values,
            features=np.asarray(self.features, dtype=str),
            samples=np.asarray(self.samples, dtype=str),
        )

    @classmethod
    def load(cls, path: str | Path) -> Self:
        with np.load(path) as stored:
            return cls(**stored)
