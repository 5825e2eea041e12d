"""Result tables under readable headings, as the report, the workbook and the pictures of tables show them."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

import pandas as pd

from diffcoexpress.design.feasibility import ALPHA
from diffcoexpress.report.results import Results
from diffcoexpress.report.subjects import Subject, group_slug, module_slug

# Columns by heading. A cell that is a tuple holds the slugs of the subjects that it links to.
Listing = dict[str, list[Any]]

VERDICT = {"p_adjusted": "Adjusted p", "significant": "Significant"}
TERM = {"collection": "Collection", "term": "Term", "name": "Name"}
ENRICHMENT = TERM | {"expected": "Expected", "observed": "Observed", "fdr": "FDR"}
PUBLISHED = {
    "dispersion": "Dispersion",
    "p_published": "Published p",
    "t": "t",
    "p_t": "p of t",
    "mean_abs_r_change": "Change in mean |r|",
    "p_mean_abs_r": "p of mean |r|",
}
DIRECTION = {"clustered_in": "Clustered in (1)", "compared_with": "Compared with (2)"}
MEAN_R = {"mean_r_1": "Mean r 1", "mean_r_2": "Mean r 2", "mean_diff": "Difference"}
RANDOMNESS = {
    "t_1": "t 1",
    "t_2": "t 2",
    "p_random_1": "Random p 1",
    "p_random_2": "Random p 2",
    "robustness": "Robustness",
}
GROUP_TESTS = VERDICT | MEAN_R | {"called_published": "Published rule"} | RANDOMNESS


def listing(table: pd.DataFrame, headings: Mapping[str, str] | None = None) -> Listing:
    """Missing cells become None, and flags `yes` or `no`."""

    def cell(value: Any) -> Any:
        if isinstance(value, bool):
            return "yes" if value else "no"
        return None if value is pd.NA or value != value else value

    headings = headings or {name: name.replace("_", " ").capitalize() for name in table}
    return {heading: list(map(cell, table[name].tolist())) for name, heading in headings.items()}


def is_chance(heading: str) -> bool:
    """Whether a column holds p-values, of which the small ones need an exponent."""
    return not {"p", "FDR"}.isdisjoint(heading.split())


def rows_of(table: Listing, rows: Iterable[int]) -> Listing:
    wanted = list(rows)
    return {heading: [cells[row] for row in wanted if row < len(cells)] for heading, cells in table.items()}


def without_links(table: Listing, subjects: Iterable[Subject]) -> Listing:
    titles = {subject.slug: subject.title for subject in subjects}
    return {
        heading: [
            ", ".join(map(titles.__getitem__, cell)) if isinstance(cell, tuple) else cell for cell in cells
        ]
        for heading, cells in table.items()
    }


def _module_links(numbers: pd.Series) -> list[tuple[str, ...]]:
    return [(module_slug(number),) if number else () for number in numbers]


def _mean_r(results: Results) -> dict[str, str]:
    return {f"mean_r_{n}": f"Mean r in {name}" for n, name in enumerate(results.conditions, start=1)}


def module_table(results: Results) -> Listing:
    table = results["diffcoex_summary"].sort_values("score", ascending=False, kind="stable")
    partners = [tuple(module_slug(int(n)) for n in cell.split(",") if n) for cell in table["partners"]]
    headings = {"colour": "Colour", "size": "Features"} | VERDICT | {"change": "Change"} | _mean_r(results)
    headings |= {"score": "Score", "stability": "Stability", "expression_difference": "Expression difference"}
    return (
        {"Module": _module_links(table["module"])} | listing(table, headings) | {"Changed against": partners}
    )


def module_tests(table: pd.DataFrame, headings: Mapping[str, str]) -> Listing:
    ends = {"Module": _module_links(table["module_a"]), "Against": _module_links(table["module_b"])}
    return ends | listing(table, headings)


def contrast_table(table: pd.DataFrame) -> Listing:
    headings = {"condition_a": "Condition A", "condition_b": "Condition B"}
    headings |= {"mean_r_a": "Mean r in A", "mean_r_b": "Mean r in B", "score": "Score"} | VERDICT
    return module_tests(table.sort_values("score", ascending=False, kind="stable"), headings)


def group_table(results: Results, table: pd.DataFrame, headings: Mapping[str, str]) -> Listing:
    links = [(group_slug(results, *key),) for key in zip(table["clustered_in"], table["group"], strict=True)]
    return {"Group": links} | listing(
        table, {"compared_with": "Compared with (2)", "size": "Features", **headings}
    )


def sign_changes(results: Results) -> Listing:
    """Groups of two whose correlation has opposite signs, and a small plain p-value, in both conditions."""
    table = results["coxpress_pairs"].query(f"r_1 * r_2 < 0 and p_1 <= {ALPHA} and p_2 <= {ALPHA}")
    table = table.iloc[(table["r_1"] - table["r_2"]).abs().argsort()[::-1]]
    gene = results["coxpress_members"].drop_duplicates("feature").set_index("feature")["gene"]
    table = table.assign(gene_a=table["feature_a"].map(gene), gene_b=table["feature_b"].map(gene))
    headings = {"feature_a": "Feature A", "gene_a": "Gene A", "feature_b": "Feature B", "gene_b": "Gene B"}
    return listing(table, DIRECTION | headings | {"r_1": "r 1", "p_1": "p 1", "r_2": "r 2", "p_2": "p 2"})


def term_table(subjects: list[Subject], heading: str, most: int | None = None) -> Listing:
    """Up to `most` terms for each subject, as in DiffCoEx's table 1."""
    table: Listing = {heading: []} | {name: [] for name in ENRICHMENT.values()}
    none: Listing = {name: ["No enriched term" if name == "Name" else None] for name in ENRICHMENT.values()}
    for subject in subjects:
        terms = listing(subject.terms.iloc[:most], ENRICHMENT) if len(subject.terms) else none
        for name, cells in (terms | {heading: [(subject.slug,)] * len(terms["Name"])}).items():
            table[name] += cells
    return table


