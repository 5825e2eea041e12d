"""Read a sample sheet. The rules import this, so it needs no numpy."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from jsonschema import Draft202012Validator

from diffcoexpress.config import load_schema
from diffcoexpress.errors import InputError, listing, suggestion
from diffcoexpress.read.text import Row, heading, rows_of, tidy

Sheet = dict[str, list[str]]
SAMPLE_HEADINGS = ("sample", "sampleid", "samplename", "samples")
MOST_TITLE_ROWS = 30


def read_sheet(path: str | Path, worksheet: str | None = None) -> Sheet:
    """Each column's cells as text, with the samples' names first, as `sample`. Missing cells are empty."""
    rows = [
        Row(line, [tidy(cell) for cell in cells])
        for line, cells in rows_of(path, lambda rows: _header_index(rows) is not None, worksheet)
        if len(cells) > 1 or not cells[0].startswith(("#", "```"))
    ] or [Row(1, [""])]
    start = _header_index(rows) or 0
    header, body = _named_header(path, rows[start], rows[start + 1 :]), rows[start + 1 :]
    for line, cells in body:
        if any(cells[len(header) :]):
            raise InputError(
                f"{path}, line {line}: there are {len(cells)} cells, but the header has {len(header)}."
            )
        cells += [""] * (len(header) - len(cells))
    sheet: Sheet = {"sample": []}
    sheet |= {name: [row.cells[index] for row in body] for index, name in enumerate(header) if name}
    _check(path, sheet, [row.line for row in body])
    return sheet


def sheet_of(records: Sequence[Mapping[str, str]]) -> Sheet:
    """A sheet from one record a sample. Records need not share their keys."""
    columns = dict.fromkeys(key for record in records for key in record)
    return {column: [record.get(column, "") for record in records] for column in columns}


def records_of(sheet: Sheet) -> dict[str, dict[str, str]]:
    """Each sample's cells, by its name."""
    return {
        sample: {column: cells[index] for column, cells in sheet.items()}
        for index, sample in enumerate(sheet["sample"])
    }


def rows_for(sheet: Sheet, samples: Iterable[str]) -> Sheet:
    records = records_of(sheet)
    return sheet_of([records[sample] for sample in samples])


def with_groups(sheet: Sheet, groups: Mapping[str, Mapping[str, Sequence[Any]]]) -> Sheet:
    """Add the columns that a config lists. If they name every sample, they also set the order."""
    records = records_of(sheet)
    named: dict[str, None] = {}
    for column, members in groups.items():
        assigned: dict[str, str] = {}
        for group, entries in members.items():
            for sample in (name for entry in entries for name in _samples_named(str(entry), sheet["sample"])):
                if assigned.setdefault(sample, group) != group:
                    raise InputError(
                        f"Config, samples.{column}: {sample!r} is in both {assigned[sample]!r} and {group!r}."
                    )
        for sample, record in records.items():
            record[column] = assigned.get(sample, "")
        named |= dict.fromkeys(assigned)
    return sheet_of([records[sample] for sample in (named if len(named) == len(records) else records)])


def _samples_named(entry: str, samples: list[str]) -> list[str]:
    if entry in samples:
        return [entry]
    span = re.fullmatch(r"#(\d+)(?:-(\d+))?", entry)
    if not span:
        raise InputError(f"Config, samples: there is no sample {entry!r}. {suggestion(entry, samples)}")
    first, last = int(span[1]), int(span[2] or span[1])
    if not 1 <= first <= last <= len(samples):
        raise InputError(f"Config, samples: {entry!r} does not lie within the {len(samples)} samples.")
    return samples[first - 1 : last]


def _header_index(rows: list[Row]) -> int | None:
    """The fullest row that names the sample column. A title or a condition may read `Sample` too."""
    repeats = Counter(place for _, cells in rows for place in enumerate(cells))
    fullness = {
        index: len(set(cells) - {""})
        for index, (_, cells) in enumerate(rows[:MOST_TITLE_ROWS])
        if any(
            heading(cell) in SAMPLE_HEADINGS and repeats[column, cell] < 3
            for column, cell in enumerate(cells)
        )
    }
    return max(fullness, key=fullness.__getitem__, default=None)


def _named_header(path: str | Path, row: Row, body: list[Row]) -> list[str]:
    header = list(row.cells)
    # R writes no name above its row names.
    if all(len(cells) == len(header) + 1 for _, cells in body) and any(cells[-1] for _, cells in body):
        header.insert(0, "")
    headings = [heading(name) for name in header]
    column = next((headings.index(name) for name in SAMPLE_HEADINGS if name in headings), None)
    if column is None and (header[0] or not any(header)):
        raise InputError(
            f"{path}, line {row.line}: there is no column 'sample', to hold the names that the expression "
            f"table gives its samples. The columns are {listing(header)}."
        )
    header[column or 0] = "sample"
    for name, count in Counter(filter(None, header)).items():
        if count > 1:
            raise InputError(f"{path}, line {row.line}: {count} columns are named {name!r}.")
    return header


def _check(path: str | Path, sheet: Sheet, lines: list[int]) -> None:
    for error in Draft202012Validator(load_schema("samples.schema.yaml")).iter_errors(sheet):
        samples = sheet["sample"]
        if error.validator == "minItems":
            raise InputError(f"{path} has a header and no samples.")
        if "" in samples:
            raise InputError(f"{path}, line {lines[samples.index('')]}: the column 'sample' is empty.")
        repeated = Counter(samples).most_common(1)[0][0]
        places = " and ".join(
            str(line) for line, name in zip(lines, samples, strict=True) if name == repeated
        )
        raise InputError(f"{path}, lines {places}: the sample {repeated!r} is listed more than once.")
