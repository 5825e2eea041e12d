"""The checked config, and what all stages share."""

from contextlib import contextmanager

from diffcoexpress.config import resolve
from diffcoexpress.errors import InputError


@contextmanager
def plain_errors():
    """Stop on a user's fault with its message alone."""
    try:
        yield
    except InputError as error:
        sys.exit(f"Error: {error}")


with plain_errors():
    SETTINGS = resolve(config)

DATASETS = SETTINGS["datasets"]
COMPARISONS = SETTINGS["comparisons"]
ENV = "../envs/analysis.yaml"
DATASET = "results/datasets/{dataset}"
COMPARISON = "results/comparisons/{comparison}"

# Each stage adds functions that give the files it makes of a data set, or of a comparison, by name.
DATASET_TARGETS = []
COMPARISON_TARGETS = []
# And functions without arguments, for the files of the whole run.
RUN_TARGETS = []


wildcard_constraints:
    dataset="[^/]+",
    comparison="[^/]+",


def of_dataset(file):
    """An input function for a file of the comparison's data set."""
    return lambda wildcards: f"results/datasets/{COMPARISONS[wildcards.comparison]['dataset']}/{file}"


def methods_of(comparison):
    return [method for method in ("diffcoex", "coxpress") if COMPARISONS[comparison][method]]


def failed_downloads(need):
    """Those files of a need in `NEEDS` that could not be had. For input functions: it waits for a checkpoint.

    Without `reproduce` there are none, since a failed download then stops the run.
    """
    if SETTINGS["reproduce"] is None or not tried(NEEDS[need]()):
        return set()
    checkpoints.await_downloads.get(need=need)
    return {file for file in NEEDS[need]() if any(Path(note).stat().st_size for note in tried([file]))}


def datasets_run():
    failed = failed_downloads("datasets")
    return [name for name in DATASETS if failed.isdisjoint(files_needed(name, "expression"))]


def comparisons_run():
    datasets = datasets_run()
    return [name for name, settings in COMPARISONS.items() if settings["dataset"] in datasets]


def result_files(wildcards):
    return [
        *(file for name in datasets_run() for files in DATASET_TARGETS for file in files(name)),
        *(file for name in comparisons_run() for files in COMPARISON_TARGETS for file in files(name)),
        *(file for files in RUN_TARGETS for file in files()),
    ]


def wanted_files(wildcards):
    return result_files(wildcards) if SETTINGS["reproduce"] is None else ALL_ARRIVED
