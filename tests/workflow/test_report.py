"""Reports of awkward studies, made by the workflow and opened in a browser."""

import hashlib
import shutil
import zipfile
from xml.etree import ElementTree

import networkx as nx
import openpyxl
import pytest

from awkward_study import CONDITIONS, GENES, MARKUP, SAMPLE, write_awkward
from browser import chromium, opened
from diffcoexpress.figures.captions import CAPTIONS
from diffcoexpress.tables import read_table
from running import run_workflow

DIFFCOEX = {"rediscoveries": 19, "permutations": 20, "resamples": 0}
COXPRESS = {"rediscoveries": 19, "random_groups": 200, "bootstraps": 0}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    dataset = write_awkward(folder, conditions=6)
    two = {"dataset": "study", "by": "state", "conditions": CONDITIONS[:2]}
    untested = {"rediscoveries": 0, "permutations": 0, "resamples": 0, "refine": False}
    medoids = untested | {"clustering": "pam", "medoids": 2, "correlation": "bicor"}
    comparisons = {
        "one": two | {"diffcoex": DIFFCOEX, "coxpress": COXPRESS},
        "none": two
        | {
            "dataset": "bare",
            "conditions": ["e", "f"],
            "diffcoex": DIFFCOEX | {"min_size": 81},
            "coxpress": False,
        },
        "six": two | {"dataset": "bare", "conditions": CONDITIONS, "diffcoex": medoids, "coxpress": False},
    }
    config = {
        "seed": 7,
        "datasets": {"study": dataset, "bare": dataset | {"gene_sets": [], "max_genes": 80}},
        "comparisons": comparisons,
        "enrichment": {"gsea": False},
    }
    run_workflow(folder, config, "--set-scatter", "rediscoveries=1")
    run_workflow(folder, config, "--set-scatter", "rediscoveries=1", "--report", "all.zip")
    return folder


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


def of(folder, comparison, file):
    return folder / "results/comparisons" / comparison / file


def column(page, table, number):
    return page.locator(f"{table} tbody td:nth-child({number})").all_inner_texts()


def assert_whole(page):
    page.wait_for_function("() => [...document.images].every(image => image.complete && image.naturalWidth)")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert page.locator("main u, main s, main i:not(.swatch), img:not([data-item])").count() == 0


def test_a_mailed_report_answers_first_and_shows_names_as_text(folder, browser, tmp_path):
    shutil.copy(of(folder, "one", "report.html"), tmp_path)
    with opened(browser, tmp_path / "report.html") as page:
        answer = page.inner_text("#answer")
        assert "1 DiffCoEx module and 1 coXpress group changed significantly" in answer
        assert f"more tightly coexpressed in {CONDITIONS[0]}" in answer
        assert "<s>term</s>" in answer
        assert "optimistic" in page.inner_text("#answer aside")
        assert column(page, "#genes", 1)[: len(GENES)] == GENES
        assert column(page, "#samples", 1)[0] == SAMPLE
        assert_whole(page)


def test_search_sort_and_navigation(folder, browser):
    with opened(browser, of(folder, "one", "report.html")) as page:
        distances = read_table(of(folder, "one", "samples.tsv"))["distance"]
        page.click("#samples th:has-text('Distance')")
        page.wait_for_selector("#samples th[aria-sort=ascending]")
        assert column(page, "#samples", 3) == [f"{value:.3f}" for value in sorted(distances)[:10]]

        page.fill("#search input", "no such gene")
        assert "No analysed gene" in page.inner_text("#hits")
        page.fill("#search input", MARKUP.upper())
        page.press("#search input", "Enter")
        assert MARKUP in page.inner_text("#members tr.selected")
        assert page.inner_text("#view h1").startswith("Module 1")
        assert page.locator("#view img").count() == 4
        assert_whole(page)

        page.click("a[rel=next]")
        page.wait_for_selector("#view h1:has-text('Group')")
        assert page.inner_text("#view h1").endswith(CONDITIONS[0])
        assert_whole(page)
        page.go_back()
        page.wait_for_selector("#view h1:has-text('Module 1')")
        page.click("text=All modules and groups")
        page.click("#groups tbody a")
        page.wait_for_selector("#view h1:has-text('Group')")


