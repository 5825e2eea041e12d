"""The tables of the search: modules, the tree and the choices made."""

import numpy as np
import pandas as pd

from diffcoexpress.choices import Choice
from diffcoexpress.diffcoex.colours import colours
from diffcoexpress.diffcoex.search import BETAS, MEDIAN_CONNECTIVITY, Search
from diffcoexpress.tables import choices_table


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
    automatic: dict[str, tuple[object, str]] = {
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
        automatic["cut_height"] = (
            f"{found.cut_height:.8g}",
            "99% of the way from the tree's floor to its top.",
        )
    return [
        Choice(key, str(value), reason if settings[key] == "auto" else "Set by the config or its preset.")
        for key, (value, reason) in automatic.items()
    ]
