"""GO's three branches as collections, from the ontology and NCBI's annotations."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import pandas as pd

from diffcoexpress.enrich.catalogue import GO_BRANCHES
from diffcoexpress.enrich.collection import Collection, lines_of, retrieved
from diffcoexpress.enrich.ncbi import rows_of_taxon
from diffcoexpress.errors import InputError, listing

TERMS_OF_USE = "The Gene Ontology is © the Gene Ontology Consortium, under CC BY 4.0."
# The two files are released apart, so a few annotated terms may be newer than the ontology.
MOST_UNKNOWN_TERMS = 0.1

Stanza = dict[str, list[str]]


@dataclass(frozen=True)
class Ontology:
    """`terms` are those in use. `current` gives the term in use for its own id and for each former one."""

    release: str
    terms: dict[str, Stanza]
    current: dict[str, str]

    def parents(self, term: str) -> list[str]:
        """By `is_a` and `part_of`. What regulates a process is no part of it."""
        stanza = self.terms[term]
        links = [value.split() for value in stanza["relationship"]]
        above = [value.split()[0] for value in stanza["is_a"]] + [
            link[1] for link in links if link[0] == "part_of"
        ]
        return [up for up in above if up in self.terms and self.terms[up]["namespace"] == stanza["namespace"]]


def read_annotations(gene2go: str | Path, taxon: int) -> pd.DataFrame:
    """`entrez term version` for one organism, without the annotations that say NOT."""
    rows = rows_of_taxon(gene2go, taxon, ["GeneID", "GO_ID", "Qualifier"])
    rows = rows[~rows["Qualifier"].str.upper().str.startswith("NOT")]
    links = pd.DataFrame({"entrez": rows["GeneID"], "term": rows["GO_ID"]}).drop_duplicates()
    return links.assign(version=retrieved(gene2go))


def read_ontology(path: str | Path) -> Ontology:
    stanzas: list[Stanza] = []
    header: Stanza = defaultdict(list)
    stanza = header
    for line in lines_of(path):
        tag, _, value = line.partition(": ")
        if line.startswith("["):
            stanza = defaultdict(list)
            if line.startswith("[Term]"):
                stanzas.append(stanza)
        elif tag not in ("def", "synonym", "xref", "comment"):
            stanza[tag].append(value.strip())
    stanzas = [stanza for stanza in stanzas if stanza["id"] and stanza["name"] and stanza["namespace"]]
    terms = {stanza["id"][0]: stanza for stanza in stanzas if stanza["is_obsolete"] != ["true"]}
    current: dict[str, str] = {}
    for stanza in stanzas:
        successors = stanza["id"] if stanza["id"][0] in terms else stanza["replaced_by"]
        if len(successors) == 1 and successors[0] in terms:
            current |= dict.fromkeys(stanza["id"] + stanza["alt_id"], successors[0])
    release = (
        header["data-version"][0].removeprefix("releases/") if header["data-version"] else retrieved(path)
    )
    return Ontology(release, terms, current)


def go_collections(obo: str | Path, annotations: pd.DataFrame) -> dict[str, Collection]:
    """Each term holds its own genes and those of every term below it."""
    ontology = read_ontology(obo)
    annotated = set(annotations["term"])
    unknown = sorted(annotated - ontology.current.keys())
    if len(unknown) > MOST_UNKNOWN_TERMS * len(annotated):
        raise InputError(
            f"{obo} lacks {len(unknown)} of the {len(annotated)} terms that NCBI's gene2go uses "
            f"({listing(unknown, 3)}). It is cut short, or one is much older. Delete both to fetch them anew."
        )

    @cache
    def with_ancestors(term: str) -> frozenset[str]:
        return frozenset({term}).union(*map(with_ancestors, ontology.parents(term)))

    terms_of_gene: dict[str, set[str]] = defaultdict(set)
    for gene, term in zip(annotations["entrez"].tolist(), annotations["term"].tolist(), strict=True):
        if term in ontology.current:
            terms_of_gene[gene] |= with_ancestors(ontology.current[term])
    genes_of_term: dict[str, list[str]] = defaultdict(list)
    for gene, terms in terms_of_gene.items():
        for term in terms:
            genes_of_term[term].append(gene)

    version = f"GO {ontology.release}; NCBI gene2go {annotations['version'].max()}"
    collections = {}
    for name, branch in GO_BRANCHES.items():
        used = sorted(term for term in genes_of_term if ontology.terms[term]["namespace"] == [branch])
        names = {term: ontology.terms[term]["name"][0] for term in used}
        collections[name] = Collection(
            name, {term: genes_of_term[term] for term in used}, names, version, TERMS_OF_USE
        )
    return collections
