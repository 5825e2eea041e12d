"""A collection of gene sets, and the text files that collections come in."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

from diffcoexpress.read.text import opened


@dataclass(frozen=True)
class Collection:
    """`sets` holds each term's gene ids, as the collection spells them; `names` may lack terms."""

    name: str
    sets: dict[str, list[str]]
    names: dict[str, str] = field(default_factory=dict)
    version: str = ""
    terms_of_use: str = ""


def lines_of(path: str | Path) -> Iterator[str]:
    with opened(path, newline=None) as file:
        yield from file


def retrieved(path: str | Path) -> str:
    """The version of a file from a database that changes daily and names no release."""
    return f"retrieved {date.fromtimestamp(Path(path).stat().st_mtime)}"
