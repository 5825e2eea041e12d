"""Read GMT files: a line for each set, with its term, a description and its genes, between tabs."""

import re
from pathlib import Path

from diffcoexpress.download.check import sha256_of
from diffcoexpress.enrich.catalogue import gmt_name
from diffcoexpress.enrich.collection import Collection, lines_of
from diffcoexpress.errors import InputError

NO_DESCRIPTION = re.compile(r"|na|n/a|none|null|-|https?://\S*", re.IGNORECASE)
WEIGHT = re.compile(r",-?[0-9.]+(e-?[0-9]+)?$", re.IGNORECASE)  # Enrichr writes `TP53,1.0`
VERSION_LINE = "# version:"


def read_gmt(path: str | Path) -> Collection:
    sets: dict[str, list[str]] = {}
    names: dict[str, str] = {}
    version = f"sha256 {sha256_of(Path(path))[:12]}"
    for number, line in enumerate(lines_of(path), 1):
        cells = [_unquoted(cell.strip()) for cell in line.split("\t")]
        if line.startswith(VERSION_LINE):
            version = f"{line.removeprefix(VERSION_LINE).strip()}; {version}"
        if line.startswith("#") or not any(cells):
            continue
        if len(cells) < 2 or not cells[0]:
            raise InputError(
                f"{path}, line {number}: a GMT line holds a term, a description and the genes, "
                f"separated by tabs, but this one starts {line.rstrip()[:60]!r}."
            )
        term, description = cells[:2]
        genes = [WEIGHT.sub("", cell) if "," in cell else cell for cell in cells[2:] if cell]
        if sets.get(term, genes) != genes:
            # Some of Enrichr's libraries give one term to several sets.
            term = f"{term} (line {number})"
        sets[term] = genes
        if not NO_DESCRIPTION.fullmatch(description):
            names[term] = description
    if not any(sets.values()):
        raise InputError(
            f"{path} holds no gene set: a line with a term, a description and genes, between tabs."
        )
    return Collection(gmt_name(path), sets, names, version)


def _unquoted(cell: str) -> str:
    """Spreadsheets and R put quotes around text."""
    return cell[1:-1].replace('""', '"').strip() if len(cell) > 1 and cell[0] == cell[-1] == '"' else cell
