"""The enrichment rules, on tables of modules and groups that are put in place by hand."""

import numpy as np
import pandas as pd
import pytest

from diffcoexpress.tables import read_table, write_table
from gene_set_hosts import host_files, tsv
from loopback import Mirror
from running import run_workflow

FOLDER = "results/comparisons/c"
SYMBOLS = {1000 + number: f"Gene{number}" for number in range(100)}
IDS = list(SYMBOLS)
GO = {
    branch: {
        f"GO:{digit}00000{part}": (f"{branch} {part}", IDS[20 * part : 20 * part + 20]) for part in range(5)
    }
    for digit, branch in enumerate(["biological_process", "molecular_function", "cellular_component"])
}
KEGG = {"00010": ("First - and best", IDS[:20]), "00020": ("Second", IDS[20:60])}
RULES = ["download", "extract_go_annotations", "match_gene_sets", "enrich_modules", "rank_gene_sets"]
COLUMNS = (
    "method clustered_in module collection term name term_size module_size observed expected p fdr genes"
)
COLUMNS += " universe terms_tested"


def put(folder, path, **columns):
    (folder / path).parent.mkdir(parents=True, exist_ok=True)
    write_table(pd.DataFrame(columns), folder / path)


def run(folder, dataset, *tables, comparison=None, succeeds=True, **config):
    config["datasets"] = {"d": {"expression": "matrix.tsv", "samples": "samples.tsv"} | dataset}
    config["comparisons"] = {
        "c": {"dataset": "d", "by": "state", "conditions": ["a", "b"]} | (comparison or {})
    }
    targets = [f"{FOLDER}/{table}.tsv" for table in tables]
    return run_workflow(folder, config, "--allowed-rules", *RULES, "--", *targets, succeeds=succeeds)


@pytest.fixture
def folder(tmp_path):
    """Two probes a gene. Module 1 is the first 20 genes, and coXpress's groups are the next twenties."""
    probes = [f"p{number}_at" for number in range(200)]
    genes = np.repeat([symbol.upper() for symbol in SYMBOLS.values()], 2)
    fifth = np.arange(200) // 40
    put(tmp_path, "matrix.tsv", feature=probes)
    put(tmp_path, "samples.tsv", sample=[f"s{number}" for number in range(20)], state=["a", "b"] * 10)
    put(tmp_path, "results/datasets/d/genes.tsv", feature=probes, gene=genes, entrez="")
    put(tmp_path, f"{FOLDER}/diffcoex/modules.tsv", feature=probes, gene=genes, module=(fifth == 0) * 1)
    put(
        tmp_path,
        f"{FOLDER}/diffcoex/connectivity.tsv",
        feature=probes,
        connectivity_change=np.linspace(1, -1, 200),
    )
    put(tmp_path, f"{FOLDER}/coxpress/members.tsv", clustered_in="a", group=fifth, feature=probes)
    put(
        tmp_path,
        f"{FOLDER}/coxpress/groups.tsv",
        clustered_in="a",
        group=[1, 2, 3, 4],
        called_published=[True, False, False, False],
        significant=pd.array([False, True, False, None], dtype="boolean"),
    )
    return tmp_path


def test_an_organism_gets_go_and_kegg_from_the_mirror_once(folder):
    with Mirror(host_files(10116, "rno", "Rattus norvegicus", SYMBOLS, GO, KEGG)) as mirror:
        run(folder, {"organism": "rat"}, "enrichment", "gsea", downloads=mirror.settings)
        again = run(folder, {"organism": "rat"}, "enrichment", "gsea", downloads=mirror.settings)
    assert "Nothing to be done" in again
    assert len(mirror.requests) == 6

    table = read_table(folder / FOLDER / "enrichment.tsv")
    assert list(table) == COLUMNS.split()
    tested = table[["method", "clustered_in", "module"]].drop_duplicates().values.tolist()
    assert tested == [["coxpress", "a", 1], ["coxpress", "a", 2], ["diffcoex", "", 1]]
    module = table[table["method"] == "diffcoex"].set_index("collection")
    assert set(module.index) == {"go_bp", "go_mf", "go_cc", "kegg"}
    assert module.loc["kegg", ["term", "name", "module_size", "observed"]].tolist() == [
        "rno00010", "First - and best", 20, 20,
    ]  # fmt: skip
    assert module.loc[["kegg", "go_bp"], "expected"].tolist() == pytest.approx([20 * 20 / 60, 20 * 20 / 100])
    assert module.loc["go_bp", "fdr"] / module.loc["go_bp", "p"] == pytest.approx(5)

    gsea = read_table(folder / FOLDER / "gsea.tsv").set_index("term")
    assert gsea.loc[["GO:0000000", "GO:0000004"], "es"].tolist() == pytest.approx([1, -1])
    assert set(gsea["evidence"]) == {"exploratory"}
    collections = read_table(folder / "results/datasets/d/collections.tsv").set_index("collection")
    assert "GO 2024-01-17" in collections.loc["go_bp", "version"]
    assert "academic" in collections.loc["kegg", "terms_of_use"]
    assert collections.loc["kegg", ["terms", "universe", "features"]].tolist() == [2, 60, 120]


def test_no_module_and_no_coxpress_give_a_header_and_a_gmt_needs_no_download(folder):
    modules = read_table(folder / FOLDER / "diffcoex/modules.tsv")
    write_table(modules.assign(module=0), folder / FOLDER / "diffcoex/modules.tsv")
    (folder / "my sets.gmt").write_text("\t".join(["set", "", *SYMBOLS.values()]))
    dataset = {"organism": "rat", "gene_sets": ["my sets.gmt"]}
    with Mirror() as mirror:
        run(folder, dataset, "enrichment", comparison={"coxpress": False}, downloads=mirror.settings)
    assert (folder / FOLDER / "enrichment.tsv").read_text().split() == COLUMNS.split()
    assert not mirror.requests


def test_features_that_the_comparison_left_out_are_not_in_its_universe(folder):
    for table in ("modules", "connectivity"):
        path = folder / FOLDER / f"diffcoex/{table}.tsv"
        write_table(read_table(path).drop([0, 1, 2, *range(120, 200)]), path)
    names = list(SYMBOLS.values())
    sets = {"first": names[:30], "second": names[30:70], "gone": names[70:]}
    (folder / "my.gmt").write_bytes(tsv([term, "", *genes] for term, genes in sets.items()))
    run(folder, {"gene_sets": ["my.gmt"]}, "enrichment", "gsea", comparison={"coxpress": False})
    [row] = read_table(folder / FOLDER / "enrichment.tsv").itertuples()
    assert (row.universe, row.terms_tested, row.term_size, row.module_size) == (59, 2, 29, 19)
    assert row.genes.split(";") == sorted(f"GENE{number}" for number in range(1, 20))
    assert read_table(folder / FOLDER / "gsea.tsv").set_index("term")["term_size"].to_dict() == {
        "first": 29,
        "second": 30,
    }


def test_without_gene_sets_the_table_is_a_header(folder):
    run(folder, {}, "enrichment")
    assert (folder / FOLDER / "enrichment.tsv").read_text().split() == COLUMNS.split()


def test_a_misspelt_collection_stops_before_any_job(folder):
    said = run(folder, {"gene_sets": ["keg"]}, "enrichment", succeeds=False)
    assert "Did you mean 'kegg'?" in said
    assert "Traceback" not in said
