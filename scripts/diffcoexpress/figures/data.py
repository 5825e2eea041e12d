"""The prepared data as one method saw them, for drawing."""

from collections.abc import Iterable

import numpy as np

from diffcoexpress.design.study import Study
from diffcoexpress.stats.correlation import Pool


class Data:
    def __init__(self, study: Study, settings: dict) -> None:
        study = study.as_analysed(settings)
        pool = Pool(study.values, study.labels, settings["correlation"])
        self.conditions: list[str] = study.conditions.tolist()
        self.unit_rows = pool.profiles(study.labels).conditions
        self.scaled = [pool.values[:, study.labels == label] for label in range(len(self.conditions))]
        self._row_of = {feature: row for row, feature in enumerate(study.features.tolist())}

    def rows(self, features: Iterable[str]) -> np.ndarray:
        return np.array([self._row_of[feature] for feature in features], dtype=int)

    def correlations(self, rows: np.ndarray, condition: int) -> np.ndarray:
        z = self.unit_rows[condition][rows]
        return z @ z.T


def evenly(count: int, most: int) -> np.ndarray:
    """Up to `most` places from the whole range: the best alone would flatter a module."""
    return np.linspace(0, count - 1, min(count, most)).round().astype(int)
