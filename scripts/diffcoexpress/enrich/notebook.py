"""Enrichment of a table of modules, through the same code as the rules."""

from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd

from diffcoexpress.config import Settings, conform, load_schema
from diffcoexpress.download.fetch import fetch
from diffcoexpress.enrich.catalogue import entries_of
from diffcoexpress.enrich.collection import Collection
from diffcoexpress.enrich.load import matcher, read_collections
from diffcoexpress.enrich.organisms import organism_of
from diffcoexpress.enrich.overlap import over_representation
from diffcoexpress.errors import InputError, listing


def enrich(
    modules: pd.DataFrame,
    gene_sets: str | Path | Iterable[str | Path] | Mapping[str, Iterable[object]] | None = None,
    organism: str | int | Settings | None = None,
    downloads: Settings | None = None,
    **settings: Any,
) -> pd.DataFrame:
    """Test each module for over-represented terms.

    Parameters
    ----------
    modules
        A row for every analysed feature, with `feature` and `module` (0 or missing for none).
        Optional columns `gene` and `entrez` name a probe's gene.
    gene_sets
        As in the config, or a mapping from terms to gene ids.
    organism, downloads
        As in the config.
    **settings
        `min_size` and `max_size`, as under `enrichment` in the config.

    Returns
    -------
    The columns of `enrichment.tsv`, from `module` on.
    """
    settings = conform(settings, load_schema("enrichment.schema.yaml"))
    if missing := {"feature", "module"} - set(modules):
        raise InputError(f"The table of modules lacks the column {listing(sorted(missing))}.")
    named = modules if "gene" in modules else modules.assign(gene=modules["feature"])
    # Whole numbers with gaps arrive as floats, which would be written as 7157.0.
    genes = named.reindex(columns=["feature", "gene", "entrez"]).convert_dtypes().astype("string").fillna("")
    if len(repeated := genes["feature"][genes["feature"].duplicated()]):
        raise InputError(f"The table of modules has several rows for {listing(repeated.unique())}.")

    species, fetcher = organism_of(organism), partial(fetch, settings=downloads)
    matched = matcher(genes, species, fetcher)
    if isinstance(gene_sets, Mapping):
        sets = {str(term): list(map(str, members)) for term, members in gene_sets.items()}
        memberships = [matched(Collection("gene_sets", sets))]
    else:
        listed = [gene_sets] if isinstance(gene_sets, str | Path) else gene_sets
        entries = entries_of(None if listed is None else list(map(str, listed)), species)
        if not entries:
            raise InputError("Give `gene_sets`, or an `organism` for GO and KEGG.")
        collections = read_collections(entries, species, fetcher)
        memberships = list(map(matched, collections, (entry.by_entrez for entry in entries), strict=True))
    members = modules[["module"]].assign(feature=genes["feature"].array)
    members = members[members["module"].notna() & (members["module"] != 0)]
    return over_representation(
        members, [sets.sized(settings["min_size"], settings["max_size"]) for sets in memberships]
    )
