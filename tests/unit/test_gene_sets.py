"""Reading GMT files, GO, NCBI's tables, KEGG, Enrichr and MSigDB."""

import gzip
import sys

import gseapy
import pandas as pd
import pytest
from gseapy.enrichr import EnrichrAPI

from diffcoexpress.download.fetch import fetch
from diffcoexpress.enrich.catalogue import entries_of
from diffcoexpress.enrich.gmt import read_gmt
from diffcoexpress.enrich.go import go_collections, read_annotations, read_ontology
from diffcoexpress.enrich.kegg import kegg_collection
from diffcoexpress.enrich.load import read_collections
from diffcoexpress.enrich.ncbi import rows_of_taxon
from diffcoexpress.enrich.notebook import enrich
from diffcoexpress.enrich.organisms import organism_of
from diffcoexpress.errors import InputError
from gene_set_hosts import gene2go, gene_info, host_files, obo
from loopback import Mirror

GMT = "one\tthe first\tA\tNA\t007\ntwo\tna\tA\tB\n"
PROCESS = "biological_process"
TERMS = {
    "GO:1": ("root", PROCESS),
    "GO:2": ("middle", PROCESS, "is_a: GO:1 ! root"),
    "GO:3": ("part", PROCESS, "alt_id: GO:33", "is_a: GO:1 ! root", "relationship: part_of GO:2 ! middle"),
    "GO:4": ("regulator", PROCESS, "is_a: GO:1 ! root", "relationship: regulates GO:2 ! middle"),
    "GO:5": ("gone", PROCESS, "is_obsolete: true", "replaced_by: GO:4"),
    "GO:6": ("activity", "molecular_function", "relationship: part_of GO:2 ! middle"),
}


@pytest.fixture
def save(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def save(name, content):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    return save


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.gmt", GMT),
        ("a.GMT.gz", gzip.compress(GMT.encode())),
        ("a.gmt", "\ufeff" + GMT.replace("\n", "\t\t\r\n") + "\t\t\r\n"),
        ("a.gmt", "# a remark\n\n" + GMT.replace("\t", " \t ").rstrip()),
        ("a.gmt", GMT.replace("the first", '"the first"').replace("\tB", '\t"B"')),
        ("a.gmt", GMT.replace("\tA", "\tA,0.5").replace("na", "https://example.org/two")),
        ("a.gmt", GMT + GMT),
    ],
)
def test_a_gmt_file_reads_the_same_however_it_was_saved(save, name, content):
    found = read_gmt(save(name, content))
    assert (found.name, found.names) == ("a", {"one": "the first"})
    assert found.sets == {"one": ["A", "NA", "007"], "two": ["A", "B"]}


def test_a_repeated_term_loses_no_set(save):
    assert read_gmt(save("a.gmt", "t\t\tA\nt\t\tB\n")).sets == {"t": ["A"], "t (line 2)": ["B"]}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (GMT.replace("\t", ","), "line 1.*tabs"),
        (GMT.encode("utf-16"), "not UTF-8"),
        ("", "no gene set"),
        ("one\tA\tB\ntwo\tC\tD\n", "second column"),
    ],
)
def test_a_bad_gmt_file_is_explained(save, content, message):
    with pytest.raises(InputError, match=message):
        enrich(pd.DataFrame({"feature": list("ABCD"), "module": 1}), save("a.gmt", content))


def test_go_annotations_rise_by_is_a_and_part_of_without_nots_or_other_organisms(save):
    rows = [(9, 1, "GO:3", "involved_in"), (9, 2, "GO:33", "-"), (9, 3, "GO:4", "-"), (9, 4, "GO:5", "-")]
    rows += [
        (9, 5, "GO:6", "enables"),
        (9, 6, "GO:2", "NOT involved_in"),
        (9, 7, "GO:2", "NOT"),
        (99, 8, "GO:2", "-"),
    ]
    found = go_collections(save("go.obo", obo(TERMS)), read_annotations(save("g.gz", gene2go(rows)), 9))
    sets = {term: "".join(genes) for term, genes in found["go_bp"].sets.items()}
    assert sets == {"GO:1": "1234", "GO:2": "12", "GO:3": "12", "GO:4": "34"}
    assert (found["go_mf"].sets, found["go_mf"].names) == ({"GO:6": ["5"]}, {"GO:6": "activity"})
    with pytest.raises(InputError, match="cut short"):
        go_collections(save("cut.obo", obo(TERMS)[:200]), read_annotations("g.gz", 9))


def test_an_organisms_rows_are_found_across_blocks_and_in_any_order(save, monkeypatch):
    monkeypatch.setattr("diffcoexpress.enrich.ncbi.BLOCK", 70)
    path = save("info.gz", gene_info(((9, 99, 19)[gene % 3], gene, '"NA') for gene in range(30)))
    assert rows_of_taxon(path, 9, ["GeneID", "Symbol"]).values.tolist() == [
        [str(n), '"NA'] for n in range(0, 30, 3)
    ]
    with pytest.raises(InputError, match="no gene of taxon 1"):
        rows_of_taxon(path, 1, ["GeneID"])


