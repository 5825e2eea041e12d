"""Lay a collection over the analysed features, which collapse to genes."""

from collections import Counter
from collections.abc import Callable, Iterable
from itertools import chain

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from diffcoexpress.enrich.collection import Collection
from diffcoexpress.enrich.identifiers import GeneIndex, kind_of, plain
from diffcoexpress.enrich.membership import Membership
from diffcoexpress.errors import InputError, listing

# Of the analysed genes or of the collection's, whichever are fewer.
LEAST_MATCHING = 0.05


class FewMatchesError(InputError):
    """The data and the collection seem to name their genes differently."""


def match(collection: Collection, genes: pd.DataFrame, index: GeneIndex | None = None) -> Membership:
    """`genes` has the text columns `feature gene entrez`. Without `index`, ids are compared as written."""
    columns = _id_columns(genes)
    labels = [
        gene or entrez or feature for gene, entrez, feature in genes[["gene", "entrez", "feature"]].values
    ]
    members = list(dict.fromkeys(chain.from_iterable(collection.sets.values())))
    ids = [plain(member) for member in members]
    _check_descriptions(collection, {*ids, *columns["gene"], *columns["entrez"]})
    analysed = len(
        {gene or entrez for gene, entrez in zip(columns["gene"], columns["entrez"], strict=True)} - {""}
    )
    if index:
        ids = [index.entrez(member) or member for member in ids]
        columns = _translated(columns, index)
    key_of = _case_rule(columns["gene"], ids)
    keys = list(map(key_of, ids))
    gene_of_feature, gene_of_key = _collapse(
        [list(map(key_of, cells)) for cells in columns.values()], set(keys)
    )
    gene_of_member = {
        member: gene_of_key[key] for member, key in zip(members, keys, strict=True) if key in gene_of_key
    }

    annotated = set(gene_of_member.values())
    enough = max(1, LEAST_MATCHING * min(analysed or len(genes), len(set(keys))))
    if len(annotated) < enough or not (index or _have_same_kind(columns, ids)):
        raise FewMatchesError(
            _explain(collection.name, len(annotated), analysed, labels, members, bool(index))
        )

    label_of: dict[str, str] = {}
    for label, gene in sorted(zip(labels, gene_of_feature, strict=True)):
        if gene in annotated:
            label_of.setdefault(gene, label)
    position = {gene: number for number, gene in enumerate(label_of)}
    position_of_member = {member: position[gene] for member, gene in gene_of_member.items()}
    return Membership(
        name=collection.name,
        terms=np.array(list(collection.sets), dtype=str),
        names=np.array([collection.names.get(term, term) for term in collection.sets], dtype=str),
        genes=np.array(list(label_of.values()), dtype=str),
        matrix=_incidence(collection.sets.values(), position_of_member, len(position)),
        features=genes["feature"].to_numpy(dtype=str),
        gene_of_feature=np.array([position.get(gene, -1) for gene in gene_of_feature]),
    )


def _id_columns(genes: pd.DataFrame) -> dict[str, list[str]]:
    """A probe of several genes (`A///B`) counts for none, and a numbered probe is no Entrez id."""
    columns = {
        name: ["" if "///" in cell else plain(cell) for cell in genes[name].tolist()]
        for name in ("entrez", "gene", "feature")
    }
    columns["feature"] = ["" if feature.isdecimal() else feature for feature in columns["feature"]]
    return columns


def _translated(columns: dict[str, list[str]], index: GeneIndex) -> dict[str, list[str]]:
    """A feature's first id that NCBI knows takes the place of all its ids."""
    known = [next(filter(None, map(index.entrez, row)), "") for row in zip(*columns.values(), strict=True)]
    return {
        name: [entrez or cell for entrez, cell in zip(known, cells, strict=True)]
        for name, cells in columns.items()
    }


def _have_same_kind(columns: dict[str, list[str]], ids: list[str]) -> bool:
    """Whether most genes have the collection's main kind of id. If not, only a biased few can match."""
    [(kind, _)] = Counter(map(kind_of, ids)).most_common(1)
    rows = [row for row in zip(*columns.values(), strict=True) if row[0] or row[1]]
    return sum(any(cell and kind_of(cell) == kind for cell in row) for row in rows) >= len(rows) / 2


def _case_rule(ours: Iterable[str], theirs: Iterable[str]) -> Callable[[str], str]:
    """Ignore case, but for the symbols that both sides spell in two ways, like the fly's dl and Dl."""
    spellings = [Counter(name.casefold() for name in set(side)) for side in (ours, theirs)]
    distinct = {name for name, count in (spellings[0] & spellings[1]).items() if count > 1}
    return lambda name: name if name.casefold() in distinct else name.casefold()


def _collapse(columns: list[list[str]], wanted: set[str]) -> tuple[list[str], dict[str, str]]:
    """Each feature's gene, and each id's gene. The column that matches best defines the genes."""
    columns = sorted(columns, key=lambda column: -len(wanted.intersection(column)))
    rows = [[cell for cell in row if cell] for row in zip(*columns, strict=True)]
    gene_of_key = {cell: cell for cell in columns[0] if cell}
    # Rows with the defining id go first, so that a row without one joins the gene of its other ids.
    for row in sorted(rows, key=lambda row: (bool(row) and row[0] not in gene_of_key, row)):
        for cell in row:
            gene_of_key.setdefault(cell, gene_of_key.get(row[0], row[0]))
    return [gene_of_key[row[0]] if row else "" for row in rows], gene_of_key


def _incidence(sets: Iterable[list[str]], position: dict[str, int], genes: int) -> csr_array:
    rows = [sorted({position[member] for member in members if member in position}) for members in sets]
    starts = np.cumsum([0, *map(len, rows)])
    indices = np.fromiter(chain.from_iterable(rows), np.int32)
    return csr_array((np.ones(len(indices), np.int32), indices, starts), shape=(len(rows), genes))


def _check_descriptions(collection: Collection, ids: set[str]) -> None:
    """A GMT file without its second column would silently lose each set's first gene."""
    genes = ids.intersection(name for term, name in collection.names.items() if name not in term)
    if len(genes) > len(collection.sets) / 2:
        raise InputError(
            f"The second column of {collection.name!r} holds genes ({listing(sorted(genes), 3)}), "
            "where a GMT file has descriptions. Put a description, or `na`, between each term and its genes."
        )


def _explain(
    name: str, found: int, analysed: int, ours: list[str], theirs: list[str], translated: bool
) -> str:
    def examples(ids: list[str]) -> str:
        return listing(ids[:: max(1, len(ids) // 5)][:5]) or "nothing"

    remedy = "Check `organism`" if translated else "Give the `organism`, so that ids can be translated"
    return (
        f"Only {found} of the {analysed} analysed genes are among the {len(theirs)} in the sets {name!r}.\n"
        f"  The data's ids look like {examples(ours)}.\n"
        f"  The sets' ids look like {examples(theirs)}.\n"
        f"{remedy}, give an `annotation` if the features are probes, or take these sets out of the config."
    )
