"""Time a command, and watch the memory of all its processes."""

import os
import re
import subprocess
import time
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import psutil
import yaml

ROOT = Path(__file__).resolve().parents[1]
OUT = Path("results/benchmarks").resolve()
INTERVAL = 0.1
# Snakemake runs a rule's script from a temporary copy that keeps its name.
SCRIPT = re.compile(r"\.snakemake/scripts/[^.]+\.(\w+)\.py$")


@dataclass
class Usage:
    """`peak_mb` is the largest sum over the processes. `jobs` has each script's longest run and own peak."""

    seconds: float = 0
    peak_mb: float = 0
    printed: str = ""
    jobs: dict[str, tuple[float, float]] = field(default_factory=dict)


def measure(command: list, folder: Path) -> Usage:
    usage, started, first_seen = Usage(), time.perf_counter(), {}
    with (folder / "printed.txt").open("w+") as printed:
        top = psutil.Popen(list(map(str, command)), cwd=folder, stdout=printed, stderr=subprocess.STDOUT)
        while top.poll() is None:
            total = 0.0
            for process in [top, *top.children(recursive=True)]:
                with suppress(psutil.Error, OSError, IndexError):
                    total += process.memory_info().rss / 1e6
                    if script := SCRIPT.search(process.cmdline()[-1]):
                        age = time.perf_counter() - first_seen.setdefault(process.pid, time.perf_counter())
                        before = usage.jobs.get(script[1], (0, 0))
                        usage.jobs[script[1]] = (
                            max(before[0], age + INTERVAL),
                            max(before[1], _peak_mb(process)),
                        )
            usage.peak_mb = max(usage.peak_mb, total)
            with suppress(psutil.TimeoutExpired):
                top.wait(INTERVAL)
        usage.seconds = time.perf_counter() - started
        printed.seek(0)
        usage.printed = printed.read()
    if top.returncode:
        raise SystemExit(usage.printed)
    return usage


def _peak_mb(process: psutil.Process) -> float:
    """Linux keeps each process's high-water mark, so no short peak is missed."""
    return int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())[0]) * 1024 / 1e6


def workflow(folder: Path, dataset: dict, comparison: dict, *arguments: str) -> Usage:
    """`./run` on one comparison, named `c`. Arguments that end in `.tsv` are its tables."""
    config = {
        "datasets": {"d": dataset},
        "comparisons": {"c": {"dataset": "d", "by": "condition"} | comparison},
    }
    (folder / "config.yaml").write_text(yaml.safe_dump(config))
    words = [f"results/comparisons/c/{word}" if word.endswith(".tsv") else word for word in arguments]
    return measure([ROOT / "run", "--configfile", "config.yaml", *words], folder)


def shared_data() -> Path:
    if "DIFFCOEXPRESS_SHARED" not in os.environ:
        raise SystemExit("Set DIFFCOEXPRESS_SHARED to the folder of real test files; see docs/code.md.")
    return Path(os.environ["DIFFCOEXPRESS_SHARED"]).resolve() / "data"
