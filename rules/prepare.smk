"""From a user's files to a prepared data set."""

from diffcoexpress.read.series import is_sequencing
from diffcoexpress.read.sheet import read_sheet
from diffcoexpress.read.soft import geo_format
from diffcoexpress.read.sources import check_exists, entries_of, inline_groups

PREPARATION_KEYS = (
    "platform", "values", "normalise", "filter", "floor", "ceiling", "control_probes", "exclude_samples", "max_genes",
)  # fmt: skip
SERIES = "resources/series/{dataset}"


def source_files(name, key):
    """The local or downloaded files under a data set's key. A series or platform is fetched by its own job."""
    return [local_file(entry.place) for entry in ENTRIES[name][key] if not entry.is_accession]


def is_local(entry):
    return isinstance(entry.place, str) and Path(entry.place).is_file()


def needs_geo(name):
    """Whether the source is a series' accession, or a file of one that may need NCBI's counts."""
    first, *others = ENTRIES[name]["expression"]
    is_series = not others and is_local(first) and geo_format(first.place) in ("family", "matrix")
    return first.is_accession or (is_series and is_sequencing(first.place))


def checked_sheet(name):
    """The sheet, if it is at hand and is all that describes the samples."""
    sheets = [entry for entry in ENTRIES[name]["samples"] if is_local(entry) and not geo_format(entry.place)]
    sheet = read_sheet(sheets[0].place, sheets[0].part) if sheets else None
    are_plain_tables = all(
        is_local(entry)
        and not (entry.label or entry.place.lower().endswith(".h5ad") or geo_format(entry.place))
        for entry in ENTRIES[name]["expression"]
    )
    return sheet if are_plain_tables else None


with plain_errors():
    ENTRIES = {name: entries_of(name, dataset) for name, dataset in DATASETS.items()}
    for name, keys in ENTRIES.items():
        for key, entries in keys.items():
            source_files(name, key)
            # A workflow that uses this one as a module may have rules that make these files.
            for entry in entries if workflow.modifier.is_main_snakefile() else ():
                check_exists(entry, f"datasets.{name}.{key}")
    FROM_GEO = {name for name in DATASETS if needs_geo(name)}
    SHEETS = {name: sheet for name in DATASETS if (sheet := checked_sheet(name))}

DATASET_TARGETS.append(
    lambda name: expand(f"{DATASET}/{{file}}", dataset=name, file=["expression.tsv.gz", "samples.tsv"])
)


def expression_files(wildcards):
    if wildcards.dataset in FROM_GEO:
        return [f"{SERIES}/series".format(dataset=wildcards.dataset)]
    return source_files(wildcards.dataset, "expression")


def count_files(wildcards):
    return [f"{SERIES}/counts".format(dataset=wildcards.dataset)] if wildcards.dataset in FROM_GEO else []


def annotation_files(wildcards):
    name = wildcards.dataset
    return [] if failed_downloads(f"{name}.annotation") else source_files(name, "annotation")


def accession_under(key):
    return lambda wildcards: next(
        (entry.place for entry in ENTRIES[wildcards.dataset][key] if entry.is_accession), None
    )


def options_under(key):
    return lambda wildcards: [(entry.part, entry.label) for entry in ENTRIES[wildcards.dataset][key]]


def memory_to_prepare(wildcards, input, attempt):
    """A value takes 24 bytes at the peak, and as few as three in a text file, or one when compressed."""
    is_text = all(path.lower().endswith((".tsv", ".csv", ".txt", ".gct")) for path in input.expression)
    return by_input(memory_per_mb=10 if is_text else 30)["mem_mb"](wildcards, input, attempt)


rule fetch_series:
    input:
        lambda wildcards: source_files(wildcards.dataset, "expression"),
    output:
        series=f"{SERIES}/series",
        counts=f"{SERIES}/counts",
    log:
        "logs/datasets/{dataset}/fetch.log",
    localrule: True
    conda:
        ENV
    threads: 1
    resources:
        **by_input(memory_mb=300, memory_per_mb=0, minutes=120),
    params:
        accession=accession_under("expression"),
        platform=lambda wildcards: DATASETS[wildcards.dataset]["platform"],
        network=NETWORK,
        code=code_of("fetch_series.py"),
    script:
        "../scripts/fetch_series.py"


rule prepare_dataset:
    input:
        expression=expression_files,
        counts=count_files,
        samples=lambda wildcards: source_files(wildcards.dataset, "samples"),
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
        mem_mb=memory_to_prepare,
        runtime=by_input()["runtime"],
    params:
        expression=options_under("expression"),
        samples=options_under("samples"),
        groups=lambda wildcards: inline_groups(DATASETS[wildcards.dataset]["samples"]),
        confirm_by=lambda wildcards: DATASETS[wildcards.dataset]["confirm_groups_by"],
        settings=lambda wildcards: {key: DATASETS[wildcards.dataset][key] for key in PREPARATION_KEYS},
        code=code_of("prepare_dataset.py", "config/schemas/samples.schema.yaml"),
    script:
        "../scripts/prepare_dataset.py"


rule export_expression:
    input:
        f"{DATASET}/matrix.npz",
    output:
        f"{DATASET}/expression.tsv.gz",
    log:
        "logs/datasets/{dataset}/export.log",
    localrule: True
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
        record=f"{DATASET}/preparation.json",
        expression=expression_files,
        counts=count_files,
        annotation=annotation_files,
    output:
        genes=f"{DATASET}/genes.tsv",
        choices=f"{DATASET}/genes.choices.tsv",
    log:
        "logs/datasets/{dataset}/annotate.log",
    localrule: True
    conda:
        ENV
    threads: 1
    resources:
        **by_input(memory_mb=500, memory_per_mb=0, minutes=60),
    params:
        accession=accession_under("annotation"),
        annotation=options_under("annotation"),
        network=NETWORK,
        code=code_of("annotate_features.py"),
    script:
        "../scripts/annotate_features.py"
