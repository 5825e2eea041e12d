"""Check groups that a config lists, often by position, against what the source says of its samples."""

from itertools import combinations

from diffcoexpress.config import Settings
from diffcoexpress.errors import InputError, listing
from diffcoexpress.read.sheet import Sheet

# These can differ between any two samples, so they confirm nothing.
FREE_TEXT = ("sample", "title", "source")


def confirm_groups(sheet: Sheet, groups: Settings | None, word: str, dataset: str) -> None:
    """Stop unless a column of the source gives no value to two groups. Those named with `word` decide."""
    if not groups:
        raise InputError(f"Config, datasets.{dataset}: `confirm_groups_by` needs groups listed in `samples`.")
    own = [header for header in sheet if header not in (*FREE_TEXT, *groups)]
    named = [header for header in own if word.casefold() in header.casefold()]
    for column, members in groups.items():
        values = {header: _by_group(sheet[header], sheet[column], list(members)) for header in named or own}
        if any(_are_apart(list(found.values())) for found in values.values()):
            continue
        cause = f"no column of the source tells them apart. It has {listing(own) or 'none'}"
        if named:
            held = (f"{group} has {listing(sorted(cells))}" for group, cells in values[named[0]].items())
            cause = f"they are mixed in its column {named[0]!r}: {'; '.join(held)}"
        raise InputError(
            f"Data set {dataset!r}: the groups in samples.{column} must differ in {word}, but {cause}. "
            "Are the samples in the order that the config expects?"
        )


def _by_group(cells: list[str], labels: list[str], groups: list[str]) -> dict[str, set[str]]:
    return {
        group: {cell for cell, label in zip(cells, labels, strict=True) if label == group} for group in groups
    }


def _are_apart(values: list[set[str]]) -> bool:
    return not any("" in cells for cells in values) and all(
        a.isdisjoint(b) for a, b in combinations(values, 2)
    )