def test_real_files_of_go_ncbi_kegg_and_enrichr_are_read(shared, save):
    formats = shared / "data/formats"
    ontology = read_ontology(formats / "goslim_generic.obo")
    assert ontology.current["GO:0019952"] == "GO:0000003"
    assert set(ontology.parents("GO:0000228")) == {"GO:0005694", "GO:0005634"}
    assert len(rows_of_taxon(formats / "gene_info.excerpt.gz", 33, ["GeneID", "dbXrefs"])) == 24
    with pytest.raises(InputError, match="not in NCBI's layout"):
        read_annotations(formats / "gene2go.old_excerpt.gz", 9606)
    replies = (formats / f"kegg_{query}_pathway_hsa.retyped.txt" for query in ("list", "link"))
    kegg = kegg_collection(*replies, save("conv", "hsa:124\tncbi-geneid:124\n"))
    assert (len(kegg.sets["hsa00010"]), kegg.names["hsa01200"]) == (6, "Carbon metabolism")
    assert len(read_gmt(shared / "data/gene_sets/enrichr.GO_Biological_Process_2021.gmt").sets) == 6036


def test_any_organism_works_by_its_taxon_and_kegg_code(save):
    symbols = {number: f"g{number}" for number in range(1, 11)}
    go = {PROCESS: {"GO:1": ("a", [1, 2, 3]), "GO:2": ("b", [4, 5])}}
    files = host_files(9796, "ecb", "Equus caballus", symbols, go, {"00010": ("c", [1, 2, 9])})
    files["DATA/gene_info.gz"] = files.pop("Equus_caballus.gene_info.gz")
    # For many organisms, KEGG's ids are not Entrez ids.
    files |= {query: reply.replace(b"ecb:", b"ecb:TAG_") for query, reply in files.items() if "ecb" in query}
    modules = pd.DataFrame({"feature": symbols.values(), "module": [1] * 3 + [0] * 7})
    with Mirror(files) as mirror:
        found = enrich(
            modules, ["go_bp", "kegg"], {"taxon": 9796, "kegg": "ecb"}, mirror.settings, min_size=1
        )
    assert dict(found[["term", "genes"]].values) == {"GO:1": "g1;g2;g3", "ecb00010": "g1;g2"}


def test_enrichr_and_msigdb_give_what_gseapy_gives_from_the_same_addresses(save, tmp_path, monkeypatch):
    files = {
        "libraryName=KEGG_2019": b"a\t\tA,1.0\tB,0.5\t\n",
        "symbols.gmt": b"b\thttps://example.org\tA\tC\n",
    }
    with Mirror(files) as mirror:
        fly = organism_of("fly")
        entries = entries_of(["enrichr:KEGG_2019", "msigdb:mh.all@2023.2"], fly)
        ours = list(read_collections(entries, fly, lambda source: fetch(source, mirror.settings)))

        monkeypatch.setattr(sys.modules["gseapy.enrichr"], "DEFAULT_CACHE_PATH", str(tmp_path))
        enrichr = EnrichrAPI("fly")
        enrichr.base_url = enrichr.base_url.replace("https:/", mirror.url)
        monkeypatch.setattr(
            gseapy.Msigdb, "url", gseapy.Msigdb.url.replace("https:/", mirror.url).rstrip("/")
        )
        theirs = [enrichr.download_libraries("KEGG_2019"), gseapy.Msigdb.get_gmt("mh.all", "2023.2.Mm")]
    assert [collection.sets for collection in ours] == theirs
    assert mirror.requests[:2] == mirror.requests[2:]
    assert "MSigDB 2023.2.Mm" in ours[1].version


def test_defaults_follow_the_organism_and_collections_keep_distinct_names(save):
    def names(gene_sets, organism=None):
        return [entry.name for entry in entries_of(gene_sets, organism_of(organism))]

    assert names(None) == names([], "rat") == []
    assert (
        names(None, "Homo sapiens")
        == names(["GO", "go_bp", "KEGG"], 9606)
        == ["go_bp", "go_mf", "go_cc", "kegg"]
    )
    assert names(None, 9796) == ["go_bp", "go_mf", "go_cc"]
    assert names(["kegg", save("kegg.gmt", GMT), save("b.gmt", GMT)], "rat") == ["kegg", "kegg.gmt", "b"]
    for gene_sets, organism, message in [
        (["go"], None, "need the data set's `organism`"),
        (["kegg"], 9796, "KEGG code"),
        (["bb.gmt"], None, "Did you mean 'b.gmt'"),
        (None, "humna", "Did you mean 'human'"),
    ]:
        with pytest.raises(InputError, match=message):
            names(gene_sets, organism)
