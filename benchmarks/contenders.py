"""The procedures that the validation study compares. Each returns the gene sets that it calls changed."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
import pandas as pd

from cohorts import AS_IT_IS
from diffcoexpress.coxpress.method import CoXpress, Groups
from diffcoexpress.coxpress.tables import group_tables
from diffcoexpress.design.feasibility import ALPHA
from diffcoexpress.design.study import Study
from diffcoexpress.diffcoex.blocks import blocks_of, orient
from diffcoexpress.diffcoex.method import DiffCoEx
from diffcoexpress.diffcoex.significance_tables import significance_tables
from diffcoexpress.notebook import NAME, study_of
from diffcoexpress.stats.draws import permuted
from diffcoexpress.stats.partition import members
from diffcoexpress.stats.rediscovery import adjusted_p
from scenarios import Case

NO_NULL = np.empty(0)
Called = list[np.ndarray]


def _study(case: Case, method: str, **settings: object) -> tuple[Study, dict]:
    sheet = pd.DataFrame({"condition": case.labels} | case.columns)
    study, config, _ = study_of(
        pd.DataFrame(case.values), sheet, AS_IT_IS, **case.settings, **{method: settings}
    )
    return study, config["comparisons"][NAME][method]


def _rows(study: Study, sets: Called, called: np.ndarray) -> Called:
    return [
        study.features[genes].astype(int) for genes, is_called in zip(sets, called, strict=True) if is_called
    ]


def _significant(method: DiffCoEx | CoXpress, scores: np.ndarray, seed: int) -> np.ndarray:
    """The product's verdicts. The rediscoveries stop once the rest could not make any score significant."""
    null = np.full(method.settings["rediscoveries"], -np.inf)
    for start in range(0, len(null), 3):
        null[start : start + 3] = method.rediscover(seed, range(len(null))[start : start + 3])
        if not (adjusted_p(scores, null) <= ALPHA).any():
            break
    return adjusted_p(scores, null) <= ALPHA


def diffcoex_default(case: Case, seed: int) -> Called:
    method = DiffCoEx(*_study(case, "diffcoex"))
    modules = method.find().modules
    scores = method.blocks(modules).scores().max(axis=(0, 2), initial=0)
    return _rows(method.study, members(modules), _significant(method, scores, seed))


def diffcoex_published(case: Case, seed: int) -> Called:
    method = DiffCoEx(*_study(case, "diffcoex", preset="paper", permutations=39))
    modules = method.find().modules
    tests = significance_tables(method, modules, NO_NULL, seed)["tests"].query("p_published <= @ALPHA")
    called = np.isin(np.arange(1, modules.max() + 1), tests[["module_a", "module_b"]])
    return _rows(method.study, members(modules), called)


def split_half(case: Case, seed: int) -> Called:
    """The default search on half of the samples; the default score, with fixed modules, on the others."""
    study, settings = _study(case, "diffcoex")
    random = np.random.default_rng(seed)
    place = np.lexsort((random.random(len(study.labels)), study.block_numbers, study.labels)).argsort()
    found, held_out = (
        DiffCoEx(replace(study, outlying=study.outlying | (place % 2 == half)), settings) for half in (0, 1)
    )
    modules = found.find().modules
    orientation = orient(modules, found.profiles)

    def scores(labels: np.ndarray) -> np.ndarray:
        return (
            blocks_of(modules, orientation, held_out.pool.profiles(labels))
            .scores()
            .max(axis=(0, 2), initial=0)
        )

    labels, blocks = held_out.study.labels, held_out.study.block_numbers
    null = np.array([scores(permuted(labels, blocks, random)).max(initial=0) for _ in range(99)])
    return _rows(study, members(modules), adjusted_p(scores(labels), null) <= ALPHA)


def coxpress_default(case: Case, seed: int) -> Called:
    method = CoXpress(*_study(case, "coxpress"))
    groups = Groups.of(method.find())
    scores = method.scores(groups, method.measure(groups, method.profiles)[0]).max(axis=0)
    return _rows(method.study, groups.members, _significant(method, scores, seed))


def coxpress_published(case: Case, seed: int) -> Called:
    method = CoXpress(*_study(case, "coxpress", preset="paper", random_groups=500, bootstraps=0))
    partitions = method.find()
    table = group_tables(method, partitions, NO_NULL, seed)["groups"].query("called_published")
    home = dict(zip(method.study.conditions, partitions, strict=True))
    sets = [np.flatnonzero(home[row.clustered_in] == row.group) for row in table.itertuples()]
    return _rows(method.study, sets, np.ones(len(sets), dtype=bool))


CONTENDERS: dict[str, Callable[[Case, int], Called]] = {
    "DiffCoEx default": diffcoex_default,
    "coXpress default": coxpress_default,
    "DiffCoEx as published": diffcoex_published,
    "coXpress as published": coxpress_published,
    "Split half": split_half,
}
