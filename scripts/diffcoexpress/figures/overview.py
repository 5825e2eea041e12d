"""Figures of all DiffCoEx modules together."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from diffcoexpress.figures.data import Data, evenly
from diffcoexpress.figures.style import (
    CORRELATION,
    WIDTH,
    add_frame,
    add_image,
    add_key,
    add_lines,
    new_figure,
    sheet_of,
    short,
    width_of,
)
from diffcoexpress.report.results import true
from diffcoexpress.report.subjects import Subject

HEAT_MAP_FEATURES = 400
FEWEST_OF_A_MODULE = 5
LINE_HEIGHT = 0.1
MOST_NUMBERED = 16
SIDE = 5.2


def heat_map(data: Data, modules: list[Subject], upper: int, lower: int) -> Figure:
    """One condition's correlations above the diagonal and another's below, as in DiffCoEx's figure 2A."""
    total = sum(len(module.members) for module in modules)
    parts = []
    for module in modules:
        members = module.members.sort_values("orientation", ascending=False, kind="stable")
        share = max(FEWEST_OF_A_MODULE, HEAT_MAP_FEATURES * len(members) // total)
        parts.append(data.rows(members["feature"].take(evenly(len(members), share))))
    rows = np.concatenate(parts)
    split = np.triu(data.correlations(rows, upper), 1) + np.tril(data.correlations(rows, lower), -1)

    names = [short(data.conditions[side], 18) for side in (upper, lower)]
    left, bottom = 0.1, max(0.45, 0.12 + 0.055 * max(map(width_of, names)))
    right, top = left + SIDE, bottom + SIDE
    figure = new_figure(WIDTH, top + 0.3)
    sheet = sheet_of(figure)
    add_image(sheet, split, (left, bottom, SIDE, SIDE), CORRELATION, (-1, 1))
    sheet.text(
        right, top + 0.07, f"Above the diagonal: {short(data.conditions[upper], 50)}", ha="right", size=9
    )
    sheet.text(left, bottom - 0.19, f"Below the diagonal: {short(data.conditions[lower], 50)}", size=9)
    sizes = [len(part) for part in parts]
    edges = SIDE * np.cumsum([0, *sizes]) / len(rows)
    corners = np.column_stack([edges[:-1], edges[1:]])[:, [[0, 0], [1, 0], [1, 1], [0, 1], [0, 0]]]
    add_lines(sheet, corners * (1, -1) + (left, top), "black", 0.8 if len(modules) < 30 else 0.3)
    colours = [module.colour for module in modules]
    sheet.bar(right + 0.13, -np.diff(edges), 0.14, top - edges[:-1], color=colours)

    means = np.array([[m.facts[f"mean_expression_{side + 1}"] for side in (upper, lower)] for m in modules])
    limits = means.min(), means.max()
    add_image(sheet, means.repeat(sizes, axis=0), (right + 0.6, bottom, 0.32, SIDE), "YlOrBr", limits)
    for x, text in ((0.13, "Module"), (0.68, names[0]), (0.84, names[1])):
        sheet.text(right + x, bottom - 0.03, text, rotation=90, ha="center", va="top", size=6.5)
    named: list[float] = []
    middles = top - (edges[:-1] + edges[1:]) / 2
    for module, y in sorted(zip(modules, middles, strict=True), key=lambda pair: not pair[0].significant):
        if all(abs(y - other) >= LINE_HEIGHT for other in named):
            named.append(y)
            sheet.text(right + 0.24, y, _number(module), va="center", size=7)
    add_key(sheet, right + 1.3, top - 2, 1.9, "Correlation", CORRELATION, (-1, 1))
    add_key(sheet, right + 1.3, bottom + 0.1, 1.9, "Mean expression", "YlOrBr", limits)
    return figure


def module_map(modules: list[Subject], tests: pd.DataFrame) -> Figure:
    figure, sheet, centres = _matrix(modules, tests, tests["score"], "Blues", "Score (Fisher's z)", None)
    size = min(7, 30 * SIDE / len(modules))
    marked = centres[np.tile(true(tests["significant"]), 2)]
    sheet.plot(
        *marked.T, "o", color="white", markeredgecolor="black", markersize=size, markeredgewidth=size / 7
    )
    return figure


def permutation_matrix(modules: list[Subject], tests: pd.DataFrame, permutations: int) -> Figure:
    counts = (tests["p_published"] * (permutations + 1) - 1).round()
    label = f"Permutations that reach the dispersion, of {permutations:,}"
    figure, sheet, centres = _matrix(modules, tests, counts, "Greys_r", label, permutations)
    if len(modules) <= MOST_NUMBERED:
        for (x, y), count in dict(zip(map(tuple, centres), np.tile(counts, 2), strict=True)).items():
            colour = "black" if count > permutations / 2 else "white"
            sheet.text(x, y, f"{abs(count):.0f}", color=colour, ha="center", va="center", size=7)
    return figure


def _matrix(
    modules: list[Subject],
    tests: pd.DataFrame,
    values: pd.Series,
    colours: str,
    label: str,
    most: float | None,
) -> tuple[Figure, Axes, np.ndarray]:
    """Also gives the centre of each test's cell, and then of each one's mirror image."""
    count = len(modules)
    side = float(np.clip(0.36 * count, 2.8, SIDE + 0.4))
    step = side / count
    figure = new_figure(side + 1.6, side + 0.9)
    sheet = sheet_of(figure)
    left, bottom = 0.7, 0.75
    a, b = tests["module_a"].to_numpy() - 1, tests["module_b"].to_numpy() - 1
    cells = np.zeros((count, count))
    cells[a, b] = cells[b, a] = values
    limits = 0, most or np.ceil(cells.max())
    add_image(sheet, cells, (left, bottom, side, side), colours, limits)
    add_frame(sheet, left, bottom, side, side)
    add_key(sheet, left + side + 0.35, 0.85, side - 0.2, label, colours, limits)

    middles = (np.arange(count) + 0.5) * step
    x, y = left + middles, bottom + side - middles
    swatches = [module.colour for module in modules]
    add_lines(
        sheet, [[(at - step / 2, bottom - 0.08), (at + step / 2, bottom - 0.08)] for at in x], swatches, 6
    )
    add_lines(sheet, [[(left - 0.08, at - step / 2), (left - 0.08, at + step / 2)] for at in y], swatches, 6)
    size, turn = (8, 0) if step > 0.3 else (6, 90)
    for place in range(0, count, int(np.ceil(0.085 / step))):
        text = _number(modules[place])
        sheet.text(x[place], bottom - 0.16, text, ha="center", va="top", size=size, rotation=turn)
        sheet.text(left - 0.16, y[place], text, ha="right", va="center", size=size)
    sheet.text(left + side / 2, bottom - 0.55, "Module", ha="center")
    sheet.text(left - 0.55, bottom + side / 2, "Module", rotation=90, ha="center", va="center")
    return figure, sheet, np.column_stack([x[np.r_[a, b]], y[np.r_[b, a]]])


def _number(module: Subject) -> str:
    return f"{module.facts['module']}{'*' if module.significant else ''}"
