"""The columns and the table in which both methods report the calibrated test."""

import numpy as np
import pandas as pd

from diffcoexpress.design.feasibility import ALPHA
from diffcoexpress.stats.rediscovery import adjusted_p


def verdict_columns(scores: np.ndarray, null: np.ndarray) -> dict:
    p = adjusted_p(scores, null)
    return {"p_adjusted": p, "significant": pd.arrays.BooleanArray(p <= ALPHA, np.isnan(p))}


def null_table(null: np.ndarray) -> pd.DataFrame:
    return pd.DataFrame({"rediscovery": np.arange(1, len(null) + 1), "best_score": null})
