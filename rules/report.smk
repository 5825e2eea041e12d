"""Each comparison's figures, report and exports, and the index of them all."""

from types import SimpleNamespace

from snakemake import __version__ as SNAKEMAKE_VERSION

from diffcoexpress.figures.captions import CAPTIONS

TEMPLATES = "scripts/diffcoexpress/report/templates"
PAGE_FILES = [f"{TEMPLATES}/{file}" for file in ("base.html", "style.css")]
REPORT_FILES = [
    f"{TEMPLATES}/{file}"
    for file in "answer.html methods.html parts.html report.html report.js shell.html view.html".split()
]
# The tables of each part of the figures. Tables of the data set start with `dataset/`.
DRAWN_TABLES = {
    "data": "samples components dataset/distributions dataset/samples",
    "diffcoex": "enrichment "
    + " ".join(
        f"diffcoex/{t}" for t in "modules summary tests contrasts drivers pairs null tree choices".split()
    ),
    "coxpress": "enrichment "
    + " ".join(f"coxpress/{t}" for t in "members groups pairs group_pairs null random_t".split()),
}
HAS_SCORECARD = SETTINGS["reproduce"] is not None


report: "captions/workflow.rst"


def result_tables(wildcards, names):
    """Input files under the names by which report/results.py asks for them."""
    folder = COMPARISON.format(comparison=wildcards.comparison)
    return {"study": STUDY.format(comparison=wildcards.comparison)} | {
        name.replace("/", "_"): (
            of_dataset(f"{name.removeprefix('dataset/')}.tsv")(wildcards)
            if name.startswith("dataset/")
            else f"{folder}/{name}.tsv"
        )
        for name in names.split()
    }


def drawing_settings(wildcards):
    if wildcards.part == "data":
        return {key: COMPARISONS[wildcards.comparison][key] for key in ("by", "adjust_for")}
    keys = ["correlation", "drop_outliers", "permutations" if wildcards.part == "diffcoex" else "preset"]
    return method_settings(wildcards.part, keys)(wildcards) | (
        SETTINGS["report"] if wildcards.part == "coxpress" else {}
    )


def report_inputs(wildcards):
    name, settings = wildcards.comparison, COMPARISONS[wildcards.comparison]
    methods = methods_of(name)
    names = ["samples dropped enrichment dataset/genes dataset/dropped dataset/choices"]
    names += [DRAWN_TABLES[method] for method in methods]
    names += ["diffcoex/sensitivity"] if settings["diffcoex"] else []
    names += ["overlap"] if len(methods) == 2 else []
    names += ["set_tests"] if settings["test_sets"] else []
    names += ["gsea"] if has_gsea(name) else []
    sets = [local_file(settings["test_sets"]["gmt"])] if settings["test_sets"] else []
    files = {
        "comparison_choices": f"{COMPARISON.format(comparison=name)}/choices.tsv",
        "genes_choices": of_dataset("genes.choices.tsv")(wildcards),
        "sources": annotation_files(SimpleNamespace(dataset=settings["dataset"])) + sets,
        "figures": expand(f"{COMPARISON}/figures/{{part}}", comparison=name, part=["data", *methods]),
    }
    if has_gene_sets(name):
        files["collections"] = of_dataset("collections.tsv")(wildcards)
    return result_tables(wildcards, " ".join(names)) | files


COMPARISON_TARGETS.append(lambda name: expand(f"{COMPARISON}/report.html", comparison=name))
RUN_TARGETS.append(lambda: ["results/index.html"] if COMPARISONS or HAS_SCORECARD else [])


rule draw_figures:
    input:
        unpack(lambda wildcards: result_tables(wildcards, DRAWN_TABLES[wildcards.part])),
    output:
        report(
            directory(f"{COMPARISON}/figures/{{part,data|diffcoex|coxpress}}"),
            patterns=["{subject}.{kind}.png"],
            caption="captions/figure.rst",
            category="{comparison}",
            subcategory="Figures: {part}",
            labels=lambda wildcards: {"Figure": CAPTIONS[wildcards.kind][0], "Of": wildcards.subject},
        ),
    log:
        "logs/comparisons/{comparison}/draw_figures/{part}.log",
    conda:
        ENV
    threads: 1
    resources:
        **by_input(memory_mb=800, minutes=10),
    params:
        settings=drawing_settings,
        captions=CAPTIONS,
        seed=SETTINGS["seed"],
        code=code_of("draw_figures.py"),
    script:
        "../scripts/draw_figures.py"


rule write_report:
    input:
        unpack(report_inputs),
        record=RECORD,
    output:
        page=report(
            f"{COMPARISON}/report.html",
            caption="captions/report.rst",
            category="{comparison}",
            subcategory="Report",
            labels={"File": "Report"},
        ),
        workbook=report(
            f"{COMPARISON}/exports/results.xlsx",
            caption="captions/workbook.rst",
            category="{comparison}",
            subcategory="Report",
            labels={"File": "Workbook"},
        ),
        modules=f"{COMPARISON}/exports/modules.gmt",
        groups=f"{COMPARISON}/exports/groups.gmt",
        networks=directory(f"{COMPARISON}/exports/networks"),
        headline=f"{COMPARISON}/work/headline.txt",
    log:
        "logs/comparisons/{comparison}/report.log",
    conda:
        ENV
    threads: 1
    resources:
        **by_input(memory_mb=800, minutes=10),
    params:
        settings=lambda wildcards: COMPARISONS[wildcards.comparison],
        run=lambda wildcards: {
            "max_genes": DATASETS[COMPARISONS[wildcards.comparison]["dataset"]]["max_genes"],
            "enrichment": ENRICHMENT,
            "seed": SETTINGS["seed"],
            "versions": {"Snakemake": SNAKEMAKE_VERSION},
        },
        code=code_of("write_report.py", *PAGE_FILES, *REPORT_FILES),
    script:
        "../scripts/write_report.py"


rule write_index:
    input:
        headlines=lambda wildcards: expand(f"{COMPARISON}/work/headline.txt", comparison=comparisons_run()),
        scorecard="results/reproduction.tsv" if HAS_SCORECARD else [],
        figures=["results/simulation/recovery.png"] if HAS_SCORECARD else [],
    output:
        "results/index.html",
        ["results/reproduction.html"] if HAS_SCORECARD else [],
    log:
        "logs/index.log",
    localrule: True
    conda:
        ENV
    threads: 1
    resources:
        **by_input(),
    params:
        comparisons={
            name: {key: settings[key] for key in ("dataset", "conditions")}
            for name, settings in COMPARISONS.items()
        },
        code=code_of("write_index.py", *PAGE_FILES, f"{TEMPLATES}/index.html", f"{TEMPLATES}/scorecard.html"),
    script:
        "../scripts/write_index.py"
