"""The figures that Watson (2006) states for the Golub and Yeoh studies."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import pandas as pd

from diffcoexpress.design.feasibility import ALPHA
from diffcoexpress.reproduce.claims import (
    BOUND,
    EXACT,
    PRINTED,
    SAMPLING,
    SIGNIFICANT,
    Claim,
    Estimate,
    UnmatchedError,
)
from diffcoexpress.reproduce.results import Results

PAPER_RANDOM_GROUPS, PAPER_BOOTSTRAPS = 10_000, 1000
GOLUB_TABLE = (3, 21, 62, 78, 79, 121, 131, 157, 193, 472)
# Each group's size and its mean r in both conditions, as printed.
GOLUB_GROUPS = {3: ("34", "0.70", "0.003"), 62: ("7", "0.72", "-0.09"), 121: ("11", "0.679", "0.086")}
YEOH_GROUPS = {47: ("16", "0.669", "0.06"), 31: ("10", "0.65", "0.08"), 89: ("13", "0.64", "0.04")}
YEOH_ROWS = 1516
# The paper names GO terms in words. These patterns find them under today's names.
GOLUB_TERMS = {
    3: "lymph node development|component (?:organization|biogenesis)|^translation$|^protein transport",
    62: "methyltransferase activity|DNA modification|^protein transport|(?:DNA|protein) methylation",
    121: "nucleotidase activity|^RNA (?:splicing|processing|metabolic process)",
}
YEOH_TERMS = {
    47: "hormone catabolic|glucocorticoid (?:receptor signaling|catabolic)",
    31: "^oxidoreductase activity$|ubiquitin activating enzyme",
    89: "endothelial cell migration|^regulation of cell (?:motility|migration)|angiostatin binding",
}
EXTRA_ARRAY = (
    "The files hold one hyperdiploid array more than the paper's 248. Which one is not known, so all are "
    "kept; this can shift the row count and the group numbers."
)


def golub_claims() -> Iterator[Claim[Results]]:
    yield from _data_claims("38", "6800", "2568", ("ALL", "27"), ("AML", "11"))
    yield Claim("groups called", "10", _called_count, SAMPLING, "Some groups lie close to p = 0.05.")
    yield Claim("table 1, groups called", _listed(GOLUB_TABLE), _called_of_table, EXACT)
    for text, published, column, summary, tolerance in (
        ("smallest group", "7", "size", min, EXACT),
        ("largest group", "34", "size", max, EXACT),
        ("lowest mean r in ALL", ">0.6", "mean_r_1", min, BOUND),
        ("lowest mean r in AML", "-0.093", "mean_r_2", min, PRINTED),
        ("highest mean r in AML", "0.144", "mean_r_2", max, PRINTED),
    ):
        yield Claim(f"table 1, {text}", published, partial(_in_table, column, summary), tolerance)
    yield from _robustness_claims("table 1", _golub_table, "9", 0.9, "0.76")
    yield from _group_claims(GOLUB_GROUPS, GOLUB_TERMS, ("ALL", "AML"), _numbered)
    yield Claim("table 2, group 62's ten most changed pairs that turn negative", "10", _turned_pairs, EXACT)


def yeoh_claims() -> Iterator[Claim[Results]]:
    yield from _data_claims("248", "12600", str(YEOH_ROWS), ("BCR-ABL", "15"), ("T-ALL", "43"), EXTRA_ARRAY)
    yield Claim("table 4, pairs that change sign significantly", "3", _reversed_pairs, EXACT)
    yield Claim("table 5, groups called", "13", _called_count, SAMPLING)
    yield from _robustness_claims("table 5", _called, "12", 0.8, "0.686")
    yield from _group_claims(YEOH_GROUPS, YEOH_TERMS, ("BCR-ABL", "T-ALL"), _yeoh_group, EXTRA_ARRAY)


def _data_claims(
    samples: str, probes: str, kept: str, first: tuple[str, str], second: tuple[str, str], note: str = ""
) -> Iterator[Claim[Results]]:
    yield Claim("samples", samples, lambda run: run.preparation["samples"], EXACT, note)
    yield Claim(f"{first[0]} samples", first[1], lambda run: run.samples_in(0), EXACT)
    yield Claim(f"{second[0]} samples", second[1], lambda run: run.samples_in(1), EXACT)
    nominal = "The paper gives the array's nominal size."
    yield Claim("probe sets", probes, lambda run: run.preparation["features_read"], EXACT, nominal)
    yield Claim("genes positive in every sample", kept, lambda run: run.preparation["features"], EXACT, note)


def _robustness_claims(
    table: str, groups_of: Callable[[Results], pd.DataFrame], count: str, level: float, lowest: str
) -> Iterator[Claim[Results]]:
    def shares(run: Results) -> np.ndarray:
        run.filled("coxpress/groups", "robustness")
        share = groups_of(run)["robustness"].to_numpy()
        if not len(share):
            raise UnmatchedError("No group is called.")
        margin = _margin(share, run.settings["coxpress"]["bootstraps"], PAPER_BOOTSTRAPS)
        return np.array([share, share - margin, share + margin])

    text = f"{table}, groups with a robustness above {level}"
    yield Claim(text, count, lambda run: Estimate(*(shares(run) > level).sum(axis=1)), SAMPLING)
    yield Claim(
        f"{table}, lowest robustness", lowest, lambda run: Estimate(*shares(run).min(axis=1)), SAMPLING
    )


def _group_claims(
    groups: dict[int, tuple[str, str, str]],
    terms: dict[int, str],
    conditions: tuple[str, str],
    find: Callable[[Results, int], pd.Series],
    note: str = "",
) -> Iterator[Claim[Results]]:
    def value(number: int, column: str, run: Results) -> float:
        return find(run, number)[column]

    def best_p(number: int, run: Results) -> float:
        rows, group = run.enrichment("coxpress"), find(run, number)
        if not pd.Series(run.terms).str.contains(terms[number], case=False).any():
            raise run.lacking("The gene sets have none of these terms.")
        rows = rows[(rows["clustered_in"] == group["clustered_in"]) & (rows["module"] == group.name)]
        return min(rows.loc[rows["name"].str.contains(terms[number], case=False), "p"], default=1)

    for number, (size, *means) in groups.items():
        caption = "The caption of figure 3 says 12." if number == 121 else note
        yield Claim(f"group {number}, genes", size, partial(value, number, "size"), EXACT, caption)
        for side, (condition, mean) in enumerate(zip(conditions, means, strict=True), start=1):
            yield Claim(
                f"group {number}, mean r in {condition}",
                mean,
                partial(value, number, f"mean_r_{side}"),
                PRINTED,
            )
            yield Claim(f"group {number}, t in {condition}", "", partial(value, number, f"t_{side}"), None)
        text = f"group {number}, best p among the GO terms that the paper names"
        yield Claim(text, "enriched", partial(best_p, number), SIGNIFICANT, "Not adjusted.", "gene_sets")


def _margin(share: np.ndarray | float, draws: int, paper_draws: int) -> np.ndarray:
    """Three standard errors of the difference between our estimate of a share and the paper's."""
    return 3 * np.sqrt(share * (1 - share) * (1 / draws + 1 / paper_draws))


