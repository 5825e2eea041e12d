"""Tell a whole file from a cut one, an error page or another file."""

import gzip
import hashlib
import re
import zipfile
import zlib
from pathlib import Path

from diffcoexpress.download.source import Source

BLOCK = 1 << 20
WEB_PAGE = re.compile(
    rb"(\xef\xbb\xbf)?\s*<(!doctype|!--|\?xml|html|head|body|title|h1|script)", re.IGNORECASE
)


class BadFileError(Exception):
    """Its message ends a sentence that begins with the file or its address."""


def check(path: Path, source: Source) -> str:
    """The sha256 of a file that can be the one that `source` describes."""
    with path.open("rb") as file:
        start = file.read(1024)
    if not start.strip():
        raise BadFileError("is empty")
    if WEB_PAGE.match(start):
        raise BadFileError("is a web page, not the data")
    sha256 = sha256_of(path)
    if source.checksums:
        _check_sums(path, source, sha256)
    elif source.name.endswith(".gz"):
        _check_gzip(path)
    elif source.name.endswith((".zip", ".xlsx")) and not zipfile.is_zipfile(path):
        raise BadFileError("is cut short, or not the kind of file that its name says")
    return sha256


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _check_sums(path: Path, source: Source, sha256: str) -> None:
    found = [f"sha256:{sha256}"]
    if any(checksum.startswith("git:") for checksum in source.checksums):
        header = b"blob %d\0" % path.stat().st_size
        with path.open("rb") as file:
            found.append("git:" + hashlib.file_digest(file, lambda: hashlib.sha1(header)).hexdigest())
    if set(found).isdisjoint(source.checksums):
        raise BadFileError(f"has the checksum {found[-1]}, not {' or '.join(source.checksums)}")


def _check_gzip(path: Path) -> None:
    try:
        with gzip.open(path) as file:
            while file.read(BLOCK):
                pass
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise BadFileError(f"is cut short or not a gzip file ({error})") from None
