"""Copy one address to a file, trying again after faults that may pass."""

import sys
import time
from pathlib import Path
from typing import Any, TextIO
from urllib.parse import urljoin, urlsplit

import requests
import urllib3
from tqdm import tqdm

from diffcoexpress import __version__
from diffcoexpress.config import Settings
from diffcoexpress.download.check import BLOCK, BadFileError

PASSING_STATUSES = frozenset({408, 425, 429, 500, 502, 503, 504})
LONGEST_WAIT = 300
# A try that adds so many bytes is not counted, so that a large file arrives over a line that keeps dropping.
HEADWAY = 10_000_000
# GO's server turns away Python's default name for a client.
HEADERS = {"User-Agent": f"diffcoexpress/{__version__}", "Accept-Encoding": "identity"}


class PassingError(BadFileError):
    """A fault that another try may not meet. `wait` is the pause that the server asked for."""

    def __init__(self, message: str, wait: float = 0) -> None:
        super().__init__(message)
        self.wait = wait


def transfer(url: str, target: Path, settings: Settings, terminal: TextIO = sys.stderr) -> None:
    """Raises `BadFileError` once the tries are spent. A dropped transfer resumes where the server allows."""
    attempt = _Transfer(url, target, settings, terminal)
    retry = furthest = 0
    while True:
        try:
            return attempt.run()
        except PassingError as error:
            if error.wait > LONGEST_WAIT:
                raise BadFileError(f"{error}, and asks for a pause of {error.wait:.0f} s") from None
            if attempt.received >= furthest + HEADWAY and settings["retries"]:
                retry, furthest = 0, attempt.received
            if retry == settings["retries"]:
                raise
            pause = max(error.wait, min(settings["pause"] * 2**retry, LONGEST_WAIT))
            print(f"{url} {error}. Trying again in {pause:g} s.", file=terminal, flush=True)
            time.sleep(pause)
            retry += 1


class _Transfer:
    def __init__(self, url: str, target: Path, settings: Settings, terminal: TextIO) -> None:
        self.url, self.target, self.settings, self.terminal = url, target, settings, terminal
        self.version: str | None = None  # of the bytes that `target` holds so far

    @property
    def received(self) -> int:
        return self.target.stat().st_size if self.version else 0

    def run(self) -> None:
        headers = HEADERS
        if self.version:
            headers = headers | {"Range": f"bytes={self.received}-", "If-Range": self.version}
        try:
            with requests.get(
                self.url,
                headers=headers,
                stream=True,
                timeout=self.settings["timeout"],
                hooks={"response": self._keep_to_mirror},
            ) as response:
                _check_status(response)
                self._save(response)
        except requests.Timeout:
            raise PassingError(f"gave no answer in {self.settings['timeout']} s") from None
        except requests.exceptions.SSLError as error:
            raise PassingError(f"could not be reached securely ({error})") from None
        except requests.ConnectionError as error:
            cause = getattr(error.args[0], "reason", None)
            # A machine that is offline should say so at once, and not after every file's retries.
            if isinstance(cause, urllib3.exceptions.NameResolutionError) and not self.received:
                raise BadFileError("could not be reached: there is no network, or no such host") from None
            raise PassingError("could not be reached") from None
        except requests.RequestException as error:
            raise BadFileError(f"could not be fetched ({error})") from None
        except urllib3.exceptions.HTTPError:
            raise PassingError("broke off before the end") from None

    def _keep_to_mirror(self, response: requests.Response, **_: Any) -> None:
        if self.settings["mirror"] and response.is_redirect:
            destination = urljoin(response.url, response.headers["Location"])
            if urlsplit(destination).hostname != urlsplit(self.url).hostname:
                raise BadFileError(f"leads away from the mirror, to {destination}")

    def _save(self, response: requests.Response) -> None:
        resumed = response.status_code == requests.codes.partial_content
        # Some servers label a .gz file as gzip-encoded; it must stay as it is.
        decode = "Content-Encoding" in response.headers and not self.target.name.endswith(".gz")
        length = response.headers.get("Content-Length", "")
        with self.target.open("ab" if resumed else "wb") as file:
            self.version = (
                None if decode else response.headers.get("ETag", response.headers.get("Last-Modified"))
            )
            with tqdm(
                desc=self.target.name,
                initial=file.tell(),
                total=file.tell() + int(length) if length.isdigit() and not decode else None,
                unit="B",
                unit_scale=True,
                file=self.terminal,
                mininterval=0.2 if self.terminal.isatty() else 10,
            ) as progress:
                for block in response.raw.stream(BLOCK // 16, decode_content=decode):
                    progress.update(file.write(block))


def _check_status(response: requests.Response) -> None:
    answer = f"answered {response.status_code} {response.reason}"
    if response.status_code in PASSING_STATUSES:
        try:
            wait = urllib3.Retry().get_retry_after(response.raw)
        except urllib3.exceptions.InvalidHeader:
            wait = None
        raise PassingError(answer, wait or 0)
    if not response.ok:
        raise BadFileError(answer)
