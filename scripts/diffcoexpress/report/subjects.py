"""The things that get a view, figures and a network of their own: modules, and called groups."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass

import pandas as pd

from diffcoexpress.report.results import Results, css_colour, labels_of, true

GROUP = ["clustered_in", "group"]
CHANGED_PAIRS = 50


@dataclass(frozen=True)
class Subject:
    """`slug` names its files and its link, and so holds none of the user's text.

    `facts` is its row of summary.tsv, or its best of groups.tsv, and `tests` all its rows of
    contrasts.tsv or groups.tsv. `pairs` runs from the most changed, with `r_a` and `r_b` in the
    two conditions of `contrast`; the first `changed` of them make its network.
    """

    slug: str
    title: str
    colour: str
    significant: bool
    facts: dict
    tests: pd.DataFrame
    members: pd.DataFrame
    pairs: pd.DataFrame
    changed: int
    contrast: tuple[str, str]
    terms: pd.DataFrame


def module_slug(module: int) -> str:
    return f"module-{module}"


def group_slug(results: Results, clustered_in: str, group: int) -> str:
    return f"group-{results.conditions.index(clustered_in) + 1}-{group}"


def modules_of(results: Results) -> list[Subject]:
    """The best score first."""
    if not results.has("diffcoex_summary"):
        return []
    drivers, contrasts = results["diffcoex_drivers"], results["diffcoex_contrasts"]
    members = _parts(drivers.assign(label=labels_of(drivers)), ["module"])
    pairs = _parts(_labelled(results["diffcoex_pairs"]), ["module"])
    terms = _parts(results.enriched.query("method == 'diffcoex'"), ["module"])
    subjects = []
    for row in _records(results["diffcoex_summary"].sort_values("score", ascending=False, kind="stable")):
        number = row["module"]
        own = pairs(number)
        first, second = own[["condition_a", "condition_b"]].iloc[0] if len(own) else results.conditions[:2]
        subjects.append(
            Subject(
                slug=module_slug(number),
                title=f"Module {number}",
                colour=css_colour(row["colour"]),
                significant=row["significant"],
                facts=row | {"partner": own["partner"].iloc[0] if len(own) else number},
                tests=contrasts[(contrasts["module_a"] == number) | (contrasts["module_b"] == number)],
                members=members(number),
                pairs=own,
                changed=len(own),
                contrast=(first, second),
                terms=terms(number),
            )
        )
    return subjects


def called_groups(results: Results) -> pd.DataFrame:
    """The rows that either rule calls: the significant first, then by the drop in mean correlation."""
    groups = results["coxpress_groups"]
    called = groups[true(groups["called_published"]) | true(groups["significant"])]
    return called.sort_values(["significant", "mean_diff"], ascending=False, kind="stable")


def groups_of(results: Results) -> list[Subject]:
    """After the significant ones, the conditions take turns. `place` counts within a condition, from 0."""
    if not results.has("coxpress_groups"):
        return []
    best = called_groups(results).drop_duplicates(GROUP)
    best = best.assign(place=best.groupby("clustered_in").cumcount())
    best = best.sort_values(["significant", "place"], ascending=[False, True], kind="stable")
    if best.empty:
        return []
    genes = results["coxpress_members"]
    members = _parts(genes.assign(label=labels_of(genes), orientation=1), GROUP)
    listed = results["coxpress_group_pairs"].merge(best[[*GROUP, "compared_with"]])
    pairs = _parts(_labelled(listed.rename(columns={"r_1": "r_a", "r_2": "r_b"})), GROUP)
    tests = _parts(results["coxpress_groups"], GROUP)
    terms = _parts(results.enriched.query("method == 'coxpress'"), ["clustered_in", "module"])
    subjects = []
    for row in _records(best):
        key = row["clustered_in"], row["group"]
        own = pairs(*key)
        subjects.append(
            Subject(
                slug=group_slug(results, *key),
                title=f"Group {row['group']} of {row['clustered_in']}",
                colour="",
                significant=row["significant"],
                facts=row,
                tests=tests(*key),
                members=members(*key),
                pairs=own,
                changed=min(CHANGED_PAIRS, (len(own) + 1) // 2),
                contrast=(row["clustered_in"], row["compared_with"]),
                terms=terms(*key),
            )
        )
    return subjects


def _records(table: pd.DataFrame) -> list[dict]:
    return table.assign(significant=true(table["significant"])).to_dict("records")


def _labelled(pairs: pd.DataFrame) -> pd.DataFrame:
    return pairs.assign(label_a=labels_of(pairs, "_a"), label_b=labels_of(pairs, "_b"))


def _parts(table: pd.DataFrame, keys: list[str]) -> Callable[..., pd.DataFrame]:
    """A function from the values of `keys` to their rows, which may be none."""
    rows = table.groupby(keys).indices

    def part(*key: Hashable) -> pd.DataFrame:
        return table.take(rows.get(key if len(key) > 1 else key[0], []))

    return part
