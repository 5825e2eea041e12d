"""The modules and groups that get an enrichment test."""

import pandas as pd

COLUMNS = ["method", "clustered_in", "module", "feature"]


def diffcoex_members(modules: pd.DataFrame) -> pd.DataFrame:
    """Every module. Module 0 is the features that are in none."""
    return modules[modules["module"] != 0].assign(method="diffcoex", clustered_in="")[COLUMNS]


def coxpress_members(members: pd.DataFrame, groups: pd.DataFrame) -> pd.DataFrame:
    """The groups that the published rule or the calibrated test calls, against any other condition."""
    called = groups[groups[["called_published", "significant"]].fillna(False).any(axis=1)]
    kept = members.merge(called[["clustered_in", "group"]].drop_duplicates())
    return kept.assign(method="coxpress", module=kept["group"])[COLUMNS]
