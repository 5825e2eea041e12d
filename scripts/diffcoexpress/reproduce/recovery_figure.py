"""The simulation study's figure."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from diffcoexpress.figures.style import PALETTE, WIDTH, add_axes, new_figure


def recovery_figure(recovery: pd.DataFrame) -> Figure:
    """A bar for each method's mean on each planted change, and a dot for each simulated data set."""
    figure = new_figure(WIDTH, 3, "What each method recovers of the planted modules")
    axes = add_axes(figure, 0.7, 0.55, WIDTH - 1.9, 2.05)
    changes = recovery[["planted", "change"]].drop_duplicates()
    for side, (method, rows) in enumerate(recovery.groupby("method", sort=False)):
        scores = rows.pivot(index="replicate", columns="planted", values="jaccard")[changes["planted"]]
        places = np.arange(len(changes)) + 0.38 * (side - 0.5)
        axes.bar(places, scores.mean(), 0.34, color=PALETTE[side], label=method)
        spread = np.linspace(-0.15, 0.15, len(scores) + 2)[1:-1, None]
        axes.plot((places + spread).ravel(), scores.to_numpy().ravel(), "k.", markersize=3, clip_on=False)
    labels = [f"Module {planted}\n{change}" for planted, change in changes.itertuples(index=False)]
    axes.set(xticks=range(len(changes)), xticklabels=labels, ylim=(0, 1), ylabel="Jaccard index")
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1))
    return figure
