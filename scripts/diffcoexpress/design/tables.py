"""The tables that describe a comparison's samples."""

import numpy as np
import pandas as pd

from diffcoexpress.choices import Choice
from diffcoexpress.design.study import Study
from diffcoexpress.stats.parallel import serial_blas

COMPONENTS = 4


@serial_blas
def study_tables(study: Study) -> dict[str, pd.DataFrame]:
    centred = study.values - study.values.mean(axis=1, keepdims=True)
    variances, axes = np.linalg.eigh(centred.T @ centred)
    share = variances[::-1][:COMPONENTS].clip(0) / variances.sum()
    scores = axes[:, ::-1][:, :COMPONENTS] * np.sqrt(share * variances.sum())
    scores *= np.where((scores**3).sum(axis=0) < 0, -1, 1)  # an eigenvector's sign is arbitrary
    names = [f"pc_{number}" for number in range(1, COMPONENTS + 1)]
    samples = {
        "sample": study.samples,
        "condition": study.conditions[study.labels],
        "block": study.blocks,
        "distance": study.distance,
        "outlying": study.outlying,
    }
    return {
        "samples": pd.DataFrame(samples | dict(zip(names, scores.T, strict=True))),
        "components": pd.DataFrame({"component": names, "variance_share": share}),
        "dropped": pd.DataFrame({"feature": study.dropped, "reason": "constant or floored in a condition"}),
        "choices": pd.DataFrame(study.choices, columns=list(Choice._fields)),
    }


def gene_names(study: Study, genes: pd.DataFrame) -> pd.DataFrame:
    """The `feature` and `gene` of each of the study's features, from its data set's `genes.tsv`."""
    return genes[["feature", "gene"]].iloc[study.rows].reset_index(drop=True)