def terms_of(subject: Subject) -> Listing:
    terms = subject.terms.assign(genes=subject.terms["genes"].str.replace(";", "; "))
    return listing(terms, ENRICHMENT | {"genes": "Genes"})


def member_table(results: Results, subject: Subject) -> Listing:
    """Drivers first. A group's are the features that are most often in its most changed pairs."""
    names = {"gene": "Gene", "feature": "Feature"}
    if "rank" in subject.members:
        table = subject.members.assign(against=subject.members["orientation"] < 0)
        headings = {"contribution": "Share of change", "against": "Runs against module"} | _mean_r(results)
        return listing(table, {"rank": "Rank"} | names | headings)
    changed = subject.pairs.iloc[: subject.changed]
    count = Counter(changed["feature_a"].tolist() + changed["feature_b"].tolist())
    table = listing(subject.members, names)
    counts = [count[feature] for feature in table["Feature"]]
    order = sorted(range(len(counts)), key=lambda row: -counts[row])
    return rows_of(table | {f"In the {subject.changed} most changed pairs": counts}, order)


def pair_table(subject: Subject, most_changed: int, least_changed: int) -> Listing:
    first, second = subject.contrast
    count = len(subject.pairs)
    rows = [row for row in range(count) if row < most_changed or row >= count - least_changed]
    headings = {"rank": "Rank", "label_a": "Gene A", "label_b": "Gene B"}
    return listing(subject.pairs.iloc[rows], headings | {"r_a": f"r in {first}", "r_b": f"r in {second}"})


def gene_table(results: Results, called: list[Subject]) -> Listing:
    """Every analysed feature, with the modules and called groups that hold it."""
    holders: dict[str, tuple[str, ...]] = {}
    for subject in called:
        for feature in subject.members["feature"].tolist():
            holders[feature] = (*holders.get(feature, ()), subject.slug)
    table = listing(results["dataset_genes"].iloc[results.study.rows], {"gene": "Gene", "feature": "Feature"})
    if results.has("diffcoex_modules"):
        table["Module"] = _module_links(results["diffcoex_modules"]["module"])
    if results.has("coxpress_groups"):
        table["Called groups"] = [holders.get(feature, ()) for feature in table["Feature"]]
    return table


def overlap_table(results: Results, called: list[Subject]) -> Listing:
    table = results["overlap"].sort_values("jaccard", ascending=False, kind="stable")
    slugs = pd.Series(
        [group_slug(results, *key) for key in zip(table["clustered_in"], table["group"], strict=True)],
        index=table.index,
        dtype="str",
    )
    shown = slugs.isin([subject.slug for subject in called])
    links: Listing = {
        "Module": _module_links(table["module"][shown]),
        "Group": [(slug,) for slug in slugs[shown]],
    }
    return links | listing(table[shown], {"shared": "Shared features", "jaccard": "Jaccard index"})


# What the templates call, as `listings.NAME`.
FOR_TEMPLATES = {
    "rows_of": rows_of,
    "members": member_table,
    "pairs": pair_table,
    "overlap": overlap_table,
    "contrasts": contrast_table,
    "TERM": TERM,
    "terms": terms_of,
    "DIRECTION": DIRECTION,
    "GROUP_TESTS": GROUP_TESTS,
}
