"""The figures and tables of a page or view, compressed. The browser unpacks a view when it is opened."""

import base64
import gzip
import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from diffcoexpress.report.listings import Listing, is_chance

POINT = re.compile(r"^([ML] -?\d+\.\d)\d*( -?\d+\.\d)\d*", re.MULTILINE)


class Bundle:
    """Templates add to it, and get the number by which the page's script finds the item."""

    def __init__(self, figures: Mapping[str, Path]) -> None:
        self.figures = figures
        self._items: list[Any] = []

    def of_kind(self, kind: str) -> list[str]:
        return [name for name in self.figures if name.endswith(f".{kind}")]

    def add_figure(self, name: str) -> int:
        # A tenth of a point is finer than a screen, and the other digits would not compress.
        return self._add(POINT.sub(r"\1\2", self.figures[name].read_text(encoding="utf-8")))

    def add_table(self, table: Listing) -> int:
        rows = [[_rounded(cell) for cell in row] for row in zip(*table.values(), strict=True)]
        return self._add(
            {
                "headings": list(table),
                "kinds": list(map(_kind, table, table.values(), strict=True)),
                "rows": rows,
            }
        )

    def packed(self, **more: Any) -> str:
        text = json.dumps({"items": self._items, **more}, separators=(",", ":"), allow_nan=False)
        return base64.b64encode(gzip.compress(text.encode(), compresslevel=6, mtime=0)).decode()

    def _add(self, item: Any) -> int:
        self._items.append(item)
        return len(self._items) - 1


def _rounded(cell: Any) -> Any:
    return float(f"{cell:.6g}") if isinstance(cell, float) else cell


def _kind(heading: str, cells: list[Any]) -> str:
    first = next((cell for cell in cells if cell is not None), "")
    if is_chance(heading) and not isinstance(first, str):
        return "chance"
    return {tuple: "links", int: "count", float: "number"}.get(type(first), "text")
