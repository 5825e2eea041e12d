"""Gene sets, their enrichment in modules and groups, and ranked GSEA."""

from diffcoexpress.enrich.catalogue import GENE2GO, entries_of
from diffcoexpress.enrich.organisms import organism_of

ENRICHMENT = SETTINGS["enrichment"]


@cache
def gene_sets_of(dataset):
    """The data set's organism and collections. A data set that is only prepared is never asked."""
    if DATASETS[dataset]["gene_sets"] == []:
        return None, []
    with plain_errors():
        organism = organism_of(DATASETS[dataset]["organism"])
        return organism, entries_of(DATASETS[dataset]["gene_sets"], organism)


def files_of_collections(organism, entries):
    files = [file for entry in entries for file in entry.files]
    if any(entry.by_entrez for entry in entries):
        files.append(organism.gene_info)
    return [local_file(file) for file in dict.fromkeys(files)]


def gene_set_files(dataset):
    return files_of_collections(*gene_sets_of(dataset))


def gene_sets_at_hand(dataset):
    """As `gene_sets_of`, less the collections that a failed download rules out."""
    organism, entries = gene_sets_of(dataset)
    failed = failed_downloads(f"{dataset}.gene_sets")
    if failed.intersection(source_files(dataset, "annotation")):
        return organism, []
    return organism, [
        entry for entry in entries if failed.isdisjoint(files_of_collections(organism, [entry]))
    ]


def go_annotations_of(wildcards):
    organism, entries = gene_sets_at_hand(wildcards.dataset)
    has_go = any(entry.kind == "go" for entry in entries)
    return f"resources/go/{organism.taxon}.tsv" if has_go else []


def has_gene_sets(comparison):
    return bool(gene_set_files(COMPARISONS[comparison]["dataset"]))


def has_gsea(comparison):
    return has_gene_sets(comparison) and ENRICHMENT["gsea"] and "diffcoex" in methods_of(comparison)


def enrichment_inputs(wildcards):
    """Without gene sets, the table is a header and waits for nothing."""
    name, folder = wildcards.comparison, COMPARISON.format(**wildcards)
    tables = {"diffcoex": ["modules"], "coxpress": ["members", "groups"]}
    used = methods_of(name) if has_gene_sets(name) else []
    return {"sets": [of_dataset("gene_sets.npz")(wildcards)] if used else []} | {
        method: [f"{folder}/{method}/{table}.tsv" for table in tables[method] if method in used]
        for method in tables
    }


def gsea_inputs(wildcards):
    changes = f"{COMPARISON.format(**wildcards)}/diffcoex/connectivity.tsv"
    return (
        {"sets": of_dataset("gene_sets.npz")(wildcards), "changes": changes}
        if has_gsea(wildcards.comparison)
        else {}
    )


# Report a fault in `organism` or `gene_sets` before any job starts.
for name in COMPARISONS:
    has_gene_sets(name)

COMPARISON_TARGETS.append(lambda name: expand(f"{COMPARISON}/enrichment.tsv", comparison=name))
COMPARISON_TARGETS.append(
    lambda name: expand(f"{COMPARISON}/gsea.tsv", comparison=name) if has_gsea(name) else []
)


rule extract_go_annotations:
    input:
        local_file(GENE2GO),
    output:
        "resources/go/{taxon,[0-9]+}.tsv",
    log:
        "logs/go/{taxon}.log",
    conda:
        ENV
    threads: 1
    resources:
        **by_input(memory_mb=1000, memory_per_mb=0, minutes_per_mb=0.01),
    params:
        code=code_of("extract_go_annotations.py"),
    script:
        "../scripts/extract_go_annotations.py"


# Local, since only the data's ids tell whether a GMT file needs NCBI's table of genes.
rule match_gene_sets:
    input:
        genes=f"{DATASET}/genes.tsv",
        annotations=go_annotations_of,
        files=lambda wildcards: files_of_collections(*gene_sets_at_hand(wildcards.dataset)),
    output:
        sets=f"{DATASET}/gene_sets.npz",
        collections=f"{DATASET}/collections.tsv",
    log:
        "logs/datasets/{dataset}/gene_sets.log",
    localrule: True
    conda:
        ENV
    threads: 1
    resources:
        **by_input(memory_mb=1000, memory_per_mb=0),
    params:
        code=code_of("match_gene_sets.py"),
        gene_sets=lambda wildcards: DATASETS[wildcards.dataset]["gene_sets"],
        at_hand=lambda wildcards: [entry.name for entry in gene_sets_at_hand(wildcards.dataset)[1]],
        organism=lambda wildcards: gene_sets_of(wildcards.dataset)[0]
        and DATASETS[wildcards.dataset]["organism"],
        network=NETWORK,
    script:
        "../scripts/match_gene_sets.py"


rule enrich_modules:
    input:
        unpack(enrichment_inputs),
    output:
        f"{COMPARISON}/enrichment.tsv",
    log:
        "logs/comparisons/{comparison}/enrichment.log",
    conda:
        ENV
    threads: 1
    resources:
        **by_input(memory_mb=600, memory_per_mb=200),
    params:
        code=code_of("enrich_modules.py"),
        sizes=[ENRICHMENT["min_size"], ENRICHMENT["max_size"]],
    script:
        "../scripts/enrich_modules.py"


rule rank_gene_sets:
    input:
        unpack(gsea_inputs),
    output:
        f"{COMPARISON}/gsea.tsv",
    log:
        "logs/comparisons/{comparison}/gsea.log",
    conda:
        ENV
    threads: 1
    resources:
        **by_input(memory_mb=800, minutes=15),
    params:
        code=code_of("rank_gene_sets.py"),
        sizes=[ENRICHMENT["gsea_min_size"], ENRICHMENT["gsea_max_size"]],
        seed=SETTINGS["seed"],
    script:
        "../scripts/rank_gene_sets.py"
