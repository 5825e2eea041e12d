"""A study with planted modules, whose names would break a careless page, figure or spreadsheet."""

import numpy as np
import pandas as pd

MARKUP = "<img src=x onerror=alert(1)>"
GENES = ["SEPT2", "=A1", MARKUP, "</script><b>", r"$\frac$", "遺伝子1", "NF-κB & co", "007", "long" * 20]
CONDITIONS = [
    "<i>tumour</i> $5 & $6",
    "_正常",
    "Контроль",
    "treated at length with a high dose for six weeks",
    "e",
    "f",
]
SAMPLE = "<u>first</u>"


def write_awkward(folder, modules=1, conditions=2, size=24, others=60, samples=20):
    """Returns the data set. Module k is coexpressed in condition k alone; the first holds `GENES`."""
    random = np.random.default_rng(1)
    labels = np.repeat(np.arange(conditions), samples)
    values = random.normal(size=(modules * size + others, len(labels)))
    for module in range(modules):
        own = labels == module % conditions
        block = values[module * size : (module + 1) * size]
        block[:, own] = 0.35 * block[:, own] + random.normal(size=samples)
    values += random.normal(8, 1, (len(values), 1))
    features = [f"p{row}" for row in range(len(values))]
    genes = GENES + [f"G{row}" for row in range(len(GENES), len(values))]
    names = [SAMPLE, *(f"s{number}" for number in range(1, len(labels)))]
    sheet = {"sample": names, "state": np.array(CONDITIONS)[labels]}
    sheet |= {"batch": random.choice(["<b>x", "y"], len(labels)), "age": random.integers(20, 80, len(labels))}
    matrix = pd.DataFrame(values, pd.Index(features, name="feature"), names)
    matrix.to_csv(folder / "matrix.tsv", sep="\t", float_format="%.4f")
    pd.DataFrame(sheet).to_csv(folder / "samples.tsv", sep="\t", index=False)
    pd.DataFrame({"feature": features, "gene": genes}).to_csv(folder / "genes.tsv", sep="\t", index=False)
    sets = [genes[start : start + size // 2] for start in range(0, len(genes), size // 2)]
    lines = ("\t".join([f"T{n}", f"<s>term</s> {n}", *members]) + "\n" for n, members in enumerate(sets))
    (folder / "sets.gmt").write_text("".join(lines), encoding="utf-8")
    files = {"expression": "matrix.tsv", "samples": "samples.tsv", "annotation": "genes.tsv"}
    return files | {"values": "log", "normalise": "none", "gene_sets": ["sets.gmt"]}
