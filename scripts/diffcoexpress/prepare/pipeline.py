"""The steps of preparation, in their order."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from diffcoexpress.choices import Choice
from diffcoexpress.config import Settings
from diffcoexpress.matrix import Matrix
from diffcoexpress.prepare.normalise import quantile_normalise


@dataclass(frozen=True)
class Prepared:
    matrix: Matrix
    dropped: pd.DataFrame
    choices: list[Choice]
    distributions: pd.DataFrame


def _distribution(values: np.ndarray, samples: np.ndarray, stage: str) -> pd.DataFrame:
    ordered = np.sort(values, axis=0)[np.linspace(0, len(values) - 1, 5).astype(int)]
    names = ["min", "q25", "median", "q75", "max"]
    return pd.DataFrame({"sample": samples, "stage": stage, **dict(zip(names, ordered, strict=True))})


def prepare(frame: pd.DataFrame, settings: Settings) -> Prepared:
    frame = frame.drop(columns=[str(name) for name in settings["exclude_samples"]], errors="ignore")
    values, features, samples = frame.to_numpy(float), frame.index.to_numpy(str), frame.columns.to_numpy(str)
    kind = settings["values"]
    if kind == "auto":
        kind = "log" if values.max() < 50 else "intensity"
    if kind != "log":
        values = np.log2(np.maximum(values, 1))
    before = _distribution(values, samples, "before")
    varies = np.ptp(values, axis=1) > 0
    if settings["normalise"] != "none":
        values = quantile_normalise(values)
    distributions = pd.concat([before, _distribution(values, samples, "after")])
    dropped = pd.DataFrame({"feature": features[~varies], "reason": "constant"})
    kept = np.flatnonzero(varies)
    if settings["max_genes"] != "all":
        kept = np.sort(kept[np.argsort(-values.var(axis=1)[kept], kind="stable")[: settings["max_genes"]]])
    choices = [Choice("values", kind, f"The values were taken as {kind}.")]
    return Prepared(Matrix(values[kept], features[kept], samples), dropped, choices, distributions)
