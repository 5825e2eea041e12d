"""Data of any size, with the correlations of the leukaemia data."""

from pathlib import Path

import numpy as np
import pandas as pd

from diffcoexpress.matrix import Matrix
from diffcoexpress.prepare.export import write_expression
from measure import shared_data

PLANTED = 60
AS_IT_IS = {"values": "log", "normalise": "none", "max_genes": "all"}


def cohort(genes: int, samples: int) -> Matrix:
    """Samples are random mixtures of the real ones, plus noise; genes beyond the real ones repeat them.

    Even samples are condition `a`, in which alone the first `PLANTED` genes share a factor.
    """
    random = np.random.default_rng([genes, samples])
    real = pd.read_csv(shared_data() / "all/all.tsv.gz", sep="\t", index_col=0).to_numpy()
    real = real[np.resize(random.permutation(len(real)), genes)]
    real = (real - real.mean(axis=1, keepdims=True)) / real.std(axis=1, keepdims=True)
    values = real @ random.normal(0, 0.9 / np.sqrt(real.shape[1]), (real.shape[1], samples))
    values += random.normal(0, 0.44, values.shape)
    values[:PLANTED] = random.normal(size=(PLANTED, samples))
    values[:PLANTED, ::2] = 0.6 * values[:PLANTED, ::2] + 0.8 * random.normal(size=len(values[0, ::2]))
    names = (
        np.char.add(letter, np.arange(count).astype(str))
        for letter, count in zip("gs", values.shape, strict=True)
    )
    return Matrix((values + 8).round(4), *names)


def conditions(matrix: Matrix) -> np.ndarray:
    return np.resize(["a", "b"], len(matrix.samples))


def write_cohort(matrix: Matrix, folder: Path) -> dict:
    """Write the table and its sheet, and return a data set's settings for them."""
    write_expression(matrix, folder / "matrix.tsv.gz")
    sheet = pd.DataFrame({"sample": matrix.samples, "condition": conditions(matrix)})
    sheet.to_csv(folder / "samples.tsv", sep="\t", index=False)
    return {"expression": "matrix.tsv.gz", "samples": "samples.tsv", "max_genes": "all"}
