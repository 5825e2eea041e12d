"""Numbers as tables spell them."""

import math
import re
from array import array
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from diffcoexpress.errors import InputError
from diffcoexpress.read.text import Row

Commas = Literal["none", "decimal", "thousands"]
MISSING = frozenset({
    "", "na", "n/a", "nan", "null", "none", "-", "--", ".", "?", "<na>",
    "#n/a", "#num!", "#div/0!", "#value!",
})  # fmt: skip
NUMBER = re.compile(r"[-+−]?((\d[\d.,]*|[.,]\d+)(e[-+]?\d+)?|inf(inity)?)", re.IGNORECASE)
GROUPED_BY_COMMAS = re.compile(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?")
GROUPED_BY_SPACES = re.compile(r"[-+]?[1-9]\d{0,2}(\s\d{3})+([.,]\d+)?")
GROUPED_BY_POINTS = re.compile(r"[-+]?[1-9]\d{0,2}(\.\d{3})+")


def is_number(cell: str) -> bool:
    return bool(NUMBER.fullmatch(cell) or GROUPED_BY_SPACES.fullmatch(cell))


def is_missing(cell: str) -> bool:
    return cell.casefold() in MISSING


def meaning_of_commas(path: str | Path, rows: Sequence[Row]) -> Commas:
    """Judge from the numbers of a table's first rows, and stop where `1,234` or `1.234` could be either."""
    cells = [(line, cell) for line, row in rows for cell in row if is_number(cell)]
    with_comma = [(line, cell) for line, cell in cells if "," in cell]
    with_point = [(line, cell) for line, cell in cells if "." in cell]
    whole = [cell.lstrip("+-") for _, cell in cells if cell.lstrip("+-").isdigit() and cell != "0"]
    # Grouping leaves the numbers below 1,000 bare. Larger ones are bare if only some columns are grouped.
    enough_points = 5 if all(len(cell) < 4 for cell in whole) else 20
    if with_comma:
        if not all(GROUPED_BY_COMMAS.fullmatch(cell) for _, cell in with_comma):
            return "decimal" if len(with_comma) > len(with_point) else "none"
        if with_point or any(cell.count(",") > 1 for _, cell in with_comma):
            return "thousands"
        if not whole:
            return "decimal"
    elif not (
        whole
        and len(with_point) > enough_points
        and all(GROUPED_BY_POINTS.fullmatch(cell) for _, cell in with_point)
    ):
        return "none"
    line, cell = (with_comma or with_point)[0]
    raise InputError(
        f"{path}, line {line}: {cell!r} could be a decimal or a number of thousands. "
        "Save the table without thousands separators, and with a point for decimals."
    )


class Numbers:
    """Collects rows of numbers at 8 bytes each, and names the place of a cell that is none."""

    def __init__(self, path: str | Path, columns: Sequence[str], commas: Commas = "none") -> None:
        self.path, self.columns, self.commas = path, columns, commas
        self.values = array("d")

    def add(self, line: int, cells: Sequence[str]) -> None:
        try:
            self.values.fromlist(list(map(float, self._with_points(cells))))
        except ValueError:
            for column, cell in zip(self.columns, cells, strict=True):
                self.values.append(self._unusual(line, column, cell))

    def _with_points(self, cells: Sequence[str]) -> Sequence[str]:
        if self.commas != "decimal":
            return cells
        joined = "\0".join(cells)
        if "." in joined or joined.count("\0") != len(cells) - 1:
            raise ValueError
        return joined.replace(",", ".").split("\0")

    def _unusual(self, line: int, column: str, cell: str) -> float:
        text = cell.strip().replace("−", "-")
        if is_missing(text):
            return math.nan
        if GROUPED_BY_SPACES.fullmatch(text):
            text = "".join(text.split())
        if self.commas == "thousands" and GROUPED_BY_COMMAS.fullmatch(text):
            text = text.replace(",", "")
        try:
            return float(self._with_points([text])[0])
        except ValueError:
            fault = (
                "does not mark decimals as the first rows do"
                if is_number(text)
                else "is not a number. Mend it, or leave the cell empty if the value is missing"
            )
            raise InputError(f"{self.path}, line {line}, column {column!r}: {cell[:60]!r} {fault}.") from None
