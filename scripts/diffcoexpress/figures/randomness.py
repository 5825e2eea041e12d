"""A coXpress group against random groups, as in figure 2 of that paper."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from diffcoexpress.figures.data import Data, evenly
from diffcoexpress.figures.style import BLUE, GREY, ORANGE, WIDTH, add_axes, new_figure, short
from diffcoexpress.report.subjects import Subject
from diffcoexpress.stats.correlation import unit_rows

MOST_FEATURES = 300
FEWEST_RANDOM_FEATURES = 100


def against_random(data: Data, group: Subject, random_t: pd.DataFrame, seed: int) -> Figure:
    random = np.random.default_rng(seed)
    rows = data.rows(group.members["feature"].tolist())
    quantiles = random_t[random_t["size"] == len(rows)]
    rows = rows[evenly(len(rows), MOST_FEATURES)]
    figure = new_figure(WIDTH, 4.7, f"{short(group.title, 50)} against random groups")
    for side, name in enumerate(group.contrast, start=1):
        condition = data.conditions.index(name)
        z = data.unit_rows[condition]
        count = min(len(z), max(len(rows), FEWEST_RANDOM_FEATURES))
        sources = {
            "The group": (z[rows], BLUE, "-"),
            "Random features": (z[random.choice(len(z), count, replace=False)], ORANGE, "--"),
            "Uniform noise": (unit_rows(random.random((count, z.shape[1]))), GREY, ":"),
        }
        above, below = (add_axes(figure, 0.65 + 3.5 * (side - 1), y, 2.85, 1.3) for y in (2.55, 0.5))
        for label, (part, colour, style) in sources.items():
            r = (part @ part.T)[np.triu_indices(len(part), 1)].clip(-1, 1)
            density, edges = np.histogram(r, 20, (-1, 1), density=True)
            above.stairs(density, edges, color=colour, linestyle=style, linewidth=1.3, label=label)
        above.set(title=short(name, 42), xlabel="Correlation of a pair", ylabel="Density", xticks=[-1, 0, 1])

        t, p = group.facts[f"t_{side}"], group.facts[f"p_random_{side}"]
        own = quantiles[quantiles["condition"] == name]
        # Evenly spaced quantiles are an even sample of the distribution; the two ends are not.
        below.stairs(*np.histogram(own["t"].iloc[1:-1], 15, density=True), color=ORANGE, fill=True)
        below.axvline(t, color=BLUE, linewidth=1.3)
        title = f"t = {t:.2f}; {100 * p:.3g}% of random groups exceed it"
        below.set(title=title, xlabel="t", ylabel="Density")
        below.locator_params(axis="x", nbins=5)
        for axes in (above, below):
            axes.locator_params(axis="y", nbins=3)
    figure.legend(handles=above.patches, ncols=3, loc="center", bbox_to_anchor=(0.5, 0.9))
    return figure
