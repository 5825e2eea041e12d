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


wildcard_constraints:
    dataset="[^/]+",
    comparison="[^/]+",


def of_dataset(file):
    """An input function for a file of the comparison's data set."""
    return lambda wildcards: f"results/datasets/{COMPARISONS[wildcards.comparison]['dataset']}/{file}"


def methods_of(comparison):
    return [method for method in ("diffcoex", "coxpress") if COMPARISONS[comparison][method]]


def wanted_files(wildcards):
    return [
        *(file for name in DATASETS for files in DATASET_TARGETS for file in files(name)),
        *(file for name in COMPARISONS for files in COMPARISON_TARGETS for file in files(name)),
    ]
