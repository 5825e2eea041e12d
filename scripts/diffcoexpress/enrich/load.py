"""From the entries of `gene_sets` to their collections, matched to the analysed genes."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

import pandas as pd

from diffcoexpress.download.source import Source
from diffcoexpress.enrich.catalogue import Entry
from diffcoexpress.enrich.collection import Collection, retrieved
from diffcoexpress.enrich.gmt import read_gmt
from diffcoexpress.enrich.go import go_collections, read_annotations
from diffcoexpress.enrich.identifiers import GeneIndex
from diffcoexpress.enrich.kegg import kegg_collection
from diffcoexpress.enrich.match import FewMatchesError, match
from diffcoexpress.enrich.membership import Membership
from diffcoexpress.enrich.organisms import Organism, known_organism

TERMS_OF_USE = {
    "enrichr": "Each of Enrichr's libraries keeps the terms of its source (https://maayanlab.cloud/Enrichr/).",
    "msigdb": "MSigDB has terms of its own, which differ between its sets (https://www.gsea-msigdb.org).",
}
Fetcher = Callable[[Source], Path]


def read_collections(
    entries: list[Entry], organism: Organism | None, fetch: Fetcher, annotations: pd.DataFrame | None = None
) -> Iterator[Collection]:
    """`annotations` are the organism's rows of gene2go, where they have been taken out already."""
    branches: dict[str, Collection] = {}
    for entry in entries:
        paths = (fetch(file) if isinstance(file, Source) else Path(file) for file in entry.files)
        if entry.kind == "go" and organism:
            if not branches:
                obo = next(paths)
                links = read_annotations(next(paths), organism.taxon) if annotations is None else annotations
                branches = go_collections(obo, links)
            collection = branches[entry.name]
        elif entry.kind == "kegg":
            collection = kegg_collection(*paths)
        else:
            collection = read_gmt(path := next(paths))
            if entry.release:
                version = f"{entry.release}, {retrieved(path)}; {collection.version}"
                collection = replace(collection, version=version, terms_of_use=TERMS_OF_USE[entry.kind])
        yield replace(collection, name=entry.name)


def matcher(genes: pd.DataFrame, organism: Organism | None, fetch: Fetcher) -> Callable[..., Membership]:
    """Match collections to `genes`. NCBI's table of genes is fetched only if ids need translating."""

    @cache
    def index(organism: Organism) -> GeneIndex:
        return GeneIndex(fetch(organism.gene_info), organism.taxon)

    def matched(collection: Collection, translate: bool = False) -> Membership:
        # Only NCBI's table can tell whether a fly's Dl is dl in another case, or another gene.
        translate = translate or organism == known_organism("fly")
        try:
            return match(collection, genes, index(organism) if organism and translate else None)
        except FewMatchesError:
            if translate or not organism:
                raise
        return matched(collection, translate=True)

    return matched
