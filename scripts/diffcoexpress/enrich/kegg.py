"""KEGG's pathways as a collection, from three replies of its REST service."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from diffcoexpress.enrich.collection import Collection, lines_of, retrieved
from diffcoexpress.errors import InputError

TERMS_OF_USE = (
    "KEGG is © Kanehisa Laboratories. Its API is for academic use by academic users; "
    "any other use needs a licence (https://www.kegg.jp/kegg/legal.html)."
)


def kegg_collection(pathways: str | Path, links: str | Path, entrez_ids: str | Path) -> Collection:
    """From `list/pathway/ORG`, `link/pathway/ORG` and `conv/ncbi-geneid/ORG`, by Entrez id."""
    entrez = {gene: ncbi.removeprefix("ncbi-geneid:") for gene, ncbi in _pairs(entrez_ids)}
    sets = defaultdict(list)
    for gene, pathway in _pairs(links):
        sets[pathway.removeprefix("path:")].append(entrez.get(gene, gene.partition(":")[2]))
    # Every name ends in the organism's, as in "Lysosome - Homo sapiens (human)".
    names = {pathway.removeprefix("path:"): name.rsplit(" - ", 1)[0] for pathway, name in _pairs(pathways)}
    return Collection("kegg", dict(sets), names, f"KEGG {retrieved(links)}", TERMS_OF_USE)


def _pairs(path: str | Path) -> Iterator[list[str]]:
    for number, line in enumerate(lines_of(path), 1):
        cells = line.strip().split("\t")
        if len(cells) == 2:
            yield cells
        elif line.strip():
            raise InputError(f"{path}, line {number}: KEGG's replies have two columns, unlike {line[:60]!r}.")
