"""Score a run against the two papers, and go on without the downloads that fail."""

from functools import partial

REPRODUCE = SETTINGS["reproduce"]
SCORECARD = "results/reproduction.tsv"
SIMULATION = "results/simulation/recovery"
ARRIVALS = "resources/arrivals"
ALL_ARRIVED = f"{ARRIVALS}/complete"
# What the claims read of a comparison, by method.
SCORED_TABLES = {
    "diffcoex": ["diffcoex/modules.tsv", "diffcoex/summary.tsv", "diffcoex/tests.tsv"],
    "coxpress": ["coxpress/groups.tsv", "coxpress/pairs.tsv", "coxpress/group_pairs.tsv"],
}


def files_needed(dataset, *needs):
    """A data set's own files, for its `expression`, its `annotation` or its `gene_sets`."""
    files = {
        "expression": lambda: source_files(dataset, "expression") + source_files(dataset, "samples"),
        "annotation": lambda: source_files(dataset, "annotation"),
        "gene_sets": lambda: gene_set_files(dataset),
    }
    return [file for need in needs for file in files[need]()]


# Each is awaited on its own, so that a table waits for no download that it can do without.
NEEDS = {"datasets": lambda: [file for name in DATASETS for file in files_needed(name, "expression")]}
for name in DATASETS:
    NEEDS[f"{name}.annotation"] = partial(files_needed, name, "annotation")
    NEEDS[f"{name}.gene_sets"] = partial(files_needed, name, "annotation", "gene_sets")

if REPRODUCE is not None:
    RUN_TARGETS.append(lambda: [SCORECARD, f"{SIMULATION}.png"])


def reproduce_setting(key):
    def setting(wildcards):
        if REPRODUCE is None:
            sys.exit("Error: the config has no `reproduce` section. Use --configfile config/papers.yaml.")
        return REPRODUCE[key]

    return setting


def tried_files(wildcards):
    """The outcome of each download that this run wants."""
    compared = (COMPARISONS[name]["dataset"] for name in comparisons_run())
    files = NEEDS["datasets"]() + [file for name in compared for file in NEEDS[f"{name}.gene_sets"]()]
    return tried(dict.fromkeys(files))


def scored_files(name):
    tables = ["samples.tsv", "enrichment.tsv"]
    tables += [table for method in methods_of(name) for table in SCORED_TABLES[method]]
    files = {table: f"{COMPARISON}/{table}".format(comparison=name) for table in tables}
    for file in ("preparation.json", "gene_sets.npz"):
        files[file] = f"{DATASET}/{file}".format(dataset=COMPARISONS[name]["dataset"])
    return files


def scored_runs(wildcards):
    return {
        name: {
            "settings": settings,
            "files": scored_files(name),
            "sources": {
                need: files_needed(settings["dataset"], need)
                for need in ("expression", "annotation", "gene_sets")
            },
        }
        for name, settings in COMPARISONS.items()
    }


checkpoint await_downloads:
    input:
        lambda wildcards: tried(dict.fromkeys(NEEDS[wildcards.need]())),
    output:
        f"{ARRIVALS}/{{need}}.txt",
    log:
        "logs/arrivals/{need}.log",
    localrule: True
    conda:
        ENV
    threads: 1
    resources:
        **by_input(memory_mb=50),
    shell:
        "cat {input:q} > {output:q} 2> {log:q}"


rule simulate_study:
    output:
        f"{SIMULATION}.tsv",
    log:
        "logs/simulation/simulate.log",
    conda:
        ENV
    threads: 1
    resources:
        **by_input(memory_mb=600, minutes=30),
    params:
        simulations=reproduce_setting("simulations"),
        seed=SETTINGS["seed"],
        code=code_of("simulate_study.py"),
    script:
        "../scripts/simulate_study.py"


rule draw_simulation:
    input:
        f"{SIMULATION}.tsv",
    output:
        multiext(SIMULATION, ".png", ".svg"),
    log:
        "logs/simulation/draw.log",
    conda:
        ENV
    threads: 1
    resources:
        **by_input(),
    params:
        code=code_of("draw_simulation.py"),
    script:
        "../scripts/draw_simulation.py"


rule score_reproduction:
    input:
        results=lambda wildcards: [file for name in comparisons_run() for file in scored_files(name).values()],
        tried=tried_files,
        recovery=f"{SIMULATION}.tsv",
    output:
        SCORECARD,
    log:
        "logs/reproduction.log",
    conda:
        ENV
    threads: 1
    resources:
        **by_input(memory_mb=600),
    params:
        studies=lambda wildcards: {key: reproduce_setting(key)(wildcards) for key in ("rat", "golub", "yeoh")},
        runs=scored_runs,
        code=code_of("score_reproduction.py"),
    script:
        "../scripts/score_reproduction.py"


# Last of all, so that its failure stops no other job.
rule confirm_downloads:
    input:
        results=result_files,
        tried=tried_files,
    output:
        ALL_ARRIVED,
    log:
        "logs/arrivals/complete.log",
    localrule: True
    conda:
        ENV
    threads: 1
    resources:
        **by_input(memory_mb=100, memory_per_mb=0),
    params:
        datasets=lambda wildcards: {name: tried(files_needed(name, "expression")) for name in DATASETS},
        code=code_of("confirm_downloads.py"),
    script:
        "../scripts/confirm_downloads.py"
