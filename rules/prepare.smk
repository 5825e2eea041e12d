"""From a user's files to a prepared data set."""

from diffcoexpress.read.sheet import read_sheet

PREPARATION_KEYS = ("values", "normalise", "exclude_samples", "max_genes")

with plain_errors():
    SHEETS = {
        name: read_sheet(dataset["samples"])
        for name, dataset in DATASETS.items()
        if dataset["samples"] and Path(dataset["samples"]).is_file()
    }

DATASET_TARGETS.append(
    lambda name: expand(f"{DATASET}/{{file}}", dataset=name, file=["expression.tsv.gz", "samples.tsv"])
)


rule prepare_dataset:
    input:
        expression=lambda wildcards: DATASETS[wildcards.dataset]["expression"],
        samples=lambda wildcards: DATASETS[wildcards.dataset]["samples"],
    output:
        matrix=f"{DATASET}/matrix.npz",
        samples=f"{DATASET}/samples.tsv",
        dropped=f"{DATASET}/dropped.tsv",
        choices=f"{DATASET}/choices.tsv",
        distributions=f"{DATASET}/distributions.tsv",
        record=f"{DATASET}/preparation.json",
    log:
        "logs/datasets/{dataset}/prepare.log",
    conda:
        ENV
    threads: 1
    resources:
        **by_input(memory_per_mb=20),
    params:
        settings=lambda wildcards: {key: DATASETS[wildcards.dataset][key] for key in PREPARATION_KEYS},
        code=code_of("prepare_dataset.py"),
    script:
        "../scripts/prepare_dataset.py"


rule export_expression:
    input:
        f"{DATASET}/matrix.npz",
    output:
        f"{DATASET}/expression.tsv.gz",
    log:
        "logs/datasets/{dataset}/export.log",
    conda:
        ENV
    threads: 1
    resources:
        **by_input(memory_per_mb=2),
    params:
        code=code_of("export_expression.py"),
    script:
        "../scripts/export_expression.py"


rule annotate_features:
    input:
        matrix=f"{DATASET}/matrix.npz",
        annotation=lambda wildcards: DATASETS[wildcards.dataset]["annotation"] or [],
    output:
        f"{DATASET}/genes.tsv",
    log:
        "logs/datasets/{dataset}/annotate.log",
    conda:
        ENV
    threads: 1
    resources:
        **by_input(memory_per_mb=20),
    params:
        code=code_of("annotate_features.py"),
    script:
        "../scripts/annotate_features.py"
