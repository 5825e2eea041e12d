"""The figures that Tesson et al. (2010) state for the rat study and the simulation."""

from collections.abc import Iterator
from functools import cached_property, partial

import pandas as pd

from diffcoexpress.design.feasibility import ALPHA
from diffcoexpress.reproduce.claims import (
    BOUND,
    EXACT,
    SIGNIFICANT,
    TENTH,
    TWOFOLD,
    Claim,
    NoFigureError,
    Tolerance,
    UnmatchedError,
)
from diffcoexpress.reproduce.paper_colours import TABLE_1, match_colours
from diffcoexpress.reproduce.results import Results, term_key

COLOURS = ("black", "blue", "brown", "green", "orange", "purple", "red", "yellow")
EVIDENCE = "These terms also matched the colour, so this is no independent check."
FOUND_FROM = 0.5
FOUND = Tolerance(
    f"found is a mean Jaccard index above {FOUND_FROM}",
    lambda published, obtained: (obtained > FOUND_FROM) == (published == "found"),
)


class RatResults(Results):
    """A run's DiffCoEx modules, under the paper's colours."""

    @cached_property
    def gains(self) -> pd.Series:
        summary = self.table("diffcoex/summary").set_index("module")
        return summary["mean_r_1"] > summary["mean_r_2"]

    @cached_property
    def enriched(self) -> pd.DataFrame:
        rows = self.enrichment("diffcoex")
        return rows.assign(key=rows["term"].map(term_key))

    @cached_property
    def colours(self) -> dict[str, int]:
        return match_colours(self.enriched, self.gains, set(self.terms))

    def module(self, colour: str) -> int:
        if colour in self.colours:
            return self.colours[colour]
        if self.failures["gene_sets"]:
            raise NoFigureError(self.failures["gene_sets"])
        raise UnmatchedError(f"No module fits the paper's {colour} by its enrichment and direction.")

    def members(self, modules: list[int] | None = None) -> pd.DataFrame:
        rows = self.table("diffcoex/modules")
        return rows[rows["module"] > 0 if modules is None else rows["module"].isin(modules)]

    def genes(self, modules: list[int] | None = None) -> int:
        """A probe set without a symbol counts as a gene of its own."""
        rows = self.members(modules)
        return rows["gene"].where(rows["gene"] != "", rows["feature"]).nunique()

    def changed(self, gains: bool) -> list[int]:
        tests = self.filled("diffcoex/tests", "p_published")
        within = tests.query(f"module_a == module_b and p_published <= {ALPHA}")["module_a"]
        return [module for module in within if self.gains[module] == gains]


def rat_claims() -> Iterator[Claim[RatResults]]:
    yield Claim("arrays", "84", lambda run: run.preparation["samples_read"], EXACT)
    yield Claim("probe sets", "15923", lambda run: run.preparation["features_read"], EXACT)
    yield Claim(
        "controls discarded", "12", lambda run: run.preparation["samples"] - len(run.table("samples")), EXACT
    )
    drift = "The tree cut has changed in R since 2010."
    yield Claim("modules", "8", lambda run: len(run.gains), EXACT, drift)
    yield Claim("probe sets in modules", "1887", lambda run: len(run.members()), TENTH)
    yield Claim("unique genes in modules", "1796", RatResults.genes, TENTH, needs="annotation")
    rule = "By the published test within each module, at 0.05."
    yield Claim("modules more correlated in Eker rats", "4", lambda run: len(run.changed(True)), EXACT, rule)
    yield Claim(
        "genes in modules more correlated in Eker rats",
        "1361",
        lambda run: run.genes(run.changed(True)),
        TENTH,
        needs="annotation",
    )
    yield Claim("modules more correlated in wild type", "2", lambda run: len(run.changed(False)), EXACT, rule)
    yield from _colour_claims()


def _colour_claims() -> Iterator[Claim[RatResults]]:
    claim = partial(Claim, needs="gene_sets")
    for colour in COLOURS:
        yield claim(f"{colour}, our module", "", partial(RatResults.module, colour=colour), None)
    for colour, size in (("red", "36"), ("green", "116")):
        yield claim(f"{colour}, genes", size, partial(_size, colour), TENTH)
    for colour in ("blue", "brown", "purple", "red", "yellow"):
        yield claim(f"{colour}, published p within", "<0.001", partial(_p, colour, colour), BOUND)
    yield claim("black, published p within", f">{ALPHA}", partial(_p, "black", "black"), BOUND)
    yield claim("black against blue, published p", "<0.001", partial(_p, "black", "blue"), BOUND)
    yield claim(
        "black against purple, published p", "significant", partial(_p, "black", "purple"), SIGNIFICANT
    )
    for term in TABLE_1:
        for column, tolerance in (("expected", TWOFOLD), ("observed", TWOFOLD), ("fdr", SIGNIFICANT)):
            text, measure = (
                f"table 1, {term.colour}, {term.name}",
                partial(_cell, term.colour, term.key, column),
            )
            note = EVIDENCE if column == "fdr" else ""
            yield claim(f"{text}, {column}", getattr(term, column), measure, tolerance, note)
    yield claim(
        "table 1, purple, enriched terms", "0", _purple_terms, EXACT, "Purple is matched by having none."
    )
    pancreatic = partial(_cell, "yellow", "5212", "observed")
    yield claim(
        "figure 2B, yellow's genes in pancreatic cancer", "13", pancreatic, TWOFOLD, "Table 1 says 14."
    )


def simulation_claims() -> Iterator[Claim[pd.DataFrame]]:
    for planted, change, by_coxpress in (
        ("5", "the subtle module 5", "missed"),
        ("6", "module 6, which loses its coexpression", "found"),
        ("7 and 8", "the change between modules 7 and 8", "missed"),
    ):
        for method, published in (("DiffCoEx", "found"), ("coXpress", by_coxpress)):
            yield Claim(f"{method} on {change}", published, partial(_recovery, method, planted), FOUND)


def _recovery(method: str, planted: str, recovery: pd.DataFrame) -> float:
    return recovery.loc[(recovery["method"] == method) & (recovery["planted"] == planted), "jaccard"].mean()


def _size(colour: str, run: RatResults) -> int:
    return run.genes([run.module(colour)])


def _p(first: str, second: str, run: RatResults) -> float:
    tests = run.filled("diffcoex/tests", "p_published").set_index(["module_a", "module_b"])
    return tests.loc[tuple(sorted((run.module(first), run.module(second)))), "p_published"]


def _cell(colour: str, key: str, column: str, run: RatResults) -> float:
    rows = run.enriched[(run.enriched["module"] == run.module(colour)) & (run.enriched["key"] == key)]
    if key not in run.terms:
        raise run.lacking("The gene sets do not have this term.")
    if rows.empty and column == "expected":
        raise NoFigureError("The module has no gene of this term, so the enrichment table has no row for it.")
    return next(iter(rows[column]), 1 if column == "fdr" else 0)


def _purple_terms(run: RatResults) -> int:
    return ((run.enriched["module"] == run.module("purple")) & (run.enriched["fdr"] <= ALPHA)).sum()
