"""What to download, under which name, and from where when a mirror is set."""

import hashlib
import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from urllib.parse import unquote, urlsplit

from diffcoexpress.errors import InputError

FOLDER = Path("resources/downloads")
NCBI_FILES = "https://ftp.ncbi.nlm.nih.gov"
CHECKSUM = re.compile(r"sha256:[0-9a-f]{64}|git:[0-9a-f]{40}")
FILE_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.-]*")


@dataclass(frozen=True)
class Source:
    """One file. Its addresses are tried in turn.

    `checksums` hold for every address. One after an address's `#` holds for that copy alone.
    """

    name: str
    addresses: tuple[str, ...]
    checksums: tuple[str, ...] = ()

    def checksums_at(self, address: str) -> tuple[str, ...]:
        own = address.partition("#")[2]
        return (own,) if own.startswith(("sha256:", "git:")) else self.checksums


def is_url(text: str) -> bool:
    return re.match(r"(https?|ftp)://", text, re.IGNORECASE) is not None


def source_of(
    url: str,
    fallbacks: Iterable[str] = (),
    checksum: str | Iterable[str] | None = None,
    name: str | None = None,
) -> Source:
    """Describe a download. `checksum` is `sha256:HEX` or `git:BLOB_ID`, or several where copies differ."""
    addresses = tuple(_web_address(address) for address in (url, *fallbacks))
    checksums = (checksum,) if isinstance(checksum, str) else tuple(checksum or ())
    source = Source(name or _name_for(addresses[0]), addresses, checksums)
    for given in chain.from_iterable(map(source.checksums_at, addresses)):
        if not CHECKSUM.fullmatch(given):
            raise InputError(
                f"The checksum {given!r} of {url} must be `sha256:` and 64 hex digits, or `git:` and 40."
            )
    if name is not None and not FILE_NAME.fullmatch(name):
        raise InputError(f"The name {name!r} for {url} may hold only letters, digits, `_`, `.` and `-`.")
    return source


def mirrored(url: str, mirror: str | None) -> str:
    """`https://host/path?query` becomes `mirror/host/path?query`."""
    root = f"{mirror.rstrip('/')}/" if mirror else ""
    return url if url.startswith(root) else root + url.split("://", 1)[1]


def _web_address(url: str) -> str:
    # GEO's own pages give ftp:// addresses, and NCBI serves the same tree over HTTPS.
    url = url.strip().replace("ftp://ftp.ncbi.nlm.nih.gov", NCBI_FILES)
    if not re.fullmatch(r"https?://([^/?#\[\]\s]+|\[[0-9a-f:]+\](:\d+)?)([/?#].*)?", url, re.IGNORECASE):
        raise InputError(
            f"Cannot download {url!r}: give an http:// or https:// address, or the path of a copy."
        )
    return url


def _name_for(url: str) -> str:
    """GEO's files keep their names. Others get a prefix from the whole address, so that none share one."""
    own = re.sub(r"[^A-Za-z0-9_.-]+", "_", unquote(urlsplit(url).path.rstrip("/").rpartition("/")[2]))
    if url.startswith(f"{NCBI_FILES}/geo/") and re.match(r"(GDS|GSE|GPL|GSM)\d+", own):
        return own
    return f"{hashlib.sha256(url.encode()).hexdigest()[:12]}-{own[-100:] or 'download'}"
