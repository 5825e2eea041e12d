"""The one downloader: a file that is there is checked and used, and any other is fetched."""

import fcntl
import hashlib
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import TextIO
from urllib.parse import urlsplit

from diffcoexpress.config import Settings, conform, load_schema
from diffcoexpress.download.check import BadFileError, check, sha256_of
from diffcoexpress.download.record import Record, read_record, record_path, stamp, write_record
from diffcoexpress.download.source import FOLDER, Source, mirrored
from diffcoexpress.download.transfer import transfer
from diffcoexpress.errors import InputError

# KEGG blocks callers who make more than three requests a second.
SECONDS_BETWEEN_REQUESTS = {"rest.kegg.jp": 0.35}


class DownloadError(InputError):
    """No address gave the file."""


def fetch(
    source: Source, settings: Settings | None = None, folder: Path = FOLDER, terminal: TextIO = sys.stderr
) -> Path:
    """The path of the whole, checked file. `settings` is the `downloads` of a config."""
    settings = conform(settings or {}, load_schema("downloads.schema.yaml"))
    file = folder / source.name
    record_path(file).parent.mkdir(parents=True, exist_ok=True)
    with _turn_at(urlsplit(source.addresses[0]).hostname or "", folder):
        record = read_record(file)
        if file.exists() and not _is_superseded(file, source, record):
            _check_present(file, source, record)
        else:
            _download(file, source, record, settings, terminal)
    return file


@contextmanager
def _turn_at(host: str, folder: Path) -> Iterator[None]:
    """One download at a time from a host, which also keeps two jobs from writing one file."""
    with (folder / "records" / f"{hashlib.sha256(host.encode()).hexdigest()[:12]}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield
        time.sleep(SECONDS_BETWEEN_REQUESTS.get(host, 0))


def _is_superseded(file: Path, source: Source, record: Record) -> bool:
    """Only a file that is still as we fetched it may be replaced, when its address was edited."""
    return (
        "address" in record
        and record["address"] not in source.addresses
        and record["sha256"] == sha256_of(file)
    )


def _check_present(file: Path, source: Source, record: Record) -> None:
    fetched = "address" in record
    copies = [source.checksums_at(address) for address in source.addresses]
    if record.get("stamp") == stamp(file) and not any(copies):
        return
    try:
        sha256 = check(file, copies)
    except BadFileError as fault:
        raise InputError(
            f"{file} {fault}. Put the right file there, or delete it to fetch {source.addresses[0]}"
        ) from None
    if fetched and sha256 == record["sha256"]:
        return
    if fetched and not all(copies):
        raise InputError(
            f"{file} no longer has the checksum recorded when it was fetched on {record['date']}. "
            f"Delete it to have it fetched again, or delete {record_path(file)} to use it as it is."
        )
    write_record(file, _facts(file, sha256) | {"fetches": record.get("fetches", 0)})


def _download(file: Path, source: Source, record: Record, settings: Settings, terminal: TextIO) -> None:
    partial = file.parent / "partial" / file.name
    partial.parent.mkdir(exist_ok=True)
    count = {"fetches": record.get("fetches", 0) + 1}
    faults = []
    for address in source.addresses:
        url = mirrored(address, settings["mirror"])
        try:
            transfer(url, partial, settings, terminal)
            sha256 = check(partial, [source.checksums_at(address)])
            if record.get("sha256", sha256) != sha256:
                print(f"{file} differs from the copy of {record['date']}.", file=terminal)
            origin = {"address": address, "mirrored": url != address}
            write_record(file, _facts(partial, sha256) | count | origin)
            partial.replace(file)
            return
        except BadFileError as fault:
            faults.append(f"  {url} {fault}.")
        finally:
            partial.unlink(missing_ok=True)
    if not file.exists():
        # Without an address the record binds no file, so the user is free to supply one.
        write_record(file, count)
    advice = f"Fetch {source.addresses[0]} by other means, save it as {file.absolute()} and run again."
    raise DownloadError("\n".join([f"Could not download {source.name}:", *faults, advice]))


def _facts(file: Path, sha256: str) -> Record:
    return {
        "sha256": sha256,
        "stamp": stamp(file),
        "date": date.fromtimestamp(file.stat().st_mtime).isoformat(),
    }
