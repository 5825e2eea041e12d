"""Read a data set's files, join them, and line their samples up with the sheet."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from diffcoexpress.choices import Choice
from diffcoexpress.errors import InputError, listing, suggestion
from diffcoexpress.read.expression import Expression
from diffcoexpress.read.h5ad import read_h5ad
from diffcoexpress.read.limit import most_rows
from diffcoexpress.read.names import match, occurrences
from diffcoexpress.read.series import read_series, sheet_of_samples
from diffcoexpress.read.series_values import read_series_values
from diffcoexpress.read.sheet import Sheet, read_sheet, records_of, sheet_of, with_groups
from diffcoexpress.read.soft import geo_format
from diffcoexpress.read.table import read_table


class File(NamedTuple):
    """`part` is a worksheet or a layer, `label` marks the file's samples, and `counts` are NCBI's."""

    path: str
    part: str | None = None
    label: str | None = None
    counts: str | None = None


def read_dataset(
    files: Sequence[File],
    samples: File | Mapping[str, Any] | None = None,
    platform: str | None = None,
    excluded: Sequence[object] = (),
    max_genes: int | str = 2,
) -> Expression:
    """`samples` is a sheet, which selects and orders the samples, or the groups that a config lists."""
    sheet, wanted, is_from_geo = _sheet(samples, platform) if isinstance(samples, File) else (None, {}, False)
    parts = [_read(file, wanted, platform, most_rows(max_genes)) for file in files]
    source = files[0].path if len(files) == 1 else f"the {len(files)} expression files"
    expression = _joined(files, parts)
    names = expression.sheet["sample"]
    for name, count in Counter(names).items():
        if count > 1:
            raise InputError(f"{source}: the sample {name!r} is there {count} times. Give each its own name.")
    if isinstance(samples, File) and sheet:
        # A series may describe other assays too, and an excluded sample need not be there.
        optional = set(sheet["sample"] if is_from_geo and names else map(str, excluded))
        own = records_of(expression.sheet)
        absent = [name for name in sheet["sample"] if name not in own]
        if lacking := [name for name in absent if name not in optional]:
            others = f" Also missing: {listing(lacking[1:], most=5)}." if lacking[1:] else ""
            hint = suggestion(lacking[0], expression.left_out) if expression.left_out else "Remove its row."
            raise InputError(f"{samples.path}: the sample {lacking[0]!r} is not in {source}.{others} {hint}")
        merged = [row | own[name] | row for name, row in records_of(sheet).items() if name in own]
        expression = replace(expression, left_out=expression.left_out + absent)
        return _arranged(expression, sheet_of(merged))
    if not names:
        raise InputError(f"{source} has no samples.")
    return (
        _arranged(expression, with_groups(expression.sheet, samples))
        if isinstance(samples, Mapping)
        else expression
    )


def _sheet(file: File, platform: str | None) -> tuple[Sheet, dict[str, str], bool]:
    """The sheet, the names that its samples may go by, and whether it is a GEO series."""
    if geo_format(file.path) not in ("family", "matrix"):
        sheet = read_sheet(file.path, file.part)
        return sheet, {name: name for name in sheet["sample"]}, False
    series = read_series(file.path)
    sheet = sheet_of_samples(series.on(platform) if platform else series.samples)
    titles = sheet.get("title", sheet["sample"])
    counts = Counter(titles)
    by_title = {
        title: name for title, name in zip(titles, sheet["sample"], strict=True) if counts[title] == 1
    }
    return sheet, by_title | {name: name for name in sheet["sample"]}, True


def _read(file: File, wanted: Mapping[str, str], platform: str | None, most: int | None) -> Expression:
    kind = geo_format(file.path)
    if kind == "platform":
        raise InputError(
            f"{file.path} describes a platform and holds no expression values. Give it as `annotation`."
        )
    if kind == "dataset":
        from diffcoexpress.read.geo_dataset import read_geo_dataset

        expression = read_geo_dataset(file.path)
    elif kind:
        expression = read_series_values(file.path, platform, file.counts, most)
    elif Path(file.path).suffix.lower() == ".h5ad":
        expression = read_h5ad(file.path, file.part)
    else:
        expression = read_table(file.path, wanted, file.part, most)
    if wanted:
        expression = _selected(expression, wanted)
    if file.label is None:
        return expression
    labels = [file.label] * len(expression.sheet["sample"])
    return replace(expression, sheet=expression.sheet | {"label": labels})


def _selected(expression: Expression, wanted: Mapping[str, str]) -> Expression:
    names = expression.sheet["sample"]
    found = dict(sorted(match(names, wanted).items()))
    sheet = {column: [cells[index] for index in found] for column, cells in expression.sheet.items()}
    return replace(
        expression,
        values=expression.values if len(found) == len(names) else expression.values[:, list(found)],
        sheet=sheet | {"sample": list(found.values())},
        left_out=expression.left_out + [name for index, name in enumerate(names) if index not in found],
    )


def _arranged(expression: Expression, sheet: Sheet) -> Expression:
    column = {name: index for index, name in enumerate(expression.sheet["sample"])}
    order = [column[name] for name in sheet["sample"]]
    values = expression.values if order == sorted(order) else expression.values[:, order]
    return replace(expression, values=values, sheet=sheet)


def _joined(files: Sequence[File], parts: list[Expression]) -> Expression:
    """Side by side, with the features that all files have, in the order of the first."""
    left_out = [name for part in parts for name in part.left_out]
    used = [(file, part) for file, part in zip(files, parts, strict=True) if part.sheet["sample"]]
    if len(used) < 2:
        return replace(used[0][1] if used else parts[0], left_out=left_out)
    parts = [part for _, part in used]
    features, blocks, warnings = parts[0].features, [part.values for part in parts], []
    if any(part.features != features for part in parts):
        rows = [{key: row for row, key in enumerate(occurrences(part.features))} for part in parts]
        common = [key for key in rows[0] if all(key in other for other in rows)]
        if not common:
            raise InputError(f"No feature is in all of {listing(file.path for file, _ in used)}.")
        features = [feature for feature, _ in common]
        blocks = [block[[row[key] for key in common]] for block, row in zip(blocks, rows, strict=True)]
        if lost := len(set().union(*rows)) - len(common):
            reason = f"{lost:,} features are not in every file, and were left out."
            warnings.append(Choice("features_not_shared", str(lost), reason))
    records = [
        dict(zip(part.sheet, cells, strict=True))
        for part in parts
        for cells in zip(*part.sheet.values(), strict=True)
    ]
    return replace(
        parts[0],
        values=np.hstack(blocks),
        features=features,
        sheet=sheet_of(records),
        left_out=left_out,
        choices=[choice for part in parts for choice in part.choices],
        warnings=[warning for part in parts for warning in part.warnings] + warnings,
    )
