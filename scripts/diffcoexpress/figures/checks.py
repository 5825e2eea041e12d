"""Figures that check the data and the search."""

from itertools import pairwise

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure

from diffcoexpress.design.cells import is_missing
from diffcoexpress.figures.style import BLUE, GREY, PALETTE, RED, WIDTH, add_axes, new_figure, short, width_of
from diffcoexpress.report.results import css_colour, true

MARKERS = "os^DvPX*"
MOST_NAMED_SAMPLES = 60
MOST_NAMED_OUTLIERS = 8
MOST_COVARIATES = 6


def distributions(table: pd.DataFrame) -> Figure:
    names = table["sample"].unique()
    named = len(names) <= MOST_NAMED_SAMPLES
    bottom = 0.25 + 0.06 * min(18, max(map(len, names))) if named else 0.45
    figure = new_figure(WIDTH, bottom + 3.1)
    x = np.arange(1, len(names) + 1)
    for y, stage in ((bottom + 1.6, "before"), (bottom, "after")):
        own = table[table["stage"] == stage]
        axes = add_axes(figure, 0.7, y, WIDTH - 0.85, 1.25)
        axes.vlines(x, own["min"], own["max"], GREY, linewidth=min(0.6, 100 / len(x)))
        axes.vlines(x, own["q25"], own["q75"], PALETTE[4], linewidth=min(14, 320 / len(x)))
        axes.hlines(own["median"], x - 0.4, x + 0.4, "black", linewidth=1)
        axes.set(title=f"{stage.capitalize()} normalising", ylabel="Expression", xlim=(0, len(x) + 1))
        if stage == "before":
            axes.set_xticks([])
    if named:
        axes.set_xticks(x, [short(name, 18) for name in names], rotation=90, size=6.5)
    else:
        axes.set_xlabel("Sample")
    return figure


def covariates(
    sheet: dict[str, list[str]], samples: pd.DataFrame, settings: dict
) -> list[tuple[str, pd.Series]]:
    """The sheet's columns that hold numbers or a few groups, those that were adjusted for first."""
    table = pd.DataFrame(sheet).set_index("sample").loc[samples["sample"]].reset_index(drop=True)
    adjusted = [name.casefold() for name in settings["adjust_for"]]
    usable = []
    for header in sorted(table, key=lambda header: header.casefold() not in adjusted):
        cells = table[header].mask(table[header].map(is_missing))
        numbers = pd.to_numeric(cells, errors="coerce")
        if header.casefold() == str(settings["by"]).casefold() or cells.nunique() < 2:
            continue
        if cells.nunique() > len(PALETTE) and numbers.count() == cells.count():
            usable.append((header, numbers))
        elif cells.nunique() <= len(PALETTE) or header.casefold() in adjusted:
            usable.append((header, cells.fillna("unknown")))
    return usable[:MOST_COVARIATES]


def components(samples: pd.DataFrame, shares: pd.Series, name: str, values: pd.Series) -> Figure:
    figure = new_figure(_width_with_key(name, values), 3.2)
    axes = add_axes(figure, 0.75, 0.5, 3.7, 2.55)
    x, y = samples["pc_1"], samples["pc_2"]
    if pd.api.types.is_numeric_dtype(values):
        axes.scatter(x[values.isna()], y[values.isna()], 22, GREY, marker="x")
        points = axes.scatter(x, y, 22, values, cmap="viridis")
        figure.colorbar(points, add_axes(figure, 4.7, 0.5, 0.12, 2.55), label=short(name, 38))
    else:
        _points_by_level(axes, x, y, values, name)
    axes.set(xlabel=f"Component 1 ({shares[0]:.0%})", ylabel=f"Component 2 ({shares[1]:.0%})")
    _name_outliers(axes, samples, x, y)
    return figure


def distances(samples: pd.DataFrame, conditions: pd.Series, limit: float) -> Figure:
    figure = new_figure(_width_with_key("Condition", conditions), 2.6)
    axes = add_axes(figure, 0.75, 0.5, 3.7, 1.95)
    x = conditions.cat.codes.rank(method="first")
    _points_by_level(axes, x, samples["distance"], conditions, "Condition")
    axes.axhline(limit, color=GREY, linestyle="--", linewidth=0.8)
    axes.set(xlabel="Sample", ylabel="Distance from its condition", xticks=[])
    axes.set_ylim(0, 1.1 * max(limit, samples["distance"].max()))
    _name_outliers(axes, samples, x, samples["distance"])
    return figure


def _width_with_key(name: str, values: pd.Series) -> float:
    return min(WIDTH, 5.1 + 0.07 * max(width_of(str(text)) for text in (name, *values.unique())))


