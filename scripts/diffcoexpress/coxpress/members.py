"""The table of each gene's group in each condition."""

import numpy as np
import pandas as pd


def member_table(conditions: np.ndarray, partitions: np.ndarray, names: pd.DataFrame) -> pd.DataFrame:
    tables = [
        names.assign(clustered_in=name, group=groups)
        for name, groups in zip(conditions, partitions, strict=True)
    ]
    return pd.concat(tables, ignore_index=True)[["clustered_in", "group", "feature", "gene"]]


def partitions_of(members: pd.DataFrame) -> np.ndarray:
    """The inverse of `member_table`."""
    return members["group"].to_numpy().reshape(members["clustered_in"].nunique(), -1)
