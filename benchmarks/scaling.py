"""Time every rule at several sizes, and check its peak memory against what it asks for.

    python benchmarks/scaling.py [GENESxSAMPLES ...]

Repeated work is cut to a few rounds (`FEW`), since its time is proportional to their number.
"""

import re
import sys
import time
import warnings
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

from cohorts import cohort, conditions, write_cohort
from diffcoexpress.notebook import compare
from measure import workflow

SIZES = [f"{genes}x{samples}" for genes in (2000, 20_000, 40_000) for samples in (20, 200, 2000)]
FEW = {
    "diffcoex": {"rediscoveries": 1, "resamples": 1, "permutations": 20},
    "coxpress": {"rediscoveries": 1, "bootstraps": 2, "random_groups": 200},
}
ONE_SHARE = ("--set-scatter", "rediscoveries=1")
NOTEBOOK_CELLS = 4_000_000


def at_size(genes: int, samples: int, folder: Path) -> dict[str, str]:
    matrix = cohort(genes, samples)
    run = write_cohort(matrix, folder), {"conditions": ["a", "b"]} | FEW, *ONE_SHARE
    whole = workflow(folder, *run)
    idle = workflow(folder, *run)
    planned = workflow(folder, *run, "--dry-run", "--forceall").printed
    asked = dict(re.findall(r"rule (\w+):\n(?:.+\n)*? +resources: .*\bmem_mb=(\d+)", planned))
    cells = {
        name: f"{seconds:.1f} s, {peak:.0f}/{asked.get(name, '?')} MB"
        + " OVER" * (peak > float(asked.get(name, "inf")))
        for name, (seconds, peak) in whole.jobs.items()
    }
    cells |= {
        "whole run": f"{whole.seconds:.0f} s, {whole.peak_mb:.0f} MB",
        "idle rerun": f"{idle.seconds:.1f} s",
    }
    if genes * samples <= NOTEBOOK_CELLS:
        started = time.perf_counter()
        compare(pd.DataFrame(matrix.values), conditions(matrix), dataset={"max_genes": "all"}, **FEW)
        cells["notebook"] = f"{time.perf_counter() - started:.1f} s"
    return cells


if __name__ == "__main__":
    warnings.filterwarnings("ignore", ".*too few ever to reach")
    for size in sys.argv[1:] or SIZES:
        with TemporaryDirectory() as scratch:
            cells = at_size(*map(int, size.split("x")), Path(scratch))
        print(size, *(f"  {name:28}{cell}" for name, cell in cells.items()), sep="\n", flush=True)
