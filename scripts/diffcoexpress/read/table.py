"""Read an expression table: delimited text, a workbook or GCT."""

import re
from collections.abc import Iterator, Mapping
from itertools import chain
from operator import itemgetter
from pathlib import Path

import numpy as np

from diffcoexpress.choices import Choice
from diffcoexpress.errors import InputError, listing
from diffcoexpress.read.expression import Expression
from diffcoexpress.read.layout import TELLING_COLUMNS, Layout, find_layout
from diffcoexpress.read.limit import too_many_features
from diffcoexpress.read.names import match, plain_name
from diffcoexpress.read.numbers import Numbers, is_missing, meaning_of_commas
from diffcoexpress.read.sheet import Sheet
from diffcoexpress.read.text import Row, rows_of, tidy

HEAD_ROWS = range(40, 400)
HEAD_CELLS = 15_000
# A comment or a footnote, as opposed to a row whose separators were lost.
NOTE = re.compile(r"[#!`].*|.* [^\W\d]{3}.*")


def read_table(
    path: str | Path,
    wanted: Mapping[str, str],
    worksheet: str | None = None,
    most_features: int | None = None,
) -> Expression:
    """Read the samples in `wanted`, which maps the names that they may go by to them, or else all."""
    rows = rows_of(path, lambda rows: sum(len(row.cells) for row in rows), worksheet)
    head = _head(rows)
    declared_rows, described = None, 0
    if re.fullmatch(r"#1\.[23]", head[0].cells[0]):
        head, declared_rows, described = _without_gct_preamble(path, head)
    layout = find_layout(path, head, wanted)
    columns = [index for index in layout.numeric if index > described or not described]
    in_table = [layout.header[index] for index in columns]
    if layout.samples_in_rows:
        names = in_table
    else:
        found = match(in_table, wanted) if wanted else dict(enumerate(map(plain_name, in_table)))
        columns, names = [columns[i] for i in sorted(found)], [found[i] for i in sorted(found)]
        left_out = [plain_name(name) for i, name in enumerate(in_table) if i not in found]
        if "" in names:
            raise InputError(f"{path}: column {columns[names.index('')] + 1} holds numbers and has no name.")
        if not columns:
            return Expression(np.empty((0, 0)), [], {"sample": []}, left_out)

    data = [row for row in head if row.line >= layout.first_line]
    sample = [
        Row(line, [cells[i] for i in columns[:TELLING_COLUMNS] if i < len(cells)]) for line, cells in data
    ]
    numbers = Numbers(path, [layout.header[index] for index in columns], meaning_of_commas(path, sample))
    texts = _read_rows(path, chain(data, rows), layout, columns, numbers, most_features)
    row_names = texts.pop(layout.name_column)
    if declared_rows not in (None, len(row_names)):
        raise InputError(f"{path} declares {declared_rows} rows on line 2, and has {len(row_names)}.")
    values = np.frombuffer(numbers.values).reshape(len(row_names), len(columns))
    if layout.samples_in_rows:
        own = {layout.header[index]: cells for index, cells in texts.items() if not wanted}
        choice = Choice("layout", "samples in rows", f"The rows of {path} were taken as its samples.")
        return Expression(values.T, names, {"sample": []} | own | {"sample": row_names}, choices=[choice])
    sheet = {"sample": names} if wanted else _sheet(layout, columns, names)
    skipped = listing((cell for cells in layout.labels for cell in cells if cell), most=4)
    choices = [Choice("layout", "several header rows", f"{path} has more header rows: {skipped}.")]
    choices = (choices if layout.labels else []) + _other_columns(path, layout)
    return Expression(values, row_names, sheet, left_out, choices=choices)


def _other_columns(path: str | Path, layout: Layout) -> list[Choice]:
    used = {layout.name_column, *layout.numeric}
    if not (others := [name for index, name in enumerate(layout.header) if name and index not in used]):
        return []
    names = layout.header[layout.name_column] or f"column {layout.name_column + 1}"
    return [
        Choice("feature_names", names, f"In {path}, these hold no sample and are skipped: {listing(others)}.")
    ]


def _head(rows: Iterator[Row]) -> list[Row]:
    head: list[Row] = []
    for line, cells in rows:
        head.append(Row(line, [tidy(cell) for cell in cells]))
        if len(head) >= HEAD_ROWS.start and (
            len(head) * len(cells) > HEAD_CELLS or len(head) not in HEAD_ROWS
        ):
            break
    return head


def _without_gct_preamble(path: str | Path, head: list[Row]) -> tuple[list[Row], int, int]:
    """Line 2 counts the rows and samples, and in version 1.3 the columns and rows that describe them."""
    sizes = " ".join(head[1].cells).split() if len(head) > 3 else []
    if len(sizes) not in (2, 4) or not all(map(str.isdecimal, sizes)):
        raise InputError(f"{path}, line 2: a GCT file gives its numbers of rows and samples here.")
    rows, _, describing_columns, describing_rows = map(int, [*sizes, "1", "0"][:4])
    return [head[2], *head[3 + describing_rows :]], rows, describing_columns


def _read_rows(
    path: str | Path,
    rows: Iterator[Row],
    layout: Layout,
    columns: list[int],
    numbers: Numbers,
    most_features: int | None,
) -> dict[int, list[str]]:
    """Fill `numbers`, and return the columns of text that are worth keeping."""
    worded = set(range(len(layout.header))) - set(columns) if layout.samples_in_rows else set()
    texts: dict[int, list[str]] = {
        index: [] for index in sorted({layout.name_column, *(i for i in worded if layout.header[i])})
    }
    width = max(layout.name_column, *(index for index, name in enumerate(layout.header) if name)) + 1
    is_block = columns[-1] - columns[0] == len(columns) - 1
    pick = itemgetter(slice(columns[0], columns[-1] + 1)) if is_block else itemgetter(*columns)
    for count, (line, cells) in enumerate(rows):
        if len(cells) != width and (len(cells) < width or any(map(str.strip, cells[width:]))):
            if len(cells) == 1 and NOTE.fullmatch(cells[0]):
                continue
            if len(cells) > len(layout.header) or len(cells) <= max(columns[-1], *texts):
                raise InputError(
                    f"{path}, line {line}: the row that starts with {cells[0][:60]!r} has {len(cells)} "
                    f"cells, where the table has {width}. Is the file cut short, or a separator out of place?"
                )
        if count == most_features and not layout.samples_in_rows:
            raise too_many_features(f"{path} has more than {most_features:,} rows")
        numbers.add(line, pick(cells))
        for index, column in texts.items():
            column.append(tidy(cells[index]))
    if not numbers.values:
        raise InputError(f"{path} has no rows of numbers below {listing(layout.header, most=3)}.")
    return texts


def _sheet(layout: Layout, columns: list[int], names: list[str]) -> Sheet:
    """Without a sheet, further header rows describe the samples."""
    sheet = {"sample": names}
    for labels in layout.labels:
        name = labels[layout.name_column]
        if is_missing(name) or name in sheet:
            name = "group" if "group" not in sheet else f"group_{len(sheet)}"
        sheet[name] = [labels[index] for index in columns]
    return sheet