def test_nothing_found_says_what_could_have_been(folder, browser):
    assert read_table(of(folder, "none", "diffcoex/summary.tsv")).empty
    detectable = read_table(of(folder, "none", "diffcoex/sensitivity.tsv"))["within_r"][0]
    with opened(browser, of(folder, "none", "report.html"), width=375) as page:
        assert "No DiffCoEx module changed significantly" in page.inner_text("#answer")
        assert f"{detectable:.2f} with 25 features" in page.inner_text("#answer")
        assert "max_genes: 80 left out the 4 least variable" in page.inner_text("#checks")
        page.fill("#search input", read_table(folder / "results/datasets/bare/dropped.tsv")["feature"][0])
        assert "left out: max_genes" in page.inner_text("#hits")
        assert_whole(page)


def test_six_conditions_on_a_phone(folder, browser):
    with opened(browser, of(folder, "six", "report.html"), width=375) as page:
        assert "The calibrated test was not run" in page.inner_text(".headline")
        assert page.locator("img[alt='Correlation heat map']").count() == 5
        assert page.locator("img[alt=Dendrogram]").count() == 0
        assert_whole(page)
        page.click("#modules tbody a")
        page.wait_for_selector("#members tbody tr")
        assert f"Mean r in {CONDITIONS[3]}" in page.inner_text("#members thead")
        assert_whole(page)


def test_the_methods_paragraph_follows_the_settings(folder, browser):
    with opened(browser, of(folder, "one", "report.html")) as page:
        one = page.inner_text("#methods")
    with opened(browser, of(folder, "six", "report.html")) as page:
        six = page.inner_text("#methods")
    for words in ("Spearman", "19 permutations", "Watson", "refined", "hypergeometric", "dynamic hybrid"):
        assert words in one and words not in six
    for words in ("biweight", "2 medoids", "No test that accounts for the search"):
        assert words in six and words not in one
    assert "seed 7" in one
    for file in ("matrix.tsv", "samples.tsv", "genes.tsv"):
        assert hashlib.sha256((folder / file).read_bytes()).hexdigest() in one


def test_the_index_leads_to_each_report(folder, browser):
    with opened(browser, folder / "results/index.html", width=375) as page:
        assert "No DiffCoEx module changed significantly" in page.inner_text("main")
        links = page.eval_on_selector_all("a", "links => links.map(link => link.getAttribute('href'))")
        assert_whole(page)
    assert len(links) == 6
    assert all((folder / "results" / link).is_file() for link in links)


def test_every_kind_of_figure_comes_in_both_formats_and_keeps_its_names(folder):
    pictures = list(of(folder, "one", "figures").glob("*/*.png"))
    assert {file.stem.split(".")[1] for file in pictures} == set(CAPTIONS)
    texts = {
        text for file in pictures for text in ElementTree.parse(file.with_suffix(".svg")).getroot().itertext()
    }
    assert {r"$\frac$", "遺伝子1", CONDITIONS[0], CONDITIONS[1]} <= texts
    for log in (folder / "logs/comparisons").glob("*/draw_figures/*.log"):
        assert log.read_text() == ""  # a letter without a glyph would be warned of here


def test_exports(folder):
    book = openpyxl.load_workbook(of(folder, "one", "exports/results.xlsx"))
    every, own = book["Genes"]["A"][1:], book["Module 1 steelblue"]["B"][1:]
    assert [cell.value for cell in every[: len(GENES)]] == GENES
    assert all(cell.data_type == "s" and cell.number_format == "@" for cell in every + own)

    modules = read_table(of(folder, "one", "diffcoex/modules.tsv"))
    name, _, *genes = of(folder, "one", "exports/modules.gmt").read_text("utf-8").rstrip("\n").split("\t")
    assert (name, set(genes)) == ("module-1", set(modules["gene"][modules["module"] == 1]))
    assert {cell.value for cell in own} == set(genes)

    network = nx.read_graphml(of(folder, "one", "exports/networks/module-1.graphml"))
    pairs = read_table(of(folder, "one", "diffcoex/pairs.tsv"))
    assert network.number_of_edges() == len(pairs)
    for pair in pairs.itertuples():
        assert network.edges[pair.feature_a, pair.feature_b]["change"] == pytest.approx(pair.r_a - pair.r_b)
        assert network.nodes[pair.feature_a]["name"] == pair.gene_a


def test_snakemakes_own_report_has_the_captions(folder):
    with zipfile.ZipFile(folder / "all.zip") as archive:
        names = archive.namelist()
        page = archive.read(min((name for name in names if name.endswith("report.html")), key=len)).decode()
    assert any(name.endswith("module-1.profiles.png") for name in names)
    assert "Boxes mark the modules" in page
    assert "Outlying samples lie" in page
