"""What a user must know about a source in order to write its config."""

from dataclasses import dataclass
from typing import Any

from diffcoexpress.config import Settings
from diffcoexpress.download.fetch import fetch
from diffcoexpress.download.source import Source
from diffcoexpress.read.dataset import File, read_dataset
from diffcoexpress.read.geo_files import fetch_counts, fetch_series
from diffcoexpress.read.series import have_tables, read_series, sheet_of_samples
from diffcoexpress.read.sheet import Sheet
from diffcoexpress.read.soft import geo_format
from diffcoexpress.read.sources import Entry, check_exists, entries_of, inline_groups


@dataclass(frozen=True)
class Description:
    """With more than one of `platforms` (each with a few words on it), one must be chosen."""

    sheet: Sheet
    platforms: dict[str, str]
    organism: str | None


def describe(
    expression: Any, samples: Any = None, platform: str | None = None, downloads: Settings | None = None
) -> Description:
    """Read a source as the workflow will. The arguments are as in a config, and downloads are kept."""
    platform = platform.upper() if platform else None

    def local(entry: Entry, key: str) -> File:
        if isinstance(entry.place, Source):
            path = str(fetch(entry.place, downloads))
        elif entry.is_accession:
            path = str(fetch_series(entry.place, platform, downloads))
        else:
            check_exists(entry, key)
            path = entry.place
        return File(path, entry.part, entry.label)

    given = entries_of("new", {"expression": expression, "samples": samples, "annotation": None})
    files = [local(entry, "expression") for entry in given["expression"]]
    if geo_format(files[0].path) in ("family", "matrix"):
        series = read_series(files[0].path)
        if not platform and len(series.platforms) > 1 and have_tables(series.samples):
            return Description(sheet_of_samples(series.samples), series.platforms, None)
        if counts := fetch_counts(files[0].path, platform, downloads):
            files[0] = files[0]._replace(counts=str(counts))
    sheets = [local(entry, "samples") for entry in given["samples"]]
    read = read_dataset(files, sheets[0] if sheets else inline_groups(samples), platform)
    organisms = set(read.sheet.get("organism", [])) - {""}
    return Description(
        read.sheet,
        {read.platform: f"{len(read.sheet['sample'])} samples"} if read.platform else {},
        organisms.pop() if len(organisms) == 1 and read.technology else None,
    )
