"""Read a curated GEO DataSet (GDS), through GEOparse."""

import re
import warnings
from pathlib import Path
from tempfile import TemporaryDirectory

import GEOparse
import numpy as np
import pandas as pd
from GEOparse.GEOparse import parse_GDS

from diffcoexpress.errors import InputError
from diffcoexpress.read.expression import Expression
from diffcoexpress.read.numbers import Numbers
from diffcoexpress.read.series_values import fewer_rows
from diffcoexpress.read.sheet import Sheet
from diffcoexpress.read.soft import cut_short, entities
from diffcoexpress.read.text import is_gzip, tidy

DESCRIPTION = re.compile(r"(?:Value for GSM\d+: )?(.*?)(?:; src: (.*))?")


def read_geo_dataset(path: str | Path) -> Expression:
    """The sheet has a column for each type of subset, such as `disease state`."""
    # GEOparse accepts a truncated file, and reads the ids `007` and `NA` as a number and a gap.
    features = [cells[0].strip() for entity in entities(path) for _, cells in entity.table][1:]
    if not features:
        raise cut_short(path, "it has no table")
    GEOparse.logger.set_verbosity("ERROR")
    try:
        with TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
            # GEOparse tells gzip by the name, and finds nothing in a file whose name misleads.
            alias = Path(folder) / ("dataset.gz" if is_gzip(path) else "dataset")
            alias.symlink_to(Path(path).resolve())
            dataset = parse_GDS(str(alias), open_kwargs={"encoding": "utf-8-sig"})
        samples = [name for name in dataset.table if re.fullmatch(r"GSM\d+", name)]
        fields = {key: values[0] for key, values in dataset.metadata.items()}
        sheet = _sheet(dataset.columns.loc[samples], fields)
    except Exception as error:  # GEOparse raises many kinds, plain Exception among them.
        raise InputError(f"{path} cannot be read as a GEO DataSet: {error}") from None
    try:
        values = dataset.table[samples].to_numpy(float)
    except ValueError:
        values = _cell_by_cell(path, samples)
    return Expression(
        values,
        features,
        sheet,
        technology="sequencing" if re.search("SAGE|MPSS|sequencing", fields.get("type", "")) else "array",
        platform=fields.get("platform"),
        warnings=fewer_rows(path, len(features), fields.get("feature_count", "")),
    )


def _cell_by_cell(path: str | Path, samples: list[str]) -> np.ndarray:
    """Take other spellings of a missing value, and name the place of a word."""
    numbers = Numbers(path, samples)
    for entity in entities(path):
        for _, header in entity.table:
            first = header.index(samples[0])
            for line, cells in entity.table:
                numbers.add(line, (cells + [""] * len(header))[first : first + len(samples)])
    return np.frombuffer(numbers.values).reshape(-1, len(samples))


def _sheet(columns: pd.DataFrame, fields: dict[str, str]) -> Sheet:
    cells = {name: [tidy(cell) for cell in column.fillna("")] for name, column in columns.items()}
    parts = [DESCRIPTION.fullmatch(text) for text in cells.pop("description")]
    return {
        "sample": list(columns.index),
        "title": [part[1] if part else "" for part in parts],
        "source": [(part and part[2]) or "" for part in parts],
        **cells,
        "organism": [fields.get("sample_organism", "")] * len(columns),
        "platform": [fields.get("platform", "")] * len(columns),
    }
