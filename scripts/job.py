"""What every rule's script shares: its log, and errors that users can read."""

import os
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from typing import Any

from diffcoexpress.errors import InputError

TERMINAL = sys.stderr


@contextmanager
def running() -> Iterator[Any]:
    """Yield Snakemake's job, with all output going to the rule's log."""
    job = sys.modules["__main__"].snakemake
    with (
        Path(job.log[0]).open("w", encoding="utf-8", buffering=1) as log,
        redirect_stdout(log),
        redirect_stderr(log),
    ):
        try:
            yield job
        except (InputError, OSError) as error:
            announce(f"\nError: {error}\n")
            sys.exit(1)
        except Exception:
            announce(traceback.format_exc())
            sys.exit(1)


def announce(message: str) -> None:
    """Say something in the log and on the terminal."""
    print(message)
    TERMINAL.write(message + os.linesep)
    TERMINAL.flush()
