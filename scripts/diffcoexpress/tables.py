"""Write and read the product's own result tables."""

from collections.abc import Iterable, Mapping
from pathlib import Path

import pandas as pd

from diffcoexpress.choices import Choice

# Columns that can hold users' names, which must never be read as numbers or as missing.
TEXT_COLUMNS = frozenset({
    "feature", "feature_a", "feature_b", "gene", "gene_a", "gene_b", "genes", "sample", "block",
    "condition", "condition_a", "condition_b", "clustered_in", "compared_with", "strongest_in", "weakest_in",
    "collection", "term", "name", "setting", "value", "reason", "partners", "change", "entrez",
})  # fmt: skip
FLAG_COLUMNS = frozenset(
    {"significant", "called_published", "outlying", "module_significant", "group_significant"}
)


def write_table(table: pd.DataFrame, path: str | Path) -> None:
    """Tab-separated UTF-8, with flags as `true` or `false` and missing values empty."""
    flags = table.select_dtypes(["bool", "boolean"])
    words = {name: flags[name].map({True: "true", False: "false"}) for name in flags}
    table.assign(**words).to_csv(path, sep="\t", index=False, float_format="%.10g")


def write_tables(tables: Mapping[str, pd.DataFrame], paths: Mapping[str, str]) -> None:
    """Write each table to the path of the same name."""
    for name, table in tables.items():
        write_table(table, paths[name])


def read_table(path: str | Path) -> pd.DataFrame:
    """The inverse of `write_table`. Empty text stays empty; empty numbers and flags are missing."""
    return pd.read_csv(
        path,
        sep="\t",
        dtype=dict.fromkeys(TEXT_COLUMNS, "str") | dict.fromkeys(FLAG_COLUMNS, "boolean"),
        keep_default_na=False,
        na_values={name: [""] for name in pd.read_csv(path, sep="\t", nrows=0) if name not in TEXT_COLUMNS},
    )


def choices_table(choices: Iterable[Choice]) -> pd.DataFrame:
    return pd.DataFrame(list(choices), columns=list(Choice._fields))
