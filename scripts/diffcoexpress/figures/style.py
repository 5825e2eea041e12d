"""What all figures share. Layouts are fixed, in inches: fitting them would double the time to draw."""

import warnings
from pathlib import Path
from unicodedata import east_asian_width

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager
from noto_cjk_sans_jp_regular import FONT_PATH

# Okabe and Ito's colours, which colour-blind readers can tell apart.
PALETTE = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#F0E442", "#000000")
BLUE, ORANGE, RED, GREY = PALETTE[0], PALETTE[1], PALETTE[5], "#777777"
CORRELATION = "RdBu_r"
WIDTH = 7.2

fontManager.addfont(str(FONT_PATH))
mpl.rcParams.update(
    {
        "font.family": ["DejaVu Sans", "Noto Sans CJK JP", "sans-serif"],
        "font.sans-serif": ["DejaVu Sans", "Arial"],
        "font.size": 8,
        "axes.titlesize": 8,
        "axes.titley": 1,
        "axes.linewidth": 0.6,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "legend.frameon": False,
        "text.hinting": "no_hinting",
        "text.parse_math": False,
        "svg.fonttype": "none",
        "svg.hashsalt": "diffcoexpress",
    }
)


def new_figure(width: float, height: float, title: str = "") -> Figure:
    figure = Figure((width, height))
    if title:
        figure.text(0.5, 1 - 0.1 / height, title, ha="center", va="top", size=9.5)
    return figure


def add_axes(figure: Figure, left: float, bottom: float, width: float, height: float) -> Axes:
    across, up = figure.get_size_inches()
    return figure.add_axes((left / across, bottom / up, width / across, height / up))


def sheet_of(figure: Figure) -> Axes:
    """Bare axes over the whole figure, in inches. Many panels on one are far quicker than many axes."""
    across, up = figure.get_size_inches()
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, across), ylim=(0, up), autoscale_on=False)
    axes.set_axis_off()
    return axes


def add_image(
    sheet: Axes, values: np.ndarray, box: tuple[float, ...], colours: str, limits: tuple[float, float]
) -> None:
    """`box` is left, bottom, width and height. A vector file gets one pixel a value."""
    left, bottom, width, height = box
    pixels = mpl.colormaps[colours]((values - limits[0]) / (limits[1] - limits[0] or 1), bytes=True)
    sheet.imshow(
        pixels, extent=(left, left + width, bottom, bottom + height), aspect="auto", interpolation="none"
    )


def add_key(
    sheet: Axes,
    left: float,
    bottom: float,
    height: float,
    label: str,
    colours: str,
    limits: tuple[float, float],
) -> None:
    add_image(sheet, np.linspace(1, 0, 64)[:, None], (left, bottom, 0.1, height), colours, (0, 1))
    add_frame(sheet, left, bottom, 0.1, height)
    for step, value in enumerate(np.linspace(*limits, 3)):
        text = f"{value:.{4 if value >= 100 else 3 if abs(value) >= 1 else 2}g}".replace("-", "−")
        sheet.text(left + 0.14, bottom + step * height / 2, text, va="center", size=7)
    sheet.text(left - 0.04, bottom + height / 2, label, rotation=90, ha="right", va="center", size=7)


def add_lines(axes: Axes, lines: list | np.ndarray, colour: str | list, width: float | list = 0.6) -> None:
    axes.add_collection(LineCollection(list(lines), colors=colour, linewidths=width), autolim=False)


def add_frame(sheet: Axes, left: float, bottom: float, width: float, height: float) -> None:
    corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)])
    add_lines(sheet, [corners * (width, height) + (left, bottom)], "black", 0.4)


def width_of(text: str) -> int:
    """In Latin letters, of which a Chinese, Japanese or Korean one takes two."""
    return len(text) + sum(east_asian_width(letter) in "WF" for letter in text)


def short(name: object, most: int) -> str:
    """One line of about `most` Latin letters' width. Both ends stay, since names often differ only in one."""
    text = "".join(letter if letter.isprintable() else " " for letter in str(name))
    most = max(3, round(most * len(text) / (width_of(text) or 1)))
    return text if len(text) <= most else f"{text[: most // 2]}…{text[-((most - 1) // 2) :]}"


def save(figure: Figure, stem: str | Path, png: bool = True) -> None:
    with warnings.catch_warnings():
        # An SVG keeps its text, for the reader's own fonts to draw.
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure.savefig(f"{stem}.svg", metadata={"Date": None})
    if png:
        figure.savefig(f"{stem}.png", dpi=150, pil_kwargs={"compress_level": 1})
