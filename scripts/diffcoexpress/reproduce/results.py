"""What a run found for one comparison, as the claims read it."""

import json
import re
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import pandas as pd

from diffcoexpress.config import Settings
from diffcoexpress.enrich.membership import load_memberships
from diffcoexpress.reproduce.claims import NoFigureError
from diffcoexpress.tables import read_table

KEGG_NUMBER = re.compile(r"^[a-z]*0*(\d+)$")


@dataclass
class Results:
    """`files` holds each result's path under a name such as `diffcoex/modules.tsv`.

    By need (expression, annotation or gene_sets), `failures` says why files could not be had, and
    `unverified` names those that may not be the real ones.
    """

    settings: Settings
    files: dict[str, str]
    failures: dict[str, str]
    unverified: dict[str, list[str]]
    _tables: dict[str, pd.DataFrame] = field(default_factory=dict)

    def table(self, name: str) -> pd.DataFrame:
        if name not in self._tables:
            self._tables[name] = read_table(self._path(f"{name}.tsv"))
        return self._tables[name]

    def filled(self, name: str, column: str) -> pd.DataFrame:
        """A table whose column a setting may have left empty."""
        if self.table(name)[column].isna().any():
            raise NoFigureError(f"The config switches off the step that gives `{column}`.")
        return self.table(name)

    @cached_property
    def preparation(self) -> dict[str, int]:
        return json.loads(Path(self._path("preparation.json")).read_text(encoding="utf-8"))

    def samples_in(self, condition: int) -> int:
        return int(self.table("samples")["condition"].eq(str(self.settings["conditions"][condition])).sum())

    @cached_property
    def terms(self) -> dict[str, str]:
        """The name of each term in the gene sets, by `term_key`."""
        return {
            term_key(term): name
            for sets in load_memberships(self._path("gene_sets.npz"))
            for term, name in zip(sets.terms.tolist(), sets.names.tolist(), strict=True)
        }

    def enrichment(self, method: str) -> pd.DataFrame:
        if not self.terms:
            raise self.lacking("The data set has no gene sets.")
        table = self.table("enrichment")
        return table[table["method"] == method]

    def lacking(self, reason: str) -> NoFigureError:
        """For a term that is not in the gene sets. A failed download is the likelier cause."""
        return NoFigureError(self.failures["gene_sets"] or reason)

    def _path(self, name: str) -> str:
        if name not in self.files:
            raise NoFigureError(f"The config leaves out {name}.")
        return self.files[name]


def term_key(term: str) -> str:
    """A GO id as it is, and a KEGG pathway's bare number: `rno00980` gives `980`."""
    return KEGG_NUMBER.sub(r"\1", term)
