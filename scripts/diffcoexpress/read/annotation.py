"""Read which gene each feature measures, from a table or from GEO's description of a platform."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from diffcoexpress.errors import InputError, listing
from diffcoexpress.read.soft import entities, geo_format
from diffcoexpress.read.text import Row, heading, rows_of, tidy

SYMBOL_HEADINGS = (
    "genesymbol", "symbol", "hgncsymbol", "mgisymbol", "externalgenename", "geneassignment", "gene",
    "ilmngene", "genename", "identifier", "orf",
)  # fmt: skip
ENTREZ_HEADINGS = (
    "entrez", "entrezid", "entrezgeneid", "entrezgene", "ncbigeneid", "geneid", "locuslinkid",
    "geneassignment", "gene",
)  # fmt: skip
UNKNOWN = frozenset({"", "NA", "N/A", "#N/A", "-", "---", "null", "--Control"})
SEVERAL = "///"
ENSEMBL_VERSION = re.compile(r"(?<=^ENS)([A-Z]*\d{11})\.\d+(_PAR_Y)?$")


class Gene(NamedTuple):
    """A probe of several genes has their names joined by `///`, and no Entrez id."""

    name: str = ""
    entrez: str = ""


def unversioned(name: str) -> str:
    """`ENSG00000141510.18` gives `ENSG00000141510`."""
    return ENSEMBL_VERSION.sub(r"\1", name)


def read_annotation(
    path: str | Path, features: Sequence[str], platform: str | None = None, worksheet: str | None = None
) -> list[Gene]:
    """The gene of each feature. `platform` chooses among the platforms of a family file."""
    rows = _geo_rows(path, platform) if geo_format(path) else rows_of(path, len, worksheet)
    table = [cells for _, cells in rows if len(cells) > 1]
    if not table:
        raise InputError(f"{path} holds no table with a column of features and a column of genes.")
    wanted = set(map(unversioned, features))
    header = next((cells for cells in table[:30] if set(map(heading, cells)) & {*SYMBOL_HEADINGS}), table[0])
    headings = [heading(name) for name in header]
    key = _feature_column(headings, table, wanted)
    symbol, entrez = (
        next(
            (headings.index(name) for name in names if name in headings and headings.index(name) != key), None
        )
        for names in (SYMBOL_HEADINGS, ENTREZ_HEADINGS)
    )
    if symbol is None and len(header) == 2 and not geo_format(path):
        symbol = 1 - key
    if symbol is None and entrez is None:
        raise InputError(f"{path} has no column `gene`. Its columns are {listing(header, most=20)}.")

    found: dict[str, tuple[dict[str, None], dict[str, None]]] = {}
    for cells in table:
        if key < len(cells) and (feature := unversioned(tidy(cells[key]))) in wanted:
            names, ids = found.setdefault(feature, ({}, {}))
            names |= dict.fromkeys(_names(cells, symbol, field=1))
            ids |= dict.fromkeys(filter(str.isdecimal, _names(cells, entrez, field=4)))
    if not found:
        examples = listing((cells[key] for cells in table[1:4] if key < len(cells)), most=3)
        raise InputError(
            f"{path} annotates none of the features: it has ids such as {examples}, "
            f"and the data set has {listing(features[:3])}."
        )
    genes = {
        feature: Gene(SEVERAL.join(names or ids), next(iter(ids)) if len(ids) == 1 and len(names) < 2 else "")
        for feature, (names, ids) in found.items()
    }
    return [genes.get(unversioned(feature), Gene()) for feature in features]


def _geo_rows(path: str | Path, platform: str | None) -> Iterator[Row]:
    """A DataSet's own table names its genes. A family file may hold several platforms."""
    is_family = geo_format(path) == "family"
    for entity in entities(path):
        if entity.kind == "sample":
            return
        is_other = is_family and (entity.kind != "platform" or platform not in (None, entity.name))
        if not is_other and (start := list(islice(entity.table, 1))):
            yield from chain(start, entity.table)


def _feature_column(headings: list[str], table: list[list[str]], wanted: set[str]) -> int:
    for name in ("feature", "id", "idref"):
        if name in headings:
            return headings.index(name)
    return max(
        range(min(len(headings), 10)),
        key=lambda i: len(wanted & {unversioned(cells[i].strip()) for cells in table if i < len(cells)}),
    )


def _names(cells: list[str], column: int | None, field: int) -> list[str]:
    """Affymetrix's `gene_assignment` packs `transcript // symbol // title // band // Entrez id` in a cell."""
    if column is None or column >= len(cells):
        return []
    entries = [entry.split(" // ") for entry in cells[column].split(SEVERAL)]
    names = [tidy(entry[min(field, len(entry) - 1)]) for entry in entries]
    return [unversioned(name) for name in names if name not in UNKNOWN]
