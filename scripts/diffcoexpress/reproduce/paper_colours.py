"""Table 1 of Tesson et al. (2010), and which module of a run each of its colours stands for."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from diffcoexpress.design.feasibility import ALPHA


class Term(NamedTuple):
    """`key` is as `term_key` gives it, and the figures are as printed."""

    colour: str
    key: str
    name: str
    expected: str
    observed: str
    fdr: str


TABLE_1 = (
    Term("black", "980", "metabolism of xenobiotics by cytochrome P450", "1.367", "12", "<0.001"),
    Term("black", "1100", "metabolic pathways", "22.494", "40", "<0.001"),
    Term("black", "GO:0004364", "glutathione transferase activity", "0.364", "9", "<0.001"),
    Term("blue", "4142", "lysosome", "3.373", "12", "0.008"),
    Term("blue", "1100", "metabolic pathways", "31.541", "48", "0.026"),
    Term("blue", "GO:0005739", "mitochondrion", "35.764", "67", "<0.001"),
    Term("brown", "GO:0046907", "intracellular transport", "8.481", "22", "0.038"),
    Term("green", "GO:0005739", "mitochondrion", "10.234", "26", "0.003"),
    Term("green", "GO:0055114", "oxidation reduction", "4.015", "15", "0.003"),
    Term("orange", "GO:0006805", "xenobiotic metabolic process", "0.079", "5", "<0.001"),
    Term("red", "5213", "endometrial cancer", "0.201", "3", "0.015"),
    Term("yellow", "5212", "pancreatic cancer", "3.344", "14", "<0.001"),
    Term("yellow", "5211", "renal cell carcinoma", "3.702", "10", "0.043"),
    Term("yellow", "5200", "pathways in cancer", "14.75", "27", "0.022"),
    Term("yellow", "GO:0008104", "protein localization", "33.676", "64", "<0.001"),
    Term("yellow", "GO:0042470", "melanosome", "2.995", "11", "0.009"),
    Term("yellow", "GO:0042995", "cell projection", "33.886", "59", "0.002"),
    Term("yellow", "GO:0007264", "small GTPase mediated signal transduction", "14.342", "31", "0.003"),
)
# Whether the paper has the module more correlated in Eker rats. It gives no direction for the others.
GAINS = {"blue": True, "brown": True, "purple": True, "yellow": True, "green": False, "red": False}


def match_colours(enrichment: pd.DataFrame, gains: pd.Series, known_terms: set[str]) -> dict[str, int]:
    """Each colour's module, where there is evidence. `enrichment` has `module key fdr`; `gains` is by module.

    A module fits a colour if it changes in that direction, and is enriched for at least half of the colour's
    terms that the gene sets have. Those that share most terms pair first, then those with the lowest FDRs.
    """
    enriched = enrichment[enrichment["fdr"] <= ALPHA]
    candidates = []
    for colour in dict.fromkeys(term.colour for term in TABLE_1):
        keys = {term.key for term in TABLE_1 if term.colour == colour} & known_terms
        for module, rows in enriched[enriched["key"].isin(keys)].groupby("module"):
            shared = rows["key"].nunique()
            if 2 * shared >= len(keys) and GAINS.get(colour, gains[module]) == gains[module]:
                candidates.append((-shared, np.prod(rows["fdr"]), colour, int(module)))
    matched: dict[str, int] = {}
    for *_, colour, module in sorted(candidates):
        if colour not in matched and module not in matched.values():
            matched[colour] = module
    # Purple has no term, so it can only be told by elimination.
    plain = gains.index[gains].difference(enriched["module"])
    if len(plain) == 1 and matched.keys() >= {"blue", "brown", "yellow"}:
        matched["purple"] = int(plain[0])
    return matched
