"""How a job hands a user's fault to the main process: through its log, which crosses machines too."""

from contextlib import suppress
from pathlib import Path

FAULT_MARK = "Error in the config or the data: "
# An environment variable: the main process will show the fault, so the job need not.
FAULTS_ARE_COLLECTED = "DIFFCOEXPRESS_COLLECTS_FAULTS"


def fault_in(log: str | Path) -> str:
    """The message of the user's fault on which a job stopped, or else nothing."""
    with suppress(OSError):
        return Path(log).read_text(encoding="utf-8", errors="replace").partition(FAULT_MARK)[2].strip()
    return ""