def _points_by_level(axes: Axes, x: pd.Series, y: pd.Series, values: pd.Series, name: str) -> None:
    levels = values.astype("category").cat.categories
    points = [
        axes.scatter(
            x[values == level], y[values == level], 22, PALETTE[n % 8], marker=MARKERS[(n + n // 8) % 8], lw=0
        )
        for n, level in enumerate(levels)
    ]
    # Labels are given here, since matplotlib would skip an artist's label that starts with an underscore.
    labels = [short(level, 32) for level in levels]
    axes.legend(
        points[:12],
        labels[:12],
        title=short(name, 34),
        alignment="left",
        loc="upper left",
        bbox_to_anchor=(1.03, 1.03),
    )


def _name_outliers(axes: Axes, samples: pd.DataFrame, x: pd.Series, y: pd.Series) -> None:
    outlying = samples[true(samples["outlying"])]
    axes.scatter(x[outlying.index], y[outlying.index], 90, "none", edgecolors="black", linewidths=0.6)
    for row, name in outlying.nlargest(MOST_NAMED_OUTLIERS, "distance")["sample"].items():
        inward = -1 if x[row] > (x.min() + x.max()) / 2 else 1
        side = "left" if inward > 0 else "right"
        axes.annotate(
            short(name, 18),
            (x[row], y[row]),
            (7 * inward, 0),
            textcoords="offset points",
            ha=side,
            va="center",
            size=7,
        )


def dendrogram(tree: pd.DataFrame, modules: pd.DataFrame, cut_height: float) -> Figure:
    leaves = len(tree) + 1
    children = tree[["left", "right"]].to_numpy()
    sizes, heights = np.r_[np.ones(leaves, int), tree["size"]], np.r_[np.zeros(leaves), tree["height"]]
    # scipy's own drawing is recursive, and a tree of this kind can be thousands deep.
    x = np.zeros(len(sizes))
    for node, (left, right) in reversed(list(enumerate(children.tolist(), start=leaves))):
        x[left], x[right] = x[node], x[node] + sizes[left]
    for node, (left, right) in enumerate(children.tolist(), start=leaves):
        x[node] = (x[left] + x[right]) / 2
    tops = heights[leaves:]
    heights[children[children < leaves]] = (tops[:, None] - 0.04 * np.ptp(tops)).repeat(2, 1)[
        children < leaves
    ]
    left, right, gap = children[:, 0], children[:, 1], np.full(len(tree), np.nan)

    figure = new_figure(WIDTH, 3.3)
    axes = add_axes(figure, 1, 0.75, WIDTH - 1.15, 2.4)
    axes.plot(
        np.column_stack([x[left], x[left], x[right], x[right], gap]).ravel(),
        np.column_stack([heights[left], tops, tops, heights[right], gap]).ravel(),
        color="black",
        linewidth=0.3,
    )
    axes.axhline(cut_height, color=RED, linestyle="--", linewidth=0.8)
    axes.ticklabel_format(axis="y", useOffset=False)
    axes.set(ylabel="Dissimilarity", xticks=[], xlim=(-0.5, leaves - 0.5))
    axes.spines["bottom"].set_visible(False)

    clustered = modules.dropna(subset="leaf")
    ordered = clustered.iloc[np.argsort(x[clustered["leaf"].to_numpy(int)])]
    colour_of = dict(zip(modules["module"], modules["colour"], strict=True)) | {0: "gainsboro"}
    bands = add_axes(figure, 1, 0.3, WIDTH - 1.15, 0.35)
    numbers = ordered["module"].to_numpy()
    edges = np.flatnonzero(np.diff(numbers, prepend=-1, append=-1))
    boxes = [np.array([(a, 0), (b, 0), (b, 1), (a, 1)]) for a, b in pairwise(edges)]
    colours = [css_colour(colour_of[number]) for number in numbers[edges[:-1]]]
    bands.add_collection(PolyCollection(boxes, facecolors=colours, linewidths=0))
    bands.set(
        xlim=(0, leaves),
        xticks=[],
        xlabel=f"The {leaves:,} clustered features",
        yticks=[0.5],
        yticklabels=["Module"],
    )
    bands.spines[:].set_visible(False)
    return figure


def null_distribution(null: pd.Series, tested: pd.DataFrame, critical: float, what: str) -> Figure:
    """`tested` has a `score` and a verdict for each of `what`."""
    figure = new_figure(WIDTH, 2.8)
    axes = add_axes(figure, 0.7, 0.5, WIDTH - 0.9, 1.8)
    counts, *_ = axes.hist(
        null, 20, histtype="stepfilled", color="#bbbbbb", label="Best of each search on permuted labels"
    )
    significant, level = true(tested["significant"]), -0.1 * np.max(counts)
    for flags, marker, colour, label in (
        (~significant, "|", BLUE, f"Observed {what}"),
        (significant, "D", RED, "Significant"),
    ):
        scores = tested["score"][flags].round(2).unique()
        axes.plot(scores, np.full(len(scores), level), marker, color=colour, markersize=5, label=label)
    if np.isfinite(critical):
        axes.axvline(critical, color="black", linestyle="--", linewidth=0.8, label="Threshold")
    axes.set(xlabel="Score (Fisher's z)", ylabel="Searches", ylim=(2 * level, None))
    axes.set_yticks(range(0, int(np.max(counts)) + 1, max(1, int(np.max(counts)) // 4)))
    figure.legend(ncols=4, loc="upper center", columnspacing=1.2, handletextpad=0.4)
    return figure
