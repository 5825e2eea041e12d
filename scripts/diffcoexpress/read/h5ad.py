"""Read an AnnData file of bulk or pseudobulk samples."""

from pathlib import Path
from typing import cast

import numpy as np
import pandas as pd

from diffcoexpress.errors import InputError, suggestion
from diffcoexpress.read.expression import Expression
from diffcoexpress.read.text import tidy

MOST_SAMPLES = 20_000


def read_h5ad(path: str | Path, layer: str | None = None) -> Expression:
    """`X`, or a layer, with `obs` as the sheet."""
    try:
        import anndata
    except ModuleNotFoundError:
        raise InputError(
            f"Reading {path} needs anndata: pip install anndata. If that fails, its h5py has no build for "
            "this Python yet: use ./run in a clone, or install diffcoexpress under Python 3.14."
        ) from None
    try:
        stored = anndata.read_h5ad(path, backed="r")
        if stored.n_obs > MOST_SAMPLES:
            raise InputError(
                f"{path} has {stored.n_obs:,} observations, and the limit is {MOST_SAMPLES:,} samples. "
                "If they are single cells, sum their counts for each sample first (pseudobulk)."
            )
        data = stored.to_memory()
    except InputError:
        raise
    except Exception as error:  # h5py and anndata raise many kinds for a damaged file.
        raise InputError(f"{path} cannot be read as an AnnData file ({error}).") from None
    layers = [name for name in data.layers.keys() if name]  # noqa: SIM118
    if layer not in layers and (layer or data.X is None):
        raise InputError(
            f"{path} has no matrix {layer or 'X'!r}. Name a layer with `part`. {suggestion(layer, layers)}"
        )
    sheet = {"sample": [tidy(name) for name in data.obs_names]}
    for column, cells in cast(pd.DataFrame, data.obs).items():
        name = f"{column} (obs)" if column in sheet else str(column)
        sheet[name] = [tidy(cell) for cell in cells.astype("string").fillna("")]
    values = np.asarray(data.to_df(layer), dtype=float)
    return Expression(values.T, [tidy(name) for name in data.var_names], sheet)
