"""Figures of one set of genes: its correlations, its profiles and its most changed pairs."""

from collections.abc import Iterator
from math import ceil

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from diffcoexpress.figures.data import Data, evenly
from diffcoexpress.figures.style import (
    BLUE,
    CORRELATION,
    PALETTE,
    RED,
    WIDTH,
    add_image,
    add_key,
    add_lines,
    new_figure,
    sheet_of,
    short,
)
from diffcoexpress.report.subjects import Subject

MOST_FEATURES = 50
MOST_NAMED = 20
MOST_NODES = 20
PANELS_ACROSS = 3
TITLE_LETTERS = 85


def correlation_images(data: Data, title: str, parts: list[pd.DataFrame]) -> Figure:
    """`parts` holds the members of one module, or of two that changed against each other."""
    shown = [_shown(part).sort_values("orientation", ascending=False, kind="stable") for part in parts]
    rows = data.rows(feature for part in shown for feature in part["feature"].tolist())
    names = shown[0]["label"].tolist() if len(parts) == 1 and len(rows) <= MOST_NAMED else []
    across, down = _grid(data)
    left = 1.05 if names else 0.3
    side = min(2.4, (WIDTH - left - 0.65) / across - 0.15)
    figure = new_figure(WIDTH, 0.45 + down * (side + 0.4), _titled(title, len(rows), sum(map(len, parts))))
    sheet = sheet_of(figure)
    left = max(left, (WIDTH - across * (side + 0.15) - 0.4) / 2)
    for condition, x, y in _places(data, left, 0.1, side + 0.15, side + 0.4):
        add_image(sheet, data.correlations(rows, condition), (x, y, side, side), CORRELATION, (-1, 1))
        sheet.text(x + side / 2, y + side + 0.05, _heading(data, condition, side), ha="center", va="bottom")
        if len(parts) == 2:
            cut = side * len(shown[0]) / len(rows)
            lines = [[(x + cut, y), (x + cut, y + side)], [(x, y + side - cut), (x + side, y + side - cut)]]
            add_lines(sheet, lines, "black", 1)
        for place, name in enumerate(names if x == left else ()):
            height = y + side * (1 - (place + 0.5) / len(rows))
            sheet.text(x - 0.04, height, short(name, 16), ha="right", va="center", size=6.5)
    add_key(sheet, left + across * (side + 0.15) + 0.17, 0.2, side - 0.2, "Correlation", CORRELATION, (-1, 1))
    return figure


def profiles(data: Data, title: str, members: pd.DataFrame) -> Figure:
    shown = _shown(members)
    rows, sign = data.rows(shown["feature"].tolist()), shown["orientation"].to_numpy()[:, None]
    values = [scaled[rows] * sign for scaled in data.scaled]
    reach = ceil(max(np.abs(part).max() for part in values))
    across, down = _grid(data)
    width, height = (WIDTH - 0.6) / across - 0.15, 1.7 if down == 1 else 1.3
    figure = new_figure(WIDTH, 0.5 + down * (height + 0.5), _titled(title, len(rows), len(members)))
    sheet = sheet_of(figure)
    for condition, x, y in _places(data, 0.6, 0.3, width + 0.15, height + 0.5):
        up = y + height * (values[condition] / reach + 1) / 2
        along = np.broadcast_to(np.linspace(x + 0.04, x + width, up.shape[1]), up.shape)
        colour = PALETTE[condition % 6] + ("66" if len(rows) > 15 else "bb")
        add_lines(sheet, np.stack([along, up], axis=2), colour, 0.7)
        ticks = {y: f"−{reach}", y + height / 2: "0", y + height: str(reach)}
        frame = [[(x, y + height), (x, y), (x + width, y)], *([(x - 0.04, at), (x, at)] for at in ticks)]
        add_lines(sheet, frame, "black")
        sheet.text(
            x + width / 2, y + height + 0.04, _heading(data, condition, width), ha="center", va="bottom"
        )
        sheet.text(x + width / 2, y - 0.06, "Samples", ha="center", va="top")
        if condition % across == 0:
            sheet.text(0.2, y + height / 2, "Scaled expression", rotation=90, ha="center", va="center")
            for at, text in ticks.items():
                sheet.text(x - 0.07, at, text, ha="right", va="center")
    return figure


def network(subject: Subject) -> Figure:
    """The nodes lie on two arcs at even heights, so that their names never collide."""
    columns = ["feature_a", "feature_b", "label_a", "label_b", "r_a", "r_b"]
    names: dict[str, str] = {}
    edges = []
    for a, b, name_a, name_b, r_a, r_b in zip(
        *(subject.pairs[column].tolist()[: subject.changed] for column in columns), strict=True
    ):
        if len(names.keys() | {a, b}) <= MOST_NODES:
            names |= {a: name_a, b: name_b}
            edges.append((a, b, r_a - r_b))
    figure = new_figure(WIDTH, 3.1, f"{short(subject.title, 50)}: most changed pairs")
    sheet = sheet_of(figure)
    per_side, at = ceil(len(names) / 2), {}
    for place, node in enumerate(sorted(names, key=names.__getitem__)):
        side, up = (-1 if place < per_side else 1), 1 - (2 * (place % per_side) + 1) / per_side
        x, y = at[node] = WIDTH / 2 + side * 1.5 * np.sqrt(1 - 0.85 * up**2), 1.6 + 1.2 * up
        sheet.text(
            x + side * 0.09, y, short(names[node], 26), ha="left" if side > 0 else "right", va="center"
        )
    colours = [RED if change > 0 else BLUE for *_, change in edges]
    # Each line bends towards the centre, so that it passes no other node.
    along = np.linspace(0, 1, 16)[:, None]
    ends = np.reshape([[at[a], at[b]] for a, b, _ in edges], (-1, 2, 1, 2))
    straight = ends[:, 0] * (1 - along) + ends[:, 1] * along
    curves = straight + 0.6 * along * (1 - along) * ((WIDTH / 2, 1.6) - ends.mean(axis=1))
    add_lines(sheet, curves, colours, [1.2 * abs(edge[2]) for edge in edges])
    sheet.plot(*np.reshape(list(at.values()), (-1, 2)).T, "o", color="#333333", markersize=5, zorder=3)
    for x, colour, condition in zip((0.7, 3.8), (RED, BLUE), subject.contrast, strict=True):
        sheet.text(x + 0.38, 0.18, f"r higher in {short(condition, 32)}", va="center")
        add_lines(sheet, [[(x, 0.18), (x + 0.3, 0.18)]], colour, 1.2)
    return figure


def _shown(members: pd.DataFrame) -> pd.DataFrame:
    return members if len(members) <= MOST_FEATURES else members.take(evenly(len(members), MOST_FEATURES))


def _titled(title: str, shown: int, size: int) -> str:
    return f"{short(title, TITLE_LETTERS - 22)} ({shown}{f' of {size:,}' if shown < size else ''} features)"


def _heading(data: Data, condition: int, width: float) -> str:
    count = f" (n = {data.scaled[condition].shape[1]})"
    return short(data.conditions[condition], int(width * 15) - len(count)) + count


def _grid(data: Data) -> tuple[int, int]:
    down = ceil(len(data.conditions) / PANELS_ACROSS)
    return ceil(len(data.conditions) / down), down


def _places(
    data: Data, left: float, bottom: float, step_across: float, step_down: float
) -> Iterator[tuple[int, float, float]]:
    """Each condition with its panel's lower left corner."""
    across, down = _grid(data)
    for condition in range(len(data.conditions)):
        row, column = divmod(condition, across)
        yield condition, left + column * step_across, bottom + (down - 1 - row) * step_down
