"""Tell a whole file from a cut one, an error page or another file."""

import gzip
import hashlib
import re
import zipfile
import zlib
from itertools import chain
from pathlib import Path

BLOCK = 1 << 20
WEB_PAGE = re.compile(
    rb"(\xef\xbb\xbf)?\s*<(!doctype|!--|\?xml|html|head|body|title|h1|script)", re.IGNORECASE
)


class BadFileError(Exception):
    """Its message ends a sentence that begins with the file or its address."""


def check(path: Path, copies: list[tuple[str, ...]]) -> str:
    """The sha256 of a file that can be one of the `copies`, each given by its checksums, if any are known."""
    with path.open("rb") as file:
        start = file.read(1024)
    if not start.strip():
        raise BadFileError("is empty")
    if WEB_PAGE.match(start):
        raise BadFileError("is a web page, not the data")
    known = list(dict.fromkeys(chain.from_iterable(copies)))
    sha256 = sha256_of(path)
    found = [f"sha256:{sha256}"]
    if any(checksum.startswith("git:") for checksum in known):
        found.append(f"git:{_git_blob_id(path)}")
    if set(found).intersection(known):
        return sha256
    if all(copies):
        raise BadFileError(f"has the checksum {found[-1]}, not {' or '.join(known)}")
    if path.suffix == ".gz" or start.startswith(b"\x1f\x8b"):
        _check_gzip(path)
    elif path.suffix in (".zip", ".xlsx") and not zipfile.is_zipfile(path):
        raise BadFileError("is cut short, or not the kind of file that its name says")
    return sha256


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _git_blob_id(path: Path) -> str:
    header = b"blob %d\0" % path.stat().st_size
    with path.open("rb") as file:
        return hashlib.file_digest(file, lambda: hashlib.sha1(header)).hexdigest()


def _check_gzip(path: Path) -> None:
    try:
        with gzip.open(path) as file:
            while file.read(BLOCK):
                pass
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise BadFileError(f"is cut short or not a gzip file ({error})") from None
