"""What a GEO series says about itself and its samples. The rules import this, so it needs no numpy."""

import csv
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from diffcoexpress.errors import InputError, suggestion
from diffcoexpress.read.sheet import Sheet, sheet_of
from diffcoexpress.read.soft import Entity, cut_short, entities
from diffcoexpress.read.text import tidy

LEADING_FIELDS = {"title": "title", "source": "source_name_ch1"}
TRAILING_FIELDS = {
    "source (ch2)": "source_name_ch2",
    "description": "description",
    "library_strategy": "library_strategy",
    "organism": "organism_ch1",
    "platform": "platform_id",
}


@dataclass
class Series:
    path: str | Path
    entity: Entity
    samples: list[Entity] = field(default_factory=list)
    platform_titles: dict[str, str] = field(default_factory=dict)

    @property
    def accession(self) -> str:
        return self.entity.name or self.entity.first("geo_accession")

    @property
    def platforms(self) -> dict[str, str]:
        """Each platform that has samples, described for someone who must choose."""
        counts = Counter(sample.first("platform_id") for sample in self.samples)
        return {
            name: ", ".join(filter(None, [self.platform_titles.get(name), f"{count} samples"]))
            for name, count in counts.items()
        }

    def on(self, platform: str | None) -> list[Entity]:
        """The samples of the platform. Sequencing runs without tables need no choice: they share counts."""
        platforms = self.platforms
        if platform and platform not in platforms:
            raise InputError(f"{self.path} has no platform {platform!r}. {suggestion(platform, platforms)}")
        if not platform and len(platforms) > 1 and have_tables(self.samples):
            raise InputError(
                f"{self.accession} has several platforms. Choose one with the data set's key `platform`:"
                + "".join(f"\n  platform: {name}  # {text}" for name, text in platforms.items())
            )
        return [sample for sample in self.samples if platform in (None, sample.first("platform_id"))]


def read_series(path: str | Path, on_table: Callable[[Entity, Series], None] | None = None) -> Series:
    """Read a family file or a series matrix. `on_table` gets each entity that may have values."""
    series = Series(path, Entity("series", ""))
    for entity in entities(path):
        if entity.kind == "matrix":
            series = _from_matrix(path, entity)
        elif entity.kind == "series":
            series.entity = entity
        elif entity.kind == "platform":
            series.platform_titles[entity.name] = entity.first("title")
        elif entity.kind == "sample":
            series.samples.append(entity)
        if on_table and entity.kind in ("matrix", "sample"):
            on_table(entity, series)
    listed = " ".join(series.entity.fields.get("sample_id", [])).split()
    is_family = bool(series.entity.name)
    described = sum(bool(sample.first("platform_id")) for sample in series.samples)
    if not described or described < max(len(series.samples), len(listed) * is_family):
        raise cut_short(path, "it ends before all its samples are described")
    return series


def is_sequencing(path: str | Path) -> bool:
    """Told from the series' own fields, so that only the start of the file is read."""
    for entity in entities(path):
        if entity.kind in ("series", "matrix"):
            return "sequencing" in " ".join(entity.fields.get("type", entity.fields.get("series_type", [])))
    return False


def have_tables(samples: list[Entity]) -> bool:
    return any(sample.first("data_row_count").strip() != "0" for sample in samples)


def sheet_of_samples(samples: list[Entity]) -> Sheet:
    """A column for each key of the characteristics, since their order differs from sample to sample."""
    spellings = {name: f"{name} (characteristic)" for name in ("sample", *LEADING_FIELDS, *TRAILING_FIELDS)}
    described = sheet_of(
        [{"sample": sample.name} | _characteristics(sample, spellings) for sample in samples]
    )

    def columns(fields: dict[str, str]) -> Sheet:
        cells = {
            name: [_joined(sample.fields.get(key, [])) for sample in samples] for name, key in fields.items()
        }
        return {name: column for name, column in cells.items() if any(column)}

    return {"sample": []} | columns(LEADING_FIELDS) | described | columns(TRAILING_FIELDS)


def no_values(series: Series, counts_fault: str = "") -> InputError:
    files = [
        name.replace("ftp://", "https://") for name in series.entity.fields.get("supplementary_file", [])
    ]
    return InputError(
        f"{series.path} holds no expression values: the table of {series.accession} is empty, "
        f"as is usual for RNA-seq. {counts_fault}\n"
        "Download the authors' table of counts from the series' supplementary files"
        + "".join(f"\n  {file}" for file in files)
        + f"\nand give it as `expression`. If its columns are named by GSM id or title, "
        f"`samples: {series.path}` describes them."
    )


def _from_matrix(path: str | Path, matrix: Entity) -> Series:
    """A series matrix holds each field once, with a cell for each sample."""
    series = Series(path, Entity("series", ""))
    for key, lines in matrix.fields.items():
        owner, _, name = key.partition("_")
        for line in lines:
            cells = next(csv.reader([line.replace("\r", " ")], delimiter="\t"), [])
            if owner == "series":
                series.entity.fields.setdefault(name, []).extend(cells[:1])
                continue
            series.samples += [Entity("sample", "") for _ in range(len(cells) - len(series.samples))]
            for sample, cell in zip(series.samples, cells, strict=False):
                sample.fields.setdefault(name, []).append(cell)
    for sample in series.samples:
        sample.name = sample.first("geo_accession")
    series.samples = [sample for sample in series.samples if sample.name]
    return series


def _characteristics(sample: Entity, spellings: dict[str, str]) -> dict[str, str]:
    values: dict[str, list[str]] = {}
    for channel, suffix in (("ch1", ""), ("ch2", " (ch2)")):
        for text in filter(str.strip, sample.fields.get(f"characteristics_{channel}", [])):
            # Older records put all their pairs on one line.
            parts = [part for part in text.split(";") if part.strip()]
            for part in parts if all(": " in part for part in parts) else [text]:
                pair = re.fullmatch(r"(.+?):(?: (.*)|)", part.strip()) or re.fullmatch(r"([^:]+):(.*)", part)
                key, value = (tidy(pair[1]), pair[2] or "") if pair else ("characteristics", part)
                values.setdefault(spellings.setdefault(key.casefold(), key) + suffix, []).append(value)
    return {key: _joined(texts) for key, texts in values.items()}


def _joined(texts: list[str]) -> str:
    return "; ".join(dict.fromkeys(filter(None, map(tidy, texts))))
