"""A table and labels in, result tables out, through the same code as the workflow's rules."""

from collections.abc import Iterable, Mapping
from itertools import filterfalse
from typing import Any
from warnings import warn

import pandas as pd

from diffcoexpress.config import resolve
from diffcoexpress.costs import Shape, whole_comparison
from diffcoexpress.coxpress.members import member_table
from diffcoexpress.coxpress.method import CoXpress
from diffcoexpress.coxpress.ranked_pairs import ranked_pair_table
from diffcoexpress.coxpress.tables import group_tables
from diffcoexpress.design.cells import column, is_missing
from diffcoexpress.design.feasibility import design_warnings, rediscovery_warnings
from diffcoexpress.design.selection import design_settings, select
from diffcoexpress.design.split import split
from diffcoexpress.design.study import Study
from diffcoexpress.design.tables import study_tables
from diffcoexpress.diffcoex.method import DiffCoEx
from diffcoexpress.diffcoex.network_tables import network_tables
from diffcoexpress.diffcoex.search_tables import search_tables
from diffcoexpress.diffcoex.significance_tables import significance_tables
from diffcoexpress.diffcoex.summary_tables import summary_tables
from diffcoexpress.errors import InputError, listing
from diffcoexpress.machine import memory_mb, refuse_if_too_large
from diffcoexpress.overlap import overlap_table
from diffcoexpress.prepare.pipeline import prepare
from diffcoexpress.tables import choices_table

Tables = dict[str, pd.DataFrame]
NAME = "notebook"


def compare(
    expression: pd.DataFrame,
    labels: Iterable[object] | pd.DataFrame,
    *,
    genes: Mapping[Any, object] | pd.Series | None = None,
    dataset: dict | None = None,
    seed: int | None = None,
    threads: int = 2,
    **comparison: Any,
) -> Tables:
    """Prepare the data and run both methods.

    Parameters
    ----------
    expression
        Features by samples.
    labels
        Each sample's condition, as a list in the order of the columns or as a Series indexed by
        sample; or a sample sheet, in which `by` names the column.
    genes
        Each feature's gene. Without it, features are genes.
    dataset
        A data set's keys, as in the config, such as ``{"values": "log", "max_genes": 2000}``.
    seed
        As in the config.
    threads
        The cores to use. Results do not depend on it.
    **comparison
        A comparison's keys, as in the config. `conditions` defaults to all, in order of appearance.

    Returns
    -------
    The workflow's tables, each under its path without the ending, such as ``"diffcoex/summary"``.
    """
    study, config, tables = study_of(expression, labels, dataset, seed, **comparison)
    settings, seed = config["comparisons"][NAME], int(config["seed"])
    refuse_if_too_large(whole_comparison(Shape(*study.values.shape), settings).memory_mb, memory_mb())
    names = pd.DataFrame({"feature": study.features, "gene": study.features})
    if genes is not None:
        names["gene"] = (
            names["feature"].map(_as_text(pd.Series(genes)).rename(index=str).to_dict()).fillna("")
        )
    tables |= study_tables(study)
    if settings["diffcoex"]:
        tables |= _within("diffcoex", _diffcoex(DiffCoEx(study, settings["diffcoex"], threads), names, seed))
    if settings["coxpress"]:
        tables |= _within("coxpress", _coxpress(CoXpress(study, settings["coxpress"], threads), names, seed))
    if settings["diffcoex"] and settings["coxpress"]:
        needed = ("diffcoex/modules", "diffcoex/summary", "coxpress/members", "coxpress/groups")
        tables["overlap"] = overlap_table(*(tables[name] for name in needed))
    if sets := settings["test_sets"]:
        # Matching gene sets is slow to import.
        from diffcoexpress.download.fetch import fetch
        from diffcoexpress.enrich.gmt import read_gmt
        from diffcoexpress.enrich.load import matcher
        from diffcoexpress.enrich.organisms import organism_of
        from diffcoexpress.named_sets import set_table

        matched = matcher(names.assign(entrez=""), organism_of(config["datasets"][NAME]["organism"]), fetch)
        tables["set_tests"] = set_table(study, matched(read_gmt(sets["gmt"])), sets, seed)
    return tables


