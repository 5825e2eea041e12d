"""The files that a data set's keys name. The rules import this, so it needs no numpy."""

import glob
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from diffcoexpress.config import Settings
from diffcoexpress.download.geo import accession_of, soft
from diffcoexpress.download.source import Source, is_url, source_of
from diffcoexpress.errors import InputError, suggestion

ACCESSIONS = {"expression": "GSE", "samples": None, "annotation": "GPL"}
WHERE_ACCESSIONS_GO = (
    "`expression` takes a series (GSE) or a DataSet (GDS), and `annotation` a platform (GPL)."
)


@dataclass(frozen=True)
class Entry:
    """`place` is a path or a download, or else the accession of a series or a platform, whose file varies."""

    place: str | Source
    is_accession: bool = False
    part: str | None = None
    label: str | None = None


def entries(given: Any) -> list[Entry]:
    """Take a path, a pattern, a URL, an accession, a mapping with `source`, or a list of those."""
    if isinstance(given, list):
        return [entry for item in given for entry in entries(item)]
    if given is None or inline_groups(given) is not None:
        return []
    keys = given if isinstance(given, dict) else {"source": str(given)}
    source = keys["source"]
    part, label = (None if keys.get(key) is None else str(keys[key]) for key in ("part", "label"))
    accession = None if Path(source).is_file() else accession_of(source)
    if accession and not accession.startswith("GDS"):
        return [Entry(accession, is_accession=True, label=label)]
    if accession or is_url(source):
        address = soft(accession).addresses[0] if accession else source
        download = source_of(address, keys.get("fallbacks", ()), keys.get("checksum"), keys.get("name"))
        return [Entry(download, part=part, label=label)]
    path = str(Path(source).expanduser())
    matches = [] if Path(path).exists() else sorted(glob.glob(path))  # noqa: PTH207 (it may be absolute)
    return [Entry(file, part=part, label=label) for file in matches or [path]]


def entries_of(name: str, dataset: Settings) -> dict[str, list[Entry]]:
    """The entries under each key of a data set that names files."""
    found = {key: entries(dataset[key]) for key in ACCESSIONS}
    for key, listed in found.items():
        place = f"Config, datasets.{name}.{key}"
        if len(listed) > 1 and key != "expression":
            raise InputError(f"{place}: the pattern fits {len(listed)} files, and must name one.")
        for accession in (str(entry.place) for entry in listed if entry.is_accession):
            if accession[:3] != ACCESSIONS[key]:
                raise InputError(f"{place}: {accession} does not belong here. {WHERE_ACCESSIONS_GO}")
            if len(listed) > 1:
                raise InputError(
                    f"{place}: {accession} cannot be in a list. Download its file, and list that."
                )
    return found


def inline_groups(samples: Any) -> Settings | None:
    """The groups that `samples` lists, if it does so in place of naming a sheet."""
    return samples if isinstance(samples, dict) and not isinstance(samples.get("source"), str) else None


def check_exists(entry: Entry, key: str) -> None:
    if not isinstance(entry.place, str) or entry.is_accession:
        return
    file = Path(entry.place)
    if "{" in entry.place:
        raise InputError(
            f"Config, {key}: a path cannot have braces, which Snakemake reserves. Rename {file}."
        )
    if file.is_dir():
        raise InputError(f"Config, {key}: {file} is a folder. For all its files, write '{file}/*'.")
    if not file.exists():
        others = sorted(other.name for other in file.parent.iterdir()) if file.parent.is_dir() else []
        hint = suggestion(file.name, others) if others else f"Relative paths start at {Path.cwd()}."
        raise InputError(f"Config, {key}: there is no file {file}. {hint}")
