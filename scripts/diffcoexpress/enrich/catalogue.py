"""Which files each entry of `gene_sets` stands for."""

import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from diffcoexpress.download.source import Source, is_url, source_of
from diffcoexpress.enrich.organisms import NCBI_GENE, Organism
from diffcoexpress.errors import InputError, suggestion

GO_BRANCHES = {"go_bp": "biological_process", "go_mf": "molecular_function", "go_cc": "cellular_component"}
ONTOLOGY = source_of(
    "https://purl.obolibrary.org/obo/go/go-basic.obo",
    fallbacks=["https://current.geneontology.org/ontology/go-basic.obo"],
    name="go-basic.obo",
)
GENE2GO = source_of(f"{NCBI_GENE}/gene2go.gz", name="gene2go.gz")
MSIGDB_RELEASE = "2024.1"
LIBRARY = re.compile(r"(?i:(enrichr|msigdb)):\s*([\w.()-]+)(?:@(\d{4}\.\d+))?", re.ASCII)


class Entry(NamedTuple):
    """One collection. `kind` is go, kegg, enrichr, msigdb or gmt, and a file is a path or a download."""

    name: str
    kind: str
    files: tuple[str | Source, ...]
    release: str = ""

    @property
    def by_entrez(self) -> bool:
        return self.kind in ("go", "kegg")


def entries_of(gene_sets: list[str] | None, organism: Organism | None) -> list[Entry]:
    if gene_sets is None:
        gene_sets = [] if organism is None else ["go", "kegg"] if organism.kegg else ["go"]
    texts = (part for text in gene_sets for part in (GO_BRANCHES if text.lower() == "go" else [text]))
    entries = {_entry(text, organism): text for text in texts}
    uses = Counter(entry.name for entry in entries)
    return [entry._replace(name=text) if uses[entry.name] > 1 else entry for entry, text in entries.items()]


def gmt_name(path: str | Path) -> str:
    return re.sub(r"(\.gmt)?(\.gz)?$", "", Path(path).name, flags=re.IGNORECASE)


def _entry(text: str, organism: Organism | None) -> Entry:
    word = text.lower()
    if word in (*GO_BRANCHES, "kegg"):
        if organism is None:
            raise InputError("GO and KEGG need the data set's `organism`, as in `organism: human`.")
        return _kegg(organism) if word == "kegg" else Entry(word, "go", (ONTOLOGY, GENE2GO))
    if library := LIBRARY.fullmatch(text):
        if library[1].lower() == "enrichr":
            return _enrichr(library[2], organism.enrichr if organism else "Enrichr")
        return _msigdb(library[2].lower(), library[3] or MSIGDB_RELEASE)
    if is_url(text):
        return Entry(gmt_name(text.partition("?")[0]), "gmt", (source_of(text),))
    if Path(text).is_file():
        return Entry(gmt_name(text), "gmt", (text,))
    nearby = sorted(str(path) for path in Path(text).parent.glob("*.gmt*"))
    choices = ["go", *GO_BRANCHES, "kegg", "enrichr:LIBRARY", "msigdb:COLLECTION", *nearby]
    raise InputError(
        f"The gene sets {text!r} are no file and no known collection. {suggestion(text, choices)}"
    )


def _kegg(organism: Organism) -> Entry:
    if not organism.kegg:
        raise InputError(
            f"KEGG needs the organism's KEGG code, as in `organism: {{taxon: {organism.taxon}, kegg: CODE}}`."
        )
    queries = (f"{query}/{organism.kegg}" for query in ("list/pathway", "link/pathway", "conv/ncbi-geneid"))
    files = (
        source_of(f"https://rest.kegg.jp/{query}", name=f"kegg.{query.replace('/', '.')}.tsv")
        for query in queries
    )
    return Entry("kegg", "kegg", tuple(files))


# These two are the addresses that gseapy asks. Its own calls have no time limit, check or mirror.
def _enrichr(library: str, site: str) -> Entry:
    url = f"https://maayanlab.cloud/{site}/geneSetLibrary?mode=text&libraryName={library}"
    name = re.sub(r"[()]", "-", f"{site}.{library}.gmt")
    return Entry(library, "enrichr", (source_of(url, name=name),), f"{site} {library}")


def _msigdb(collection: str, release: str) -> Entry:
    # Mouse collections are mh, m1, m2 and so on.
    release += ".Mm" if re.match(r"m(h|\d)", collection) else ".Hs"
    name = f"{collection}.v{release}.symbols.gmt"
    url = f"https://data.broadinstitute.org/gsea-msigdb/msigdb/release/{release}/{name}"
    return Entry(collection, "msigdb", (source_of(url, name=name),), f"MSigDB {release}")
