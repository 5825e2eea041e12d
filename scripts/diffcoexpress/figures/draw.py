"""Which figures a comparison gets. Each is named `SUBJECT.KIND`, with a kind of captions.py."""

import gc
from collections.abc import Iterator
from pathlib import Path

import pandas as pd
from matplotlib.figure import Figure

from diffcoexpress.design.split import OUTLYING_DISTANCE
from diffcoexpress.figures.checks import (
    components,
    covariates,
    dendrogram,
    distances,
    distributions,
    null_distribution,
)
from diffcoexpress.figures.data import Data
from diffcoexpress.figures.genes import correlation_images, network, profiles
from diffcoexpress.figures.overview import heat_map, module_map, permutation_matrix
from diffcoexpress.figures.randomness import against_random
from diffcoexpress.figures.style import save, short
from diffcoexpress.figures.table import table_picture
from diffcoexpress.read.sheet import read_sheet
from diffcoexpress.report.listings import (
    MEAN_R,
    RANDOMNESS,
    group_table,
    pair_table,
    sign_changes,
    term_table,
    without_links,
)
from diffcoexpress.report.results import Results, true
from diffcoexpress.report.subjects import Subject, called_groups, groups_of, modules_of
from diffcoexpress.stats.rediscovery import critical_score

# Each figure's name, the figure, and whether it also gets a PNG.
Figures = Iterator[tuple[str, Figure, bool]]
PAIRS_AT_EACH_END = 5
TERMS_IN_TABLE = 3
FEATURED = 3
# The paper clusters in the first condition alone, and its tables have up to 13 groups.
MOST_FEATURED = 15


def draw(part: str, results: Results, seed: int, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    if part == "coxpress":
        figures = _of_coxpress(results, seed)
    else:
        figures = _of_diffcoex(results) if part == "diffcoex" else _of_data(results)
    # Every figure leaves cycles behind, and each collection would walk all the imported modules again.
    gc.freeze()
    for name, figure, png in figures:
        save(figure, folder / name, png)


def _of_data(results: Results) -> Figures:
    samples, shares = results["samples"], results["components"]["variance_share"]
    conditions = samples["condition"].astype(pd.CategoricalDtype(results.conditions))
    yield "samples.distributions", distributions(results["dataset_distributions"]), True
    yield "samples.outliers", distances(samples, conditions, OUTLYING_DISTANCE), True
    yield "condition.pca", components(samples, shares, "Condition", conditions), True
    sheet = read_sheet(results.paths["dataset_samples"])
    for number, (name, values) in enumerate(covariates(sheet, samples, results.settings), start=1):
        yield f"covariate-{number}.pca", components(samples, shares, name, values), True


def _of_diffcoex(results: Results) -> Figures:
    if len(tree := results["diffcoex_tree"]):
        height = float(results["diffcoex_choices"].set_index("setting")["value"]["cut_height"])
        yield "modules.dendrogram", dendrogram(tree, results["diffcoex_modules"], height), True
    yield from _null(results["diffcoex_null"], results["diffcoex_summary"], "modules")
    ranked = modules_of(results)
    if not ranked:
        return
    data, tests = Data(results.study, results.settings), results["diffcoex_tests"]
    modules = sorted(ranked, key=lambda module: module.facts["module"])
    reference = len(data.conditions) - 1
    for condition in range(reference):
        yield f"condition-{condition + 1}.heatmap", heat_map(data, modules, condition, reference), True
    yield "modules.map", module_map(modules, tests), True
    if permutations := results.settings["permutations"]:
        yield "modules.permutations", permutation_matrix(modules, tests, permutations), True
    if len(results["enrichment"]):
        table = without_links(term_table(ranked, "Module", TERMS_IN_TABLE), ranked)
        yield "modules.enrichment_table", table_picture(table, "Enriched terms"), True
    for module in modules:
        partner = modules[module.facts["partner"] - 1]
        yield from _of_subject(data, module, partner, True)
        if len(module.terms):
            term = module.terms.iloc[0]
            members = module.members[module.members["label"].isin(term["genes"].split(";"))]
            if len(members):
                title = f"{module.title}: {term['name'] or term['term']}"
                yield f"{module.slug}.term", profiles(data, title, members), True


def _of_coxpress(results: Results, seed: int) -> Figures:
    yield from _null(results["coxpress_null"], results["coxpress_groups"], "groups")
    yield "pairs.sign_table", table_picture(sign_changes(results), "Pairs that change sign"), True
    subjects = groups_of(results)
    if not subjects:
        return
    called = called_groups(results).sort_values("mean_diff", ascending=False, kind="stable")
    for number, name in enumerate(results.conditions, start=1):
        own = called[true(called["called_published"]) & (called["clustered_in"] == name)]
        table = group_table(results, own, RANDOMNESS | MEAN_R) | {"Group": own["group"].tolist()}
        yield (
            f"condition-{number}.groups_table",
            table_picture(table, f"Groups of {short(name, 40)} (1)"),
            True,
        )
    data = Data(results.study, results.settings)
    for place, group in enumerate(subjects):
        featured = group.facts["place"] < _featured_count(results, group)
        if featured or place < results.settings["drawn_groups"]:
            yield from _of_subject(data, group, group, featured)
        if featured:
            yield (
                f"{group.slug}.random",
                against_random(data, group, results["coxpress_random_t"], seed),
                True,
            )
            table = pair_table(group, PAIRS_AT_EACH_END, PAIRS_AT_EACH_END)
            title = f"{short(group.title, 40)}: most and least changed pairs"
            yield f"{group.slug}.pairs_table", table_picture(table, title), True


def _featured_count(results: Results, group: Subject) -> int:
    if results.settings["featured_groups"] != "auto":
        return results.settings["featured_groups"]
    is_first = group.facts["clustered_in"] == results.conditions[0]
    return (
        MOST_FEATURED
        if group.significant or (is_first and results.settings["preset"] == "paper")
        else FEATURED
    )


def _of_subject(data: Data, subject: Subject, partner: Subject, png: bool) -> Figures:
    shown = [subject] if partner is subject else [subject, partner]
    title = ", then ".join(part.title for part in shown)
    yield (
        f"{subject.slug}.correlations",
        correlation_images(data, title, [part.members for part in shown]),
        png,
    )
    yield f"{subject.slug}.profiles", profiles(data, subject.title, subject.members), png
    yield f"{subject.slug}.network", network(subject), png


def _null(null: pd.DataFrame, tested: pd.DataFrame, what: str) -> Figures:
    if len(scores := null["best_score"]):
        yield f"{what}.null", null_distribution(scores, tested, critical_score(scores.to_numpy()), what), True
