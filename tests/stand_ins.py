"""Full-size made-up data in the formats of GDS2901 and of the Yeoh files, with planted modules."""

import gzip

import numpy as np
import pandas as pd

from diffcoexpress.enrich.gmt import read_gmt
from diffcoexpress.reproduce.paper_colours import TABLE_1
from gene_set_hosts import host_files

RAT_PROBES, HIGHEST_PROBE = 15_923, "1369926_at"
EKER, WILD_TYPE = np.arange(48), np.arange(48, 84)
# Each module's terms, and the arrays in which it is coexpressed.
RAT_MODULES = {
    "yellow": (["5212", "5211", "5200", "GO:0042470"], EKER),
    "blue": (["4142", "GO:0005739"], EKER),
    "black": (["980", "GO:0004364"], WILD_TYPE),
}
BRANCHES = {"GOBP": "biological_process", "GOCC": "cellular_component", "GOMF": "molecular_function"}
YEOH_FILES = {"bcr": 15, "E2A": 27, "hyperdip50": 65, "mll": 20, "t": 43, "tel": 79}
YEOH_PROBES, YEOH_POSITIVE = 12_625, 1516


def rat_files(shared=None):
    """What the hosts serve for the rat study, and each planted module's probe sets.

    With `shared`, the annotation and the gene sets are the real ones.
    """
    random = np.random.default_rng(1)
    annotation, go, kegg = _real_rat(shared) if shared else _made_up_rat(random)
    genes = _annotation_frame(annotation)
    sets = kegg | {term: entry for branch in go.values() for term, entry in branch.items()}
    signal = random.standard_normal((RAT_PROBES, 84))
    free, planted = genes.index != HIGHEST_PROBE, {}
    for colour, (terms, arrays) in RAT_MODULES.items():
        rows = []
        for term in terms:
            members = np.flatnonzero(genes["Gene ID"].isin(sets[term][1]) & free)[:60]
            free[members] = False
            rows += list(members)
        _plant(signal, rows, arrays, random)
        planted[colour] = set(genes.index[rows])
    values = pd.DataFrame(_intensities(signal, random), index=genes.index)
    values.loc[HIGHEST_PROBE] = values.max() * 1.5
    values.iloc[-1, -2:] = np.nan
    symbols = dict.fromkeys(gene for _, members in sets.values() for gene in members)
    files = host_files(
        10116,
        "rno",
        "Rattus norvegicus",
        {gene: f"G{gene}" for gene in symbols},
        go,
        {number.zfill(5): entry for number, entry in kegg.items()},
    )
    dataset = rat_dataset(values, genes["Gene symbol"], ["Eker"] * 48 + ["wild type"] * 36)
    return files | {"GDS2901.soft.gz": dataset, "GPL341.annot.gz": annotation}, planted


def rat_dataset(values, symbols, genotypes):
    samples = np.array([f"GSM{137000 + number}" for number in range(84)])
    lines = ["^DATABASE = Geo", "!Database_name = Gene Expression Omnibus (GEO)", "^DATASET = GDS2901"]
    facts = {
        "title": "Made-up values", "type": "Expression profiling by array", "platform": "GPL341",
        "platform_organism": "Rattus norvegicus", "feature_count": len(values),
        "sample_organism": "Rattus norvegicus", "channel_count": 1, "sample_count": 84, "value_type": "count",
        "reference_series": "GSE5923",
    }  # fmt: skip
    lines += [f"!dataset_{key} = {value}" for key, value in facts.items()]
    columns = {
        "genotype/variation": np.array(genotypes),
        "time": np.resize(["1 d", "3 d", "7 d", "14 d"], 84),
    }
    subsets = [(kind, level, cells) for kind, cells in columns.items() for level in dict.fromkeys(cells)]
    for number, (kind, level, cells) in enumerate(subsets, 1):
        lines += [f"^SUBSET = GDS2901_{number}", "!subset_dataset_id = GDS2901"]
        lines += [
            f"!subset_description = {level}",
            f"!subset_sample_id = {','.join(samples[cells == level])}",
        ]
        lines += [f"!subset_type = {kind}"]
    lines += ["^DATASET = GDS2901", "#ID_REF = Platform reference identifier", "#IDENTIFIER = identifier"]
    lines += [f"#{name} = Value for {name}: array {name}; src: kidney" for name in samples]
    table = values.set_axis(samples, axis=1).round(1)
    table.insert(0, "IDENTIFIER", symbols)
    rows = table.to_csv(sep="\t", index_label="ID_REF", na_rep="null")
    return gzip.compress(
        "\n".join([*lines, "!dataset_table_begin", f"{rows}!dataset_table_end\n"]).encode(), 1
    )


