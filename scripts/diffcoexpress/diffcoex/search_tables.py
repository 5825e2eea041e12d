"""The tables of the search: modules, the tree, the choices made, and the change network as a whole."""

import numpy as np
import pandas as pd

from diffcoexpress.choices import Choice
from diffcoexpress.diffcoex.change import connectivity
from diffcoexpress.diffcoex.colours import colours
from diffcoexpress.diffcoex.method import DiffCoEx
from diffcoexpress.diffcoex.search import BETAS, MEDIAN_CONNECTIVITY, Search
from diffcoexpress.stats.parallel import serial_blas
from diffcoexpress.tables import choices_table

DEGREE_BINS = 10


def search_tables(found: Search, settings: dict, names: pd.DataFrame) -> dict[str, pd.DataFrame]:
    leaf = pd.Series(np.arange(len(found.clustered)), index=found.clustered, dtype="Int64")
    tree = pd.DataFrame(found.tree, columns=["left", "right", "height", "size"])
    return {
        "modules": names.assign(
            module=found.modules, colour=colours(found.modules), first_cut=found.first_cut, leaf=leaf
        ),
        "tree": tree.astype({"left": int, "right": int, "size": int}),
        "choices": choices_table(_choices(found, settings)),
    }


def _choices(found: Search, settings: dict) -> list[Choice]:
    automatic = {
        "search_genes": (
            len(found.clustered),
            f"Of {len(found.modules)} features, those with the largest changes in correlation are clustered.",
        ),
        "beta": (
            found.beta,
            f"The largest β up to {BETAS[-1]} at which the clustered features' median connectivity "
            f"is at least {MEDIAN_CONNECTIVITY}, or else 1.",
        ),
    }
    if len(found.tree):
        automatic["cut_height"] = (f"{found.cut_height:.8g}", "99% of the way from the tree's floor to its top.")
    return [
        Choice(key, str(value), reason if settings[key] == "auto" else "Set by the config or its preset.")
        for key, (value, reason) in automatic.items()
    ]


@serial_blas
def network_tables(method: DiffCoEx, names: pd.DataFrame) -> dict[str, pd.DataFrame]:
    degrees = connectivity(method.profiles, BETAS, method.settings["variant"], method.threads)
    fits = np.array([scale_free_fit(degree) for degree in degrees])
    # Σⱼ r² is a quadratic form in the samples; the gene's own r² is 1 in every condition, and cancels.
    conditions = [z.astype(float) for z in method.profiles.conditions]
    totals = np.array([np.einsum("ij,ij->i", z @ (z.T @ z), z) for z in conditions])
    # Chance alone adds 1 / (samples - 1) to each r², which would favour the smaller condition.
    totals -= (len(names) - 1) / (method.profiles.sizes[:, None] - 1)
    return {
        "scale_free": pd.DataFrame(
            {
                "beta": BETAS,
                "r_squared": fits[:, 0],
                "slope": fits[:, 1],
                "mean_connectivity": degrees.mean(axis=1),
                "median_connectivity": np.median(degrees, axis=1),
                "max_connectivity": degrees.max(axis=1),
            }
        ),
        "connectivity": names.assign(connectivity_change=totals[0] - totals[1:].mean(axis=0)),
    }


def scale_free_fit(degree: np.ndarray) -> tuple[float, float]:
    """R² and slope of log frequency against log connectivity, over bins of equal width."""
    counts, edges = np.histogram(degree, DEGREE_BINS)
    totals, _ = np.histogram(degree, edges, weights=degree)
    used = totals > 0
    if len(set(counts[used])) < 2:
        return np.nan, np.nan
    x, y = np.log10(totals[used] / counts[used]), np.log10(counts[used])
    return np.corrcoef(x, y)[0, 1] ** 2, np.polyfit(x, y, 1)[0]
