"""Find the columns and values that a config names in a sample sheet."""

import yaml

from diffcoexpress.errors import InputError, suggestion
from diffcoexpress.read.sheet import Sheet

# Fewer than among numbers, since `none` and `-` can name a condition.
MISSING = frozenset({"", "na", "n/a", "#n/a", "nan", "null", "--"})


def is_missing(cell: str) -> bool:
    return cell.casefold() in MISSING


def column(sheet: Sheet, name: object, key: str) -> list[str]:
    """The cells under a header, whatever its letter case. `key` is the setting that names it."""
    wanted = str(name).strip()
    headers = [wanted] if wanted in sheet else [h for h in sheet if h.casefold() == wanted.casefold()]
    if len(headers) != 1:
        raise InputError(f"{key}: the sample sheet has no column {wanted!r}. {suggestion(wanted, sheet)}")
    return sheet[headers[0]]


def levels(cells: list[str], values: list[object], key: str) -> list[str]:
    """Each value as the sheet spells it. YAML has already turned `no` into false, and `007` into 7."""
    present = [level for level in dict.fromkeys(cells) if level]
    found = [_level(present, value, key) for value in values]
    folded = {_folded(level): level for level in found}
    if len(folded) == len(found):  # otherwise letter case carries meaning, as in genotypes
        for level in present:
            if level not in found and _folded(level) in folded:
                raise InputError(
                    f"{key}: the sample sheet has both {folded[_folded(level)]!r} and {level!r}. "
                    "Spell them alike if they are the same, or more distinctly if they are not."
                )
    return found


def _folded(level: str) -> str:
    return level.casefold().rstrip(".")


def _level(present: list[str], value: object, key: str) -> str:
    if isinstance(value, str):
        matches = [level for level in present if level == value.strip()]
    else:
        matches = [level for level in present if _reads_as(level, value)]
    if len(matches) > 1:
        raise InputError(f"{key}: {value} could be {matches[0]!r} or {matches[1]!r}. Put it in quotes.")
    if not matches:
        raise InputError(f"{key}: {str(value)!r} is not in the sample sheet. {suggestion(value, present)}")
    return matches[0]


def _reads_as(level: str, value: object) -> bool:
    try:
        read = yaml.safe_load(level)
    except yaml.YAMLError, ValueError:
        return False
    return read == value and isinstance(read, bool) == isinstance(value, bool)
