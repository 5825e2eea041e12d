"""What every rule's script shares: its log, and errors that users can read."""

import os
import sys
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from typing import Any

from diffcoexpress.errors import InputError
from diffcoexpress.faults import FAULT_MARK, FAULTS_ARE_COLLECTED
from diffcoexpress.machine import refuse_if_too_large

TERMINAL = os.fdopen(os.dup(sys.stderr.fileno()), "w", errors="replace", buffering=1)


@contextmanager
def running() -> Iterator[Any]:
    """Yield Snakemake's job, with all output going to the rule's log."""
    job = sys.modules["__main__"].snakemake
    log_file = Path(job.log[0])
    try:
        with (
            log_file.open("w", encoding="utf-8", buffering=1) as log,
            redirect_stdout(log),
            redirect_stderr(log),
        ):
            os.dup2(log.fileno(), 2)  # what compiled libraries print
            # Snakemake would start a job that needs more memory than there is, and only grant it less.
            refuse_if_too_large(job.resources.get("needed_mb", 0), job.resources.get("mem_mb", 0))
            yield job
        return
    except InputError as error:
        message, logged = f"Error: {error}", f"{FAULT_MARK}{error}"
        if FAULTS_ARE_COLLECTED in os.environ:
            message = ""
    except OSError as error:
        message = logged = f"Error: {job.rule} stopped: {error}"
    except KeyboardInterrupt:
        message, logged = "", "Interrupted."
    except Exception:
        message = logged = traceback.format_exc()
    with suppress(OSError), log_file.open("a", encoding="utf-8") as log:  # the disk may be full
        print(logged, file=log)
    if message:
        print(message, file=TERMINAL)
    sys.exit(1)


def announce(message: str) -> None:
    """Say something in the log and on the terminal."""
    print(message)
    print(message, file=TERMINAL)


def progress_of(what: str, every_seconds: float = 15) -> Callable[[int, int], None]:
    """A callback that announces, now and then, how far long work has come."""
    started = shown = time.monotonic()

    def show(done: int, total: int) -> None:
        nonlocal shown
        if done < total and (now := time.monotonic()) - shown >= every_seconds:
            shown = now
            announce(f"{what}: {done} of {total}, about {(now - started) / done * (total - done):.0f} s left")

    return show