def _forward(run: Results, table: str) -> pd.DataFrame:
    """The paper clusters in the first condition alone."""
    rows = run.table(f"coxpress/{table}")
    return rows[rows["clustered_in"] == str(run.settings["conditions"][0])].set_index("group")


def _called(run: Results) -> pd.DataFrame:
    return _forward(run, "groups").query("called_published")


def _called_count(run: Results) -> Estimate:
    groups, settings = _forward(run, "groups"), run.settings["coxpress"]
    groups = groups[groups["size"] >= settings["min_size"]]
    margin = _margin(ALPHA, settings["random_groups"], PAPER_RANDOM_GROUPS)
    clearance = np.minimum(ALPHA - groups["p_random_1"], groups["p_random_2"] - ALPHA)
    return Estimate(len(_called(run)), (clearance >= margin).sum(), (clearance >= -margin).sum())


def _numbered(run: Results, number: int) -> pd.Series:
    groups = _forward(run, "groups")
    if number not in groups.index:
        raise UnmatchedError(f"There is no group {number} of three or more genes.")
    return groups.loc[number]


def _yeoh_group(run: Results, number: int) -> pd.Series:
    """Group numbers follow the rows. With other rows than the paper's, only its size can name a group."""
    if run.preparation["features"] == YEOH_ROWS:
        return _numbered(run, number)
    size, called = int(YEOH_GROUPS[number][0]), _called(run)
    alike = called[called["size"] == size]
    if len(alike) != 1:
        raise UnmatchedError(
            f"The rows are not the paper's, and {len(alike)} called groups have {size} genes."
        )
    return alike.iloc[0]


def _golub_table(run: Results) -> pd.DataFrame:
    return pd.DataFrame([_numbered(run, number) for number in GOLUB_TABLE])


def _in_table(column: str, summary: Callable[[pd.Series], float], run: Results) -> float:
    return summary(_golub_table(run)[column])


def _called_of_table(run: Results) -> str:
    return _listed(tuple(_called(run).index.intersection(GOLUB_TABLE))) or "none"


def _listed(numbers: tuple[int, ...]) -> str:
    return ", ".join(map(str, sorted(numbers)))


def _turned_pairs(run: Results) -> int:
    return len(_forward(run, "group_pairs").query("group == 62 and rank <= 10 and r_1 > 0 > r_2"))


def _reversed_pairs(run: Results) -> int:
    return len(_forward(run, "pairs").query(f"r_1 > 0 > r_2 and p_1 <= {ALPHA} and p_2 <= {ALPHA}"))
