"""Walk through GEO's text formats without holding them in memory. The rules import this."""

import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from diffcoexpress.errors import InputError
from diffcoexpress.read.text import Row, opened

Format = Literal["dataset", "family", "matrix", "platform"]
FORMATS: dict[str, Format] = {
    "^DATASET": "dataset",
    "^SERIES": "family",
    "!SERIES_": "matrix",
    "^PLATFORM": "platform",
    "^ANNOTATION": "platform",
}
FIELD = re.compile(r"!([A-Za-z]+)_([^\t=]*?)(?:\t| *= ?|$)(.*)")


@dataclass
class Entity:
    """A series, platform, sample or DataSet. `table` can be read until the next entity is asked for.

    A series matrix is one entity, and its fields keep their prefix, as in `sample_title`.
    """

    kind: str
    name: str
    fields: dict[str, list[str]] = field(default_factory=dict)
    table: Iterator[Row] = field(default_factory=lambda: iter(()))

    def first(self, key: str) -> str:
        return self.fields.get(key, [""])[0]


def geo_format(path: str | Path) -> Format | None:
    """Which of GEO's formats a file is in, by its content."""
    with opened(path, errors="replace") as file:
        start = file.read(4096).upper().lstrip().lstrip('"')
    if not start.startswith(("^", "!")):
        return None
    lines = start.splitlines()
    return next((name for line in lines for mark, name in FORMATS.items() if line.startswith(mark)), None)


def entities(path: str | Path) -> Iterator[Entity]:
    """Each entity, at the start of its table or else at its end. A table that never ends is an error."""
    # Submitters' descriptions hold stray bytes and carriage returns.
    with opened(path, errors="replace", newline="\n") as file:
        lines = enumerate(file, 1)
        entity, is_given = Entity("matrix", ""), False
        for _, line in lines:
            line = line.rstrip("\r\n")
            if line.startswith("^"):
                if entity.fields and not is_given:
                    yield entity
                kind, _, name = line[1:].partition("=")
                entity, is_given = Entity(kind.strip().lower(), name.strip()), False
            elif not (found := FIELD.match(line)):
                continue
            elif line.lower().startswith("!series_table_begin"):
                deque(_table(path, lines), maxlen=0)  # The authors' own table, such as of patients.
            elif found[2].lower().endswith("table_begin"):
                entity.table = _table(path, lines)
                if not is_given:
                    yield entity
                is_given = True
                deque(entity.table, maxlen=0)
            else:
                key = f"{found[1]}_{found[2]}" if entity.kind == "matrix" else found[2]
                entity.fields.setdefault(key.lower(), []).append(found[3])
        if entity.kind == "matrix" and not is_given:
            raise cut_short(path, "it ends before its table")
        if not is_given:
            yield entity


def cut_short(path: str | Path, sign: str) -> InputError:
    return InputError(f"{path} is cut short (truncated): {sign}. Download it again.")


def _table(path: str | Path, lines: Iterator[tuple[int, str]]) -> Iterator[Row]:
    # A row is given only once another line follows it, so that half a row is reported as a cut.
    previous = None
    for number, line in lines:
        if line.startswith("^"):
            break
        if previous:
            yield previous
        if line.startswith("!") and "_table_end" in line.lower():
            return
        previous = None if line.isspace() else Row(number, line.rstrip("\r\n").replace('"', "").split("\t"))
    raise cut_short(path, "a table has no end")
