"""Read a sample sheet. The rules import this, so it needs no numpy."""

import csv
from pathlib import Path

from diffcoexpress.errors import InputError

Sheet = dict[str, list[str]]


def read_sheet(path: str | Path) -> Sheet:
    """Each column's cells as text. Missing cells are empty."""
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        header, *rows = (row for row in csv.reader(file, delimiter="\t") if row)
    if "sample" not in header:
        raise InputError(f"{path}: there is no column 'sample'.")
    return {name: [row[i] if i < len(row) else "" for row in rows] for i, name in enumerate(header)}
