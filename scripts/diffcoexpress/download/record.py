"""What is known about a file in the downloads folder: where it came from, when, and its checksum."""

import json
from pathlib import Path
from typing import Any

Record = dict[str, Any]


def record_path(file: Path) -> Path:
    return file.parent / "records" / f"{file.name}.json"


def read_record(file: Path) -> Record:
    """Holds `sha256` and `date`, and for a fetched file `address` and `mirrored`. Empty if there is none."""
    path = record_path(file)
    return json.loads(path.read_text(encoding="utf-8")) if path.exists() else {}


def write_record(file: Path, record: Record) -> None:
    draft = record_path(file).with_suffix(".part")
    draft.write_text(json.dumps(record, indent=1) + "\n", encoding="utf-8")
    draft.replace(record_path(file))


def stamp(file: Path) -> str:
    status = file.stat()
    return f"{status.st_size} bytes at {status.st_mtime_ns}"


def edition(file: Path) -> str:
    """A token that changes when a file is supplied, replaced or deleted, but not by its own download."""
    record = read_record(file)
    if not file.exists():
        return f"fetch {record.get('fetches', 0) + 1}"
    if "address" in record and record["stamp"] == stamp(file):
        return f"fetch {record['fetches']}"
    return stamp(file)