def study_of(
    expression: pd.DataFrame,
    labels: Iterable[object] | pd.DataFrame,
    dataset: dict | None = None,
    seed: int | None = None,
    **comparison: Any,
) -> tuple[Study, dict, Tables]:
    """The first half of `compare`: the study, the whole config, and the data set's tables."""
    sheet = _sheet([str(sample) for sample in expression.columns], labels)
    comparison = {"dataset": NAME, "by": "condition"} | comparison
    present = filterfalse(is_missing, dict.fromkeys(column(sheet.to_dict("list"), comparison["by"], "by")))
    comparison["conditions"] = list(map(str, comparison.get("conditions", present)))
    config = resolve(
        {"datasets": {NAME: {"expression": NAME} | (dataset or {})}, "comparisons": {NAME: comparison}}
        | ({} if seed is None else {"seed": seed})
    )
    settings = config["comparisons"][NAME]
    prepared = prepare(expression.rename(columns=str)[list(sheet.index)], config["datasets"][NAME])
    sheet = sheet.loc[prepared.matrix.samples].reset_index(names="sample")
    selection = select({str(header): cells.tolist() for header, cells in sheet.items()}, settings, NAME)
    warnings = [choice.reason for choice in prepared.warnings]
    for warning in warnings + design_warnings(selection) + rediscovery_warnings(settings):
        warn(warning, stacklevel=3)
    study = split(prepared.matrix, selection, design_settings(settings)["drop_floored"], NAME)
    return (
        study,
        config,
        {"dataset/choices": choices_table(prepared.choices), "dataset/dropped": prepared.dropped},
    )


def _sheet(samples: list[str], labels: Iterable[object] | pd.DataFrame) -> pd.DataFrame:
    """Text cells, indexed by sample."""
    if isinstance(labels, pd.DataFrame):
        sheet = labels.set_index("sample") if "sample" in labels else labels
    else:
        sheet = pd.Series(labels, name="condition").to_frame()
    # A plain count from 0 names no samples, unless that is how the columns are named too.
    if isinstance(sheet.index, pd.RangeIndex) and set(sheet.index.astype(str)) != set(samples):
        if len(sheet) != len(samples):
            raise InputError(
                f"There are {len(sheet)} labels for {len(samples)} samples, which must be the columns."
            )
        sheet = sheet.set_axis(samples)
    sheet = sheet.rename(index=str, columns=str).apply(_as_text)
    if unknown := [sample for sample in sheet.index if sample not in set(samples)]:
        raise InputError(f"These samples are labelled, but are no columns of the table: {listing(unknown)}.")
    if sheet.index.has_duplicates:
        raise InputError(f"Samples share a name: {listing(sheet.index[sheet.index.duplicated()])}.")
    return sheet


def _as_text(cells: pd.Series) -> pd.Series:
    return cells.convert_dtypes().astype("string").fillna("").str.strip()


def _diffcoex(method: DiffCoEx, names: pd.DataFrame, seed: int) -> Tables:
    found = method.find()
    null = method.rediscover(seed, range(method.settings["rediscoveries"]))
    return (
        search_tables(found, method.settings, names)
        | significance_tables(method, found.modules, null, seed)
        | summary_tables(method, found.modules, null, method.stability(found.modules, seed), names)
        | network_tables(method, names)
    )


def _coxpress(method: CoXpress, names: pd.DataFrame, seed: int) -> Tables:
    partitions = method.find()
    null = method.rediscover(seed, range(method.settings["rediscoveries"]))
    return group_tables(method, partitions, null, seed) | {
        "members": member_table(method.study.conditions, partitions, names),
        "group_pairs": ranked_pair_table(method, partitions, names),
    }


def _within(folder: str, tables: Tables) -> Tables:
    return {f"{folder}/{name}": table for name, table in tables.items()}
