"""The rows of a delimited file or a workbook, as text. The rules import this, so it needs no numpy."""

import csv
import gzip
import re
import unicodedata
import zlib
from collections import Counter
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple, TextIO

from diffcoexpress.errors import InputError, suggestion

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
GZIP_START = b"\x1f\x8b"
# featureCounts lists every exon of a gene in one cell.
csv.field_size_limit(1 << 24)


class Row(NamedTuple):
    line: int
    cells: list[str]


Rows = Generator[Row]


def tidy(cell: str) -> str:
    """A name without stray spaces or control characters, and with accents in one form."""
    if not cell.isprintable():
        cell = re.sub(r"[\t\r\n]+", " ", re.sub(r"[\0\ufeff\u200b]", "", cell))
    return unicodedata.normalize("NFC", cell.strip())


def heading(cell: str) -> str:
    """A column's name without case, spaces and punctuation: `Gene Symbol` and `gene_symbol` are one."""
    return re.sub(r"[\W_]+", "", tidy(cell).casefold())


def is_gzip(path: str | Path) -> bool:
    """By content, since browsers unpack downloads and keep their names."""
    with Path(path).open("rb") as file:
        return file.read(2) == GZIP_START


@contextmanager
def opened(path: str | Path, errors: str = "strict", newline: str | None = "") -> Iterator[TextIO]:
    """A plain or gzipped UTF-8 file, whose faults become messages."""
    try:
        opener: Any = gzip.open if is_gzip(path) else open
        with opener(path, "rt", encoding="utf-8-sig", errors=errors, newline=newline) as file:
            yield file
    except UnicodeDecodeError:
        raise InputError(
            f"{path} is not UTF-8 text. Save it as UTF-8: in Excel, as 'CSV UTF-8' or as a workbook (.xlsx)."
        ) from None
    except EOFError, gzip.BadGzipFile, zlib.error:
        raise InputError(f"{path} is cut short or damaged. Download or copy it again.") from None
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None


def rows_of(path: str | Path, score: Callable[[list[Row]], float], worksheet: str | None = None) -> Rows:
    """The rows that are not blank. Of a workbook: those of `worksheet`, or else of the best by `score`."""
    is_workbook = str(path).lower().endswith(WORKBOOKS)
    rows = _workbook_rows(path, score, worksheet) if is_workbook else _delimited_rows(path)
    empty = True
    for row in rows:
        if any(map(str.strip, row.cells)):
            empty = False
            yield row
    if empty:
        raise InputError(f"{path} is empty.")


def _delimited_rows(path: str | Path) -> Iterator[Row]:
    with opened(path) as file:
        start = list(islice(file, 60))
        delimiter = _delimiter([line for line in start if line.strip() and not line.startswith("#")] or start)
        reader = csv.reader(chain(start, file), delimiter=delimiter, skipinitialspace=True)
        line = 1
        try:
            for cells in reader:
                # An open quote swallows the rows after it, which would else go missing unseen.
                if reader.line_num > line and any(
                    "\n" in cell and cell.count(delimiter) >= max(len(cells) - 1, 1) for cell in cells
                ):
                    raise csv.Error
                yield Row(line, cells)
                line = reader.line_num + 1
        except csv.Error:
            raise InputError(f'{path}, line {line}: a quote (") is opened and not closed.') from None


def _delimiter(lines: list[str]) -> str:
    if 2 * sum("\t" in line for line in lines) >= len(lines):
        return "\t"

    def regularity(delimiter: str) -> int:
        widths = Counter(len(cells) for cells in csv.reader(lines, delimiter=delimiter))
        return max((count for width, count in widths.items() if width > 1), default=0)

    # Semicolons win a tie, since the commas between them are then decimal.
    for delimiter in (max(";,", key=regularity), "|", " "):
        if 2 * regularity(delimiter) > len(lines):
            return delimiter
    return max("\t;,", key=regularity)


def _workbook_rows(path: str | Path, score: Callable[[list[Row]], float], worksheet: str | None) -> list[Row]:
    from python_calamine import CalamineError, CalamineWorkbook

    def rows(name: str) -> list[Row]:
        cells = workbook.get_sheet_by_name(name, load_merged_cells=False).to_python(skip_empty_area=False)
        return [Row(line, [*map(_cell_text, row)]) for line, row in enumerate(cells, 1)]

    try:
        workbook = CalamineWorkbook.from_path(path)
        names = workbook.sheet_names
        if worksheet and worksheet not in names:
            raise InputError(f"{path} has no worksheet {worksheet!r}. {suggestion(worksheet, names)}")
        return max(map(rows, [worksheet] if worksheet else names), key=score)
    except (CalamineError, OSError) as error:
        raise InputError(
            f"{path} cannot be read as a workbook ({error}). Open it and save it as .xlsx; "
            "if it is text, end its name in .txt."
        ) from None


def _cell_text(value: object) -> str:
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    return str(value).upper() if isinstance(value, bool) else str(value)
