"""Work out from a table's first rows where its header, its names and its numbers are."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

from diffcoexpress.errors import InputError
from diffcoexpress.read.names import file_stem, match
from diffcoexpress.read.numbers import is_missing, is_number
from diffcoexpress.read.sheet import SAMPLE_HEADINGS
from diffcoexpress.read.text import Row, heading

# Columns that describe a feature or a measurement in numbers, and are no sample.
DESCRIPTIVE = re.compile(
    r"chr(om(osome)?)?|start|end|stop|strand|(gene|effective|transcript)?length|width|gc|gi|index"
    r"|(entrez|ncbi)(gene)?(id)?|(gene|probe|probeset)?id|idref|description"
    r"|.*(detection|pval(ue)?|abscall).*"
    r"|mean|average|median|sum|total|basemean|log2?(fc|foldchange)|padj|fdr"
)
# What describes a sample in numbers: a column where samples are in rows, or a further row of the header.
TRAIT = re.compile(
    r"age|sex|gender|batch|group|condition|class|label|status|treatment|dose|time(point)?|replicate"
    r"|(patient|subject|donor|sample)(id)?|(body)?weight|height|bmi|rin|day|stage|grade|lib(rary)?size"
)
# What R and pandas put above a table's row names, on saving it once or twice.
UNNAMED = ("", "x", "unnamed0")
LOCATION = re.compile(r"chr(om(osome)?)?|start|end|stop|strand|locus|position|location")
# With samples in rows there are many thousand columns, and these are enough to tell words from numbers.
TELLING_COLUMNS = 500


@dataclass(frozen=True)
class Layout:
    """`header` has a name for each cell of a data row. `labels` are the other rows of words above them."""

    header: list[str]
    labels: list[list[str]]
    first_line: int
    name_column: int
    numeric: list[int]
    samples_in_rows: bool


def find_layout(path: str | Path, head: list[Row], wanted: Mapping[str, str]) -> Layout:
    """`head` holds tidy cells. `wanted` maps the names that the sheet's samples may go by to them."""
    if len(head) == 1:
        raise InputError(f"{path} has one row only. It needs a row for each feature below its header.")
    body = [cells for _, cells in head[len(head) // 2 :]]
    width = Counter(map(len, body)).most_common(1)[0][0]
    columns = list(zip(*(cells for cells in body if len(cells) == width), strict=True))
    numeric = [index for index, cells in enumerate(columns) if _holds_numbers(cells)]
    if width < 2 or not numeric:
        raise InputError(
            f"{path} holds no table of numbers. It needs a row of sample names, then a row for each feature."
        )
    # The first column may hold numeric names, and says nothing about where the table starts.
    measured = [index for index in numeric if index] or numeric
    full = [row for row in head if len(row.cells) >= width - 1 and _mostly(_filled(row, measured))]
    start = next((i for i, row in enumerate(full) if _mostly(_numbers(row, measured))), len(full))
    if start == len(full):
        raise InputError(f"{path} has no rows of numbers.")
    header_row = _header_row(full[: start + 1], measured, wanted)
    if header_row is None:
        if len(measured) > 1:
            raise InputError(f"{path}, line {full[0].line}: the table has no row of sample names above it.")
        # One sample and no header is htseq-count's output.
        names = [file_stem(str(path)) if index in measured else "" for index in range(width)]
        return Layout(names, [], full[0].line, 0, measured, samples_in_rows=False)

    # Below the header, a row with any number is data: its words are faults, and must not pass unseen.
    above = [
        *(row for row in full[:start] if row.line < header_row.line),
        *takewhile(
            lambda row: not any(_numbers(row, measured)) or _is_trait_row(row, width),
            (row for row in full if row.line > header_row.line),
        ),
    ]
    first_line = max(row.line for row in [header_row, *above]) + 1
    data = [cells for line, cells in head if line >= first_line and len(cells) == width]
    if not data:
        raise InputError(f"{path} has no rows of numbers.")
    header = _aligned(header_row.cells, width, columns)
    columns = list(zip(*data, strict=True))
    matched = match(header, wanted)
    in_rows = _column_of_samples(header, columns, numeric, wanted, len(matched))
    name_column = _name_column(path, header, columns, numeric, matched) if in_rows is None else in_rows
    candidates = [
        index
        for index, cells in enumerate(columns)
        if (index in numeric or (header[index] and all(map(is_missing, cells))))
        and not (DESCRIPTIVE if in_rows is None else TRAIT).fullmatch(heading(header[index]))
        and not (index == 0 and not header[0])
    ]
    kept = {*candidates, *(matched if in_rows is None else ())} - {name_column}
    labels = [_aligned(row.cells, width, columns) for row in above if not row.cells[0].startswith("#")]
    return Layout(header, labels, first_line, name_column, sorted(kept), in_rows is not None)


def _mostly(flags: list[bool]) -> bool:
    return 2 * sum(flags) > len(flags)


def _is_trait_row(row: Row, width: int) -> bool:
    return len(row.cells) == width and bool(TRAIT.fullmatch(heading(row.cells[0])))


def _holds_numbers(cells: tuple[str, ...]) -> bool:
    return _mostly([is_number(cell) for cell in cells if not is_missing(cell)])


def _cells(row: Row, columns: list[int]) -> list[str]:
    return [row.cells[index] for index in columns[:TELLING_COLUMNS] if index < len(row.cells)]


def _filled(row: Row, columns: list[int]) -> list[bool]:
    return [not is_missing(cell) for cell in _cells(row, columns) or row.cells[-1:]]


def _numbers(row: Row, columns: list[int]) -> list[bool]:
    return [is_number(cell) for cell in _cells(row, columns) if not is_missing(cell)]


def _header_row(rows: list[Row], measured: list[int], wanted: Mapping[str, str]) -> Row | None:
    """`rows` are the full rows of words and then the first of numbers, which may be the samples' names."""
    *worded, numbered = rows
    matches = [len(match(row.cells, wanted)) for row in rows]
    if best := max(matches[:-1], default=0):
        return worded[matches.index(best)]
    cells = _cells(numbered, measured)
    if len(cells) > 1 and 2 * matches[-1] > len(cells):
        return numbered
    if worded:
        return max(worded, key=lambda row: (not row.cells[0].startswith("#"), len(set(row.cells))))
    names = [cell for cell in cells if cell]
    whole = all(name.isdigit() or not is_number(name) for name in names)
    return numbered if len(names) > 1 and whole and len(set(names)) == len(names) else None


def _aligned(cells: list[str], width: int, columns: list[tuple[str, ...]]) -> list[str]:
    """A short header lacks a name for R's row names, unless the rows end in a separator."""
    used = max(index for index, column in enumerate(columns) if any(column)) + 1
    if len(cells) == used - 1:
        cells = ["", *cells]
    return cells + [""] * (width - len(cells))


def _column_of_samples(
    header: list[str],
    columns: list[tuple[str, ...]],
    numeric: list[int],
    wanted: Mapping[str, str],
    in_header: int,
) -> int | None:
    """The column that names the samples, if they are in rows."""
    candidates = [0, *sorted(set(range(1, len(columns))) - set(numeric))[:10]]
    if not wanted:
        # `Sample` is also what some exports write before a row of sample names, above many features.
        named = [index for index in candidates if heading(header[index]) in SAMPLE_HEADINGS]
        return named[0] if named and len(header) > len(columns[0]) else None
    if 2 * in_header >= len(set(wanted.values())):
        return None
    matches = {index: len(match(columns[index], wanted)) for index in candidates}
    best = max(matches, key=matches.__getitem__)
    # Numbered features would match numbered samples, so a header that matches at all has a claim.
    is_numbered = best in numeric
    return best if matches[best] > in_header and not (is_numbered and in_header) else None


def _name_column(
    path: str | Path,
    header: list[str],
    columns: list[tuple[str, ...]],
    numeric: list[int],
    matched: Mapping[int, str],
) -> int:
    """The first column that looks like ids, not like descriptions, row numbers or calls."""

    def can_name(index: int) -> bool:
        if index in matched or not any(columns[index]):
            return False
        is_whole = not any(re.search("[.,]", cell) for cell in columns[index])
        is_placed = index == 0 or re.fullmatch(r".*id|entrez.*|gene|feature", heading(header[index]))
        return index not in numeric or bool(is_whole and is_placed) or (index == 0 and bool(matched))

    def merit(index: int) -> tuple[bool, ...]:
        cells = columns[index]
        counts_rows = any(all(cell == str(row) for row, cell in enumerate(cells, first)) for first in (0, 1))
        gaps = sum(map(is_missing, cells)) - ("NA" in cells)  # one may be a gene's name
        return (
            2 * len(set(cells)) > len(cells),
            not counts_rows,
            10 * (gaps + sum(" " in cell for cell in cells)) <= len(cells),
            not LOCATION.fullmatch(heading(header[index])),
            # These may be the row numbers of a filtered table, which would pass for Entrez ids.
            not (index in numeric and heading(header[index]) in UNNAMED),
            not gaps,
        )

    candidates = [index for index in range(len(columns)) if can_name(index)]
    if not candidates:
        raise InputError(f"{path} has no column of feature names. Put one before the samples' columns.")
    return max(candidates, key=merit)
