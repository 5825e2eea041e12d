"""Read the values of a GEO series, from its family file, its series matrix or NCBI's counts."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from diffcoexpress.choices import Choice
from diffcoexpress.errors import InputError
from diffcoexpress.read.expression import Expression
from diffcoexpress.read.limit import too_many_features
from diffcoexpress.read.names import occurrences
from diffcoexpress.read.numbers import Numbers
from diffcoexpress.read.series import Series, have_tables, no_values, read_series, sheet_of_samples
from diffcoexpress.read.sheet import rows_for
from diffcoexpress.read.soft import Entity, cut_short
from diffcoexpress.read.table import read_table


class _Columns:
    """Gathers each sample's values by feature. Samples of a family file may differ in their rows."""

    def __init__(self, platform: str | None, most_features: int | None) -> None:
        self.platform, self.most_features = platform, most_features
        self.rows: dict[tuple[str, int], int] = {}
        self.of_sample: dict[str, tuple[np.ndarray, np.ndarray]] = {}
        self._last: tuple[list[str], np.ndarray] = ([], np.empty(0, int))

    def read(self, entity: Entity, series: Series) -> None:
        if entity.kind == "sample":
            # With several platforms and no choice the run ends in a question, so one is enough.
            self.platform = self.platform or entity.first("platform_id")
            if entity.first("platform_id") != self.platform:
                return
        line, header = next(entity.table, (0, []))
        if not header:
            return
        if entity.kind == "matrix":
            samples, first = header[1:], 1
        elif "VALUE" in (headings := [name.strip().upper() for name in header]):
            samples, first = [entity.name], headings.index("VALUE")
        else:
            raise InputError(f"{series.path}, line {line}: the table of {entity.name} has no column VALUE.")
        numbers, end = Numbers(series.path, samples), first + len(samples)
        features: list[str] = []
        for line, cells in entity.table:
            if len(features) == self.most_features:
                raise too_many_features(f"{series.path} has more than {self.most_features:,} rows")
            features.append(cells[0])
            numbers.add(line, (cells if len(cells) >= end else cells + [""] * end)[first:end])
        if features:
            rows = self._rows_of(features)
            values = np.frombuffer(numbers.values).reshape(len(features), -1)
            self.of_sample |= {
                sample: (rows, column) for sample, column in zip(samples, values.T, strict=True)
            }

    def _rows_of(self, features: list[str]) -> np.ndarray:
        if features != self._last[0]:
            rows = [self.rows.setdefault(key, len(self.rows)) for key in occurrences(features)]
            self._last = (features, np.array(rows))
        return self._last[1]


def read_series_values(
    path: str | Path, platform: str | None, counts: str | Path | None, most_features: int | None = None
) -> Expression:
    """`counts` is NCBI's table, for a series that has none of its own."""
    columns = _Columns(platform, most_features)
    series = read_series(path, columns.read)
    chosen = series.on(platform)
    if counts:
        return _with_counts(series, chosen, counts)
    samples = [sample for sample in chosen if sample.name in columns.of_sample and have_tables([sample])]
    if any(have_tables([sample]) for sample in chosen if sample.name not in columns.of_sample) and (
        samples or any(sample.first("type") != "SRA" for sample in chosen)
    ):
        raise cut_short(path, f"it has values for {len(samples)} of {len(chosen)} samples")
    if not samples:
        raise no_values(series)
    values = np.full((len(columns.rows), len(samples)), np.nan, order="F")
    for column, sample in zip(values.T, samples, strict=True):
        rows, cells = columns.of_sample[sample.name]
        column[rows] = cells
    return Expression(
        values,
        [feature.strip() for feature, _ in columns.rows],
        sheet_of_samples(samples),
        [sample.name for sample in chosen if not have_tables([sample])],
        technology="sequencing" if samples[0].first("type") in ("SRA", "SAGE", "MPSS") else "array",
        platform=samples[0].first("platform_id"),
        warnings=fewer_rows(path, len(values), samples[0].first("data_row_count")),
    )


def fewer_rows(path: str | Path, rows: int, declared: str) -> list[Choice]:
    """A table that ends properly but is shorter than declared was shortened on purpose, so it is used."""
    if not declared.strip().isdecimal() or rows >= int(declared):
        return []
    return [Choice("rows", str(rows), f"{path} declares {int(declared):,} rows and holds only {rows:,}.")]


def _with_counts(series: Series, samples: list[Entity], counts: str | Path) -> Expression:
    table = read_table(counts, {sample.name: sample.name for sample in samples})
    counted = table.sheet["sample"]
    if not counted:
        raise no_values(series, f"NCBI's counts in {counts} cover none of the chosen samples.")
    reason = (
        f"{series.accession} has no table of its own, so NCBI's counts were used. "
        f"They cover {len(counted)} of {len(samples)} samples."
    )
    return replace(
        table,
        sheet=rows_for(sheet_of_samples(samples), counted),
        left_out=sorted({sample.name for sample in samples} - set(counted)),
        technology="sequencing",
        warnings=[Choice("expression", Path(counts).name, reason)],
    )
