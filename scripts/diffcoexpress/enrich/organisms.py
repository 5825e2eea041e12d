"""What NCBI, KEGG and Enrichr call an organism."""

from typing import Any, NamedTuple

from diffcoexpress.download.source import NCBI_FILES, Source, source_of
from diffcoexpress.errors import InputError, suggestion

NCBI_GENE = f"{NCBI_FILES}/gene/DATA"


class Organism(NamedTuple):
    name: str
    taxon: int
    kegg: str | None = None
    latin: str = ""
    ncbi_group: str = ""
    enrichr: str = "Enrichr"

    @property
    def gene_info(self) -> Source:
        """NCBI's table of genes. Only model organisms have a small one of their own."""
        if not self.ncbi_group:
            return source_of(f"{NCBI_GENE}/gene_info.gz", name="gene_info.gz")
        name = f"{self.latin.replace(' ', '_')}.gene_info.gz"
        return source_of(f"{NCBI_GENE}/GENE_INFO/{self.ncbi_group}/{name}", name=name)


ORGANISMS = (
    Organism("human", 9606, "hsa", "Homo sapiens", "Mammalia"),
    Organism("mouse", 10090, "mmu", "Mus musculus", "Mammalia"),
    Organism("rat", 10116, "rno", "Rattus norvegicus", "Mammalia"),
    Organism("pig", 9823, "ssc", "Sus scrofa", "Mammalia"),
    Organism("cow", 9913, "bta", "Bos taurus", "Mammalia"),
    Organism("chicken", 9031, "gga", "Gallus gallus", "Non-mammalian_vertebrates"),
    Organism("zebrafish", 7955, "dre", "Danio rerio", "Non-mammalian_vertebrates", "FishEnrichr"),
    Organism("fly", 7227, "dme", "Drosophila melanogaster", "Invertebrates", "FlyEnrichr"),
    Organism("worm", 6239, "cel", "Caenorhabditis elegans", "Invertebrates", "WormEnrichr"),
    # NCBI files yeast's genes under the strain S288C, not under the species (4932).
    Organism("yeast", 559292, "sce", "Saccharomyces cerevisiae", "Fungi", "YeastEnrichr"),
    Organism("arabidopsis", 3702, "ath", "Arabidopsis thaliana", "Plants"),
)
BY_NAME = {
    str(name).casefold(): organism
    for organism in ORGANISMS
    for name in (organism.name, organism.latin, organism.taxon, organism.kegg)
}
BY_NAME["4932"] = BY_NAME["yeast"]


def known_organism(name: object) -> Organism | None:
    return BY_NAME.get(str(name).strip().replace("_", " ").casefold())


def organism_of(setting: str | int | dict[str, Any] | None) -> Organism | None:
    """From a data set's `organism`: a name, an NCBI taxon, or a taxon with its KEGG code."""
    if setting is None:
        return None
    if isinstance(setting, dict):
        organism = known_organism(setting["taxon"]) or Organism(f"taxon {setting['taxon']}", setting["taxon"])
        return organism._replace(kegg=setting.get("kegg") or organism.kegg)
    if str(setting).isdecimal():
        return organism_of({"taxon": int(setting)})
    if known := known_organism(setting):
        return known
    names = [organism.name for organism in ORGANISMS]
    latin = [organism.latin for organism in ORGANISMS if str(setting).startswith(organism.latin.split()[0])]
    raise InputError(
        f"The organism {setting!r} is not known by name. {suggestion(setting, names + latin)} For any other, "
        "give its NCBI taxon and its KEGG code, as in `organism: {taxon: 9796, kegg: ecb}`."
    )
