"""A collection of gene sets, and the text files that collections come in."""

import gzip
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

from diffcoexpress.errors import InputError


@dataclass(frozen=True)
class Collection:
    """`sets` holds each term's gene ids, as the collection spells them; `names` may lack terms."""

    name: str
    sets: dict[str, list[str]]
    names: dict[str, str] = field(default_factory=dict)
    version: str = ""
    terms_of_use: str = ""


def lines_of(path: str | Path) -> Iterator[str]:
    opener = gzip.open if str(path).lower().endswith(".gz") else open
    try:
        with opener(path, "rt", encoding="utf-8-sig") as file:
            yield from file
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text. Save it as tab-separated UTF-8.") from None
    except EOFError, gzip.BadGzipFile, zlib.error:
        raise InputError(f"{path} is cut short, or is no gzip file.") from None


def retrieved(path: str | Path) -> str:
    """The version of a file from a database that changes daily and names no release."""
    return f"retrieved {date.fromtimestamp(Path(path).stat().st_mtime)}"