def yeoh_files():
    """The six files and the array's annotation, and the probe sets coexpressed in BCR-ABL alone."""
    random = np.random.default_rng(2)
    probes = np.array([f"{1000 + number}_at" for number in range(YEOH_PROBES)])
    signal = random.standard_normal((YEOH_PROBES, sum(YEOH_FILES.values())))
    positive, negative = np.split(random.permutation(YEOH_PROBES), [YEOH_POSITIVE])
    planted = np.split(positive[:100], [40])
    for rows in planted:
        _plant(signal, rows, np.arange(YEOH_FILES["bcr"]), random)
    values = _intensities(signal, random).round(1)
    values[negative, random.integers(values.shape[1], size=len(negative))] *= -1
    files = {}
    blocks = np.split(values, np.cumsum(list(YEOH_FILES.values()))[:-1], axis=1)
    for name, block in zip(YEOH_FILES, blocks, strict=True):
        arrays = (f"{name}>50-#{number}" for number in range(block.shape[1]))
        header = "".join(f",{array} Avg Diff,{array} Abs Call" for array in arrays)
        pattern = ",%.17g,P" * block.shape[1]
        rows = (
            f'{probe},"A gene, exon 4"{pattern % tuple(row)}\n'
            for probe, row in zip(probes, block, strict=True)
        )
        files[f"csv/{name}.csv"] = f"Probe set,Descriptions{header}\n{''.join(rows)}".encode()
    return files | {"GPL8300.annot.gz": _annotation("GPL8300", probes)}, [
        set(probes[rows]) for rows in planted
    ]


def _annotation_frame(packed):
    rows = [line.split("\t") for line in gzip.decompress(packed).decode().splitlines() if "\t" in line]
    return pd.DataFrame(rows[1:], columns=rows[0]).set_index("ID")


def _plant(signal, rows, arrays, random):
    # Without this, one module in twenty would by chance look coexpressed in the other arrays too.
    signal[rows] -= signal[rows].mean(axis=0)
    block = np.ix_(rows, arrays)
    signal[block] = 0.35 * signal[block] + 0.94 * random.standard_normal(len(arrays))


def _intensities(signal, random):
    """Each array has its own brightness, for normalising to remove."""
    levels = random.uniform(7, 12, (len(signal), 1)) + random.normal(0, 0.3, signal.shape[1])
    return 2 ** (levels + 0.4 * signal)


def _annotation(platform, probes):
    rows = "".join(f"{probe}\ta gene\tG{gene}\t{gene}\n" for gene, probe in enumerate(probes, 1))
    head = f"^Annotation\n!Annotation_platform = {platform}\n!platform_table_begin\n"
    return gzip.compress(f"{head}ID\tGene title\tGene symbol\tGene ID\n{rows}!platform_table_end\n".encode())


def _real_rat(shared):
    def sets(name):
        collection = read_gmt(shared / f"data/gene_sets/geneset.{name}.rno.entrez.gmt.gz")
        return {term: (collection.names[term], genes) for term, genes in collection.sets.items()}

    go = {branch: sets(name) for name, branch in BRANCHES.items()}
    return (shared / "data/geo/GPL341.annot.gz").read_bytes(), go, sets("kegg_pathway")


def _made_up_rat(random):
    genes = [str(gene) for gene in range(1, RAT_PROBES + 1)]
    sets = {term.key: (term.name, random.choice(genes, 80, replace=False).tolist()) for term in TABLE_1}
    go = {branch: {f"GO:000000{number}": ("any", genes)} for number, branch in enumerate(BRANCHES.values())}
    go["biological_process"] |= {key: entry for key, entry in sets.items() if key.startswith("GO")}
    kegg = {key: entry for key, entry in sets.items() if not key.startswith("GO")} | {"1": ("any", genes)}
    return _annotation("GPL341", [f"{1367452 + number}_at" for number in range(RAT_PROBES)]), go, kegg
