"""From a data set to the study that both methods take, and the tables that belong to neither method."""

from diffcoexpress.costs import all_pairs, linear, whole_comparison
from diffcoexpress.design.feasibility import design_warnings, rediscovery_warnings
from diffcoexpress.design.selection import design_settings, select
from diffcoexpress.read.sources import check_exists, entries as file_entries

STUDY = f"{COMPARISON}/work/study.npz"
GENES = of_dataset("genes.tsv")
RECORD = of_dataset("preparation.json")
# Beyond this, threads wait on memory and on each other.
MOST_THREADS = 8


scattergather:
    rediscoveries=8,


REDISCOVERY_JOBS = len(gather.rediscoveries("{scatteritem}"))
# Enough that the scattered jobs together fill a large machine.
REDISCOVERY_THREADS = min(MOST_THREADS, max(1, (workflow.resource_settings.cores or 1) // REDISCOVERY_JOBS))


def warnings_of(name):
    """Check a comparison against its sample sheet, where that is at hand before any job."""
    settings = COMPARISONS[name]
    if settings["dataset"] not in SHEETS:
        return rediscovery_warnings(settings)
    selection = select(SHEETS[settings["dataset"]], settings, name)
    return rediscovery_warnings(settings) + design_warnings(selection)


def method_settings(method, keys):
    """A parameter function for only those settings that a rule uses."""

    def chosen(wildcards):
        settings = COMPARISONS[wildcards.comparison][method]
        if not settings:
            sys.exit(f"Error: `{method}` is switched off in comparison {wildcards.comparison!r}.")
        return {key: settings[key] for key in keys}

    return chosen


def rediscoveries_of(method):
    """An input function for the scattered parts of a method's calibrated test."""

    def parts(wildcards):
        if not method_settings(method, ["rediscoveries"])(wildcards)["rediscoveries"]:
            return []
        folder = COMPARISON.format(**wildcards)
        return gather.rediscoveries(f"{folder}/work/{method}_rediscoveries/{{scatteritem}}.npy")

    return parts


def comparison_files(name):
    files = ["samples.tsv"]
    files += ["overlap.tsv"] if len(methods_of(name)) == 2 else []
    files += ["set_tests.tsv"] if COMPARISONS[name]["test_sets"] else []
    return expand(f"{COMPARISON}/{{file}}", comparison=name, file=files)


with plain_errors():
    for name, settings in COMPARISONS.items():
        if settings["test_sets"] and workflow.modifier.is_main_snakefile():
            for entry in file_entries(settings["test_sets"]["gmt"]):
                check_exists(entry, f"comparisons.{name}.test_sets.gmt")
        for warning in warnings_of(name) if workflow.is_main_process else ():
            logger.warning(f"Warning: comparison {name!r}: {warning}")

COMPARISON_TARGETS.append(comparison_files)


rule split_conditions:
    input:
        matrix=of_dataset("matrix.npz"),
        samples=of_dataset("samples.tsv"),
        record=RECORD,
    output:
        STUDY,
    log:
        "logs/comparisons/{comparison}/split.log",
    conda:
        ENV
    threads: 1
    resources:
        **by_shape(lambda shape, settings: linear(shape)),
        # As resources, unlike parameters, these rerun nothing when a later step's setting changes.
        whole_mb=lambda wildcards, input: round(
            whole_comparison(shape_of(input), COMPARISONS[wildcards.comparison]).memory_mb
        ),
        whole_core_seconds=lambda wildcards, input: round(
            whole_comparison(shape_of(input), COMPARISONS[wildcards.comparison]).core_seconds
        ),
    params:
        settings=lambda wildcards: design_settings(COMPARISONS[wildcards.comparison]),
        code=code_of("split_conditions.py", "config/schemas/samples.schema.yaml"),
    script:
        "../scripts/split_conditions.py"


rule describe_samples:
    input:
        study=STUDY,
    output:
        samples=f"{COMPARISON}/samples.tsv",
        components=f"{COMPARISON}/components.tsv",
        dropped=f"{COMPARISON}/dropped.tsv",
        choices=f"{COMPARISON}/choices.tsv",
    log:
        "logs/comparisons/{comparison}/describe_samples.log",
    localrule: True
    conda:
        ENV
    threads: 1
    resources:
        **by_input(memory_per_mb=4),
    params:
        code=code_of("describe_samples.py"),
    script:
        "../scripts/describe_samples.py"


rule overlap_methods:
    input:
        modules=f"{COMPARISON}/diffcoex/modules.tsv",
        summary=f"{COMPARISON}/diffcoex/summary.tsv",
        members=f"{COMPARISON}/coxpress/members.tsv",
        groups=f"{COMPARISON}/coxpress/groups.tsv",
    output:
        f"{COMPARISON}/overlap.tsv",
    log:
        "logs/comparisons/{comparison}/overlap.log",
    localrule: True
    conda:
        ENV
    threads: 1
    resources:
        **by_input(),
    params:
        code=code_of("overlap_methods.py"),
    script:
        "../scripts/overlap_methods.py"


# Local, since only the data's ids tell whether the sets need NCBI's table of genes.
rule match_named_sets:
    input:
        genes=GENES,
        gmt=lambda wildcards: local_file(method_settings("test_sets", ["gmt"])(wildcards)["gmt"]),
    output:
        f"{COMPARISON}/work/named_sets.npz",
    log:
        "logs/comparisons/{comparison}/match_named_sets.log",
    localrule: True
    conda:
        ENV
    threads: 1
    resources:
        **by_input(memory_mb=1000, memory_per_mb=0),
    params:
        organism=lambda wildcards: DATASETS[COMPARISONS[wildcards.comparison]["dataset"]]["organism"],
        network=NETWORK,
        code=code_of("match_named_sets.py"),
    script:
        "../scripts/match_named_sets.py"


rule test_named_sets:
    input:
        study=STUDY,
        record=RECORD,
        sets=f"{COMPARISON}/work/named_sets.npz",
    output:
        f"{COMPARISON}/set_tests.tsv",
    log:
        "logs/comparisons/{comparison}/set_tests.log",
    conda:
        ENV
    threads: 1
    resources:
        **by_shape(lambda shape, settings: all_pairs(shape).times(settings["test_sets"]["permutations"])),
    params:
        settings=method_settings("test_sets", ["correlation", "drop_outliers", "permutations"]),
        seed=SETTINGS["seed"],
        code=code_of("test_named_sets.py"),
    script:
        "../scripts/test_named_sets.py"
