"""The one error that users can mend, and help in wording it."""

from collections.abc import Iterable
from difflib import get_close_matches
from itertools import islice


class InputError(ValueError):
    """A fault in a user's config or data. Its message is shown as it is, without a traceback."""


def listing(items: Iterable[object], most: int = 8) -> str:
    """Quote the first few items, and count the rest."""
    remaining = iter(items)
    shown = ", ".join(repr(str(item)) for item in islice(remaining, most))
    rest = sum(1 for _ in remaining)
    return f"{shown} and {rest} more" if rest else shown


def suggestion(given: object, choices: Iterable[object]) -> str:
    """A sentence that names the nearest valid choice, or else lists the choices."""
    by_folded = {str(choice).casefold(): str(choice) for choice in choices}
    nearest = get_close_matches(str(given).casefold(), by_folded, n=1)
    if nearest:
        return f"Did you mean {by_folded[nearest[0]]!r}?"
    return f"The choices are {listing(by_folded.values(), most=20)}." if by_folded else "There are none."
