"""Where DiffCoEx's modules and coXpress's groups share genes."""

import pandas as pd

GROUP = ["clustered_in", "group"]


def overlap_table(
    modules: pd.DataFrame, summary: pd.DataFrame, members: pd.DataFrame, groups: pd.DataFrame
) -> pd.DataFrame:
    """A row for each module and group, of three or more genes, that have a gene in common."""
    shared = members.merge(modules[["feature", "module"]], on="feature").groupby(["module", *GROUP]).size()
    by_group = groups.groupby(GROUP).agg(
        group_size=("size", "first"), group_significant=("significant", "max")
    )
    by_module = summary.set_index("module")[["size", "significant"]].add_prefix("module_")
    table = shared.rename("shared").reset_index()
    table = table.join(by_module, on="module", how="inner").join(by_group, on=GROUP, how="inner")
    table["jaccard"] = table["shared"] / (table["module_size"] + table["group_size"] - table["shared"])
    return table.sort_values(["module", "shared"], ascending=[True, False], kind="stable", ignore_index=True)
