"""A table as a picture, set as journals set them."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure

from diffcoexpress.figures.style import add_lines, new_figure, sheet_of, short, width_of
from diffcoexpress.report.listings import Listing, is_chance

MOST_ROWS = 24
LETTER, ROW = 0.068, 0.19


def table_picture(table: Listing, title: str) -> Figure:
    count = len(next(iter(table.values())))
    columns = [
        [short(heading, 30), *(_text(cell, heading) for cell in cells[:MOST_ROWS])]
        for heading, cells in table.items()
    ]
    title = short(title, 80) + (f" (the first {MOST_ROWS} of {count:,} rows)" if count > MOST_ROWS else "")
    title += "" if count else ": none"
    widths = np.array([LETTER * max(map(width_of, texts)) + 0.2 for texts in columns])
    widths *= max(1, 0.08 * len(title) / widths.sum())
    edges, top = 0.15 + np.r_[0, widths.cumsum()], ROW * len(columns[0]) + 0.15
    figure = new_figure(edges[-1] + 0.15, top + 0.35, title)
    sheet = sheet_of(figure)
    for place, (texts, cells) in enumerate(zip(columns, table.values(), strict=True)):
        is_number = any(isinstance(cell, int | float) for cell in cells)
        x, side = (edges[place + 1] - 0.08, "right") if is_number else (edges[place] + 0.08, "left")
        for row, text in enumerate(texts):
            sheet.text(x, top - ROW * (row + 0.72), text, ha=side)
    add_lines(sheet, [[(edges[0], y), (edges[-1], y)] for y in (top, top - ROW, 0.12)], "black")
    return figure


def _text(cell: Any, heading: str) -> str:
    if isinstance(cell, float):
        return (f"{cell:.1e}" if is_chance(heading) and 0 < cell < 0.001 else f"{cell:z.3f}").replace(
            "-", "−"
        )
    return "" if cell is None else short(cell, 70)
