"""The change network as a whole: its scale-free fit over β, and each gene's connectivity."""

import numpy as np
import pandas as pd

from diffcoexpress.diffcoex.change import connectivity
from diffcoexpress.diffcoex.method import DiffCoEx
from diffcoexpress.diffcoex.search import BETAS
from diffcoexpress.stats.parallel import serial_blas

DEGREE_BINS = 10


@serial_blas
def network_tables(method: DiffCoEx, names: pd.DataFrame) -> dict[str, pd.DataFrame]:
    degrees = connectivity(method.profiles, BETAS, method.settings["variant"], method.threads)
    fits = np.array([scale_free_fit(degree) for degree in degrees])
    # Σⱼ r² is a quadratic form in the samples; the gene's own r² is 1 in every condition, and cancels.
    conditions = [z.astype(float) for z in method.profiles.conditions]
    totals = np.array([np.einsum("ij,ij->i", z @ (z.T @ z), z) for z in conditions])
    # Chance alone adds 1 / (samples - 1) to each r², which would favour the smaller condition.
    totals -= (len(names) - 1) / (method.profiles.sizes[:, None] - 1)
    return {
        "scale_free": pd.DataFrame(
            {
                "beta": BETAS,
                "r_squared": fits[:, 0],
                "slope": fits[:, 1],
                "mean_connectivity": degrees.mean(axis=1),
                "median_connectivity": np.median(degrees, axis=1),
                "max_connectivity": degrees.max(axis=1),
            }
        ),
        "connectivity": names.assign(connectivity_change=totals[0] - totals[1:].mean(axis=0)),
    }


def scale_free_fit(degree: np.ndarray) -> tuple[float, float]:
    """R² and slope of log frequency against log connectivity, over bins of equal width."""
    counts, edges = np.histogram(degree, DEGREE_BINS)
    totals, _ = np.histogram(degree, edges, weights=degree)
    used = totals > 0
    if len(set(counts[used])) < 2:
        return np.nan, np.nan
    x, y = np.log10(totals[used] / counts[used]), np.log10(counts[used])
    return np.corrcoef(x, y)[0, 1] ** 2, np.polyfit(x, y, 1)[0]
