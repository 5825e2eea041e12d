"""How much memory this process may use."""

import os
from contextlib import suppress
from pathlib import Path

from diffcoexpress.errors import InputError


def memory_mb(system: Path = Path("/")) -> int:
    """The machine's memory, or less where a container or a scheduler limits it."""
    limits = [os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")]
    for file in _limit_files(system):
        with suppress(OSError, ValueError):  # no such controller, or the limit is the word "max"
            limits.append(int(file.read_text()))
    return min(limits) // 10**6


def _limit_files(system: Path) -> list[Path]:
    """The memory limits of this process's control group and of those above it, in versions 2 and 1."""
    membership, mount = system / "proc/self/cgroup", system / "sys/fs/cgroup"
    lines = membership.read_text().splitlines() if membership.exists() else []
    files = []
    for _, controllers, name in (line.split(":", 2) for line in lines):
        group = Path(name.lstrip("/"))
        for folder in (group, *group.parents):
            if not controllers:
                files.append(mount / folder / "memory.max")
            elif "memory" in controllers.split(","):
                files.append(mount / "memory" / folder / "memory.limit_in_bytes")
    return files


def refuse_if_too_large(needed_mb: float, granted_mb: float) -> None:
    if needed_mb > granted_mb:
        raise InputError(
            f"This analysis needs about {needed_mb / 1000:.1f} GB of memory, and {granted_mb / 1000:.1f} GB "
            "are available. Lower the data set's `max_genes`: half the genes need about a quarter of the "
            "memory. Or use a larger machine or a cluster."
        )
