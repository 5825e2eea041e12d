"""A decision that the product made for the user, kept with its reason."""

from typing import NamedTuple


class Choice(NamedTuple):
    """One row of a `choices.tsv`. `reason` is a whole sentence that a report can show as it is."""

    setting: str
    value: str
    reason: str
