"""Gene ids: their kinds, and their translation to Entrez ids by NCBI's table of genes."""

import re
from collections.abc import Iterable
from pathlib import Path

from diffcoexpress.enrich.ncbi import rows_of_taxon

# For fly, worm, yeast and Arabidopsis, Ensembl uses their own databases' ids.
ENSEMBL = re.compile(
    r"(ENS[A-Z]*G\d{6,}|FBGN\d+|WBGENE\d+|Y[A-P][LR]\d{3}[WC](?:-[A-Z])?|AT[1-5CM]G\d{5})(\.\d+)?",
    re.IGNORECASE,
)
OFFICIAL_SYMBOL = "Symbol_from_nomenclature_authority"


def plain(identifier: str) -> str:
    """Without an Ensembl id's version. A dot in any other id belongs to it."""
    identifier = identifier.strip()
    return ensembl[1].upper() if (ensembl := ENSEMBL.fullmatch(identifier)) else identifier


def kind_of(identifier: str) -> str:
    return "entrez" if identifier.isdecimal() else "ensembl" if ENSEMBL.fullmatch(identifier) else "symbol"


class GeneIndex:
    """One organism's genes, by every name that NCBI knows for them."""

    def __init__(self, gene_info: str | Path, taxon: int) -> None:
        columns = ["GeneID", "Symbol", "LocusTag", "Synonyms", "dbXrefs", OFFICIAL_SYMBOL]
        table = rows_of_taxon(gene_info, taxon, columns)
        self.known = set(table["GeneID"])

        def pairs(*columns: str) -> list[tuple[str, str]]:
            return [
                (name, gene)
                for column in columns
                for gene, cell in zip(table["GeneID"].tolist(), table[column].tolist(), strict=True)
                for name in cell.split("|")
                if name != "-"
            ]

        symbols = pairs(OFFICIAL_SYMBOL), pairs("Symbol")
        references = [(reference.partition(":")[2], gene) for reference, gene in pairs("dbXrefs")]
        tiers = [*symbols, references + pairs("LocusTag"), pairs("Synonyms")]
        # The fly has genes that differ only in case, such as dl and Dl.
        self._exact = _unambiguous(symbols)
        self._folded = _unambiguous([(name.casefold(), gene) for name, gene in tier] for tier in tiers)

    def entrez(self, identifier: str) -> str:
        """Empty for an id that is unknown, or that names several genes. A number is never a synonym."""
        if identifier.isdecimal():
            return identifier if identifier in self.known else ""
        return self._exact.get(identifier) or self._folded.get(identifier.casefold(), "")


def _unambiguous(tiers: Iterable[list[tuple[str, str]]]) -> dict[str, str]:
    """The first tier that holds a name decides, so that no synonym takes a current symbol from its gene."""
    found: dict[str, str] = {}
    for tier in tiers:
        genes: dict[str, str] = {}
        for name, gene in tier:
            if genes.setdefault(name, gene) != gene:
                genes[name] = ""
        found = genes | found
    return found
