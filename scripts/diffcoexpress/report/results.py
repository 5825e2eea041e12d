"""A comparison's finished tables, each read when it is first wanted."""

from collections.abc import Mapping
from functools import cached_property

import pandas as pd

from diffcoexpress.design.study import Study
from diffcoexpress.tables import read_table

FDR = 0.05


class Results:
    """`paths` names each table as the rules do: `diffcoex/summary.tsv` is `diffcoex_summary`."""

    def __init__(self, paths: Mapping[str, str], settings: dict) -> None:
        self.paths = dict(paths)
        self.settings = settings
        self._tables: dict[str, pd.DataFrame] = {}

    def __getitem__(self, name: str) -> pd.DataFrame:
        if name not in self._tables:
            self._tables[name] = read_table(self.paths[name])
        return self._tables[name]

    def has(self, name: str) -> bool:
        return name in self.paths

    @cached_property
    def study(self) -> Study:
        return Study.load(self.paths["study"])

    @cached_property
    def conditions(self) -> list[str]:
        return self.study.conditions.tolist()

    @cached_property
    def enriched(self) -> pd.DataFrame:
        table = self["enrichment"]
        return table[table["fdr"] <= FDR]


def true(flags: pd.Series) -> pd.Series:
    """An empty flag, from a test that was switched off, counts as false."""
    return flags.fillna(False).astype(bool)


def labels_of(table: pd.DataFrame, end: str = "") -> pd.Series:
    """Each feature's gene, or its own name where it has none."""
    gene = table[f"gene{end}"]
    return gene.where(gene != "", table[f"feature{end}"])


def css_colour(name: str) -> str:
    return name.rstrip("0123456789")
