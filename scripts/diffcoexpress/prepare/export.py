"""Write a prepared matrix as a table."""

import gzip
from pathlib import Path

from diffcoexpress.matrix import Matrix


def write_expression(matrix: Matrix, path: str | Path) -> None:
    """Gzipped TSV. One format string a row and light compression take a fraction of pandas' time."""
    numbers = "\t%.10g" * len(matrix.samples) + "\n"
    with gzip.GzipFile(path, "wb", compresslevel=1, mtime=0) as file:
        file.write("\t".join(map(_cell, ["feature", *matrix.samples])).encode() + b"\n")
        for feature, row in zip(matrix.features, matrix.values, strict=True):
            file.write((_cell(feature) + numbers % tuple(row.tolist())).encode())


def _cell(name: str) -> str:
    return '"' + name.replace('"', '""') + '"' if '"' in name else name
