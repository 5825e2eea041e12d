"""Race the R baselines, whole process against whole process, and time the runs that have no peer.

    python benchmarks/speed.py [RACE ...]

Run it on an otherwise idle machine. The races against R also check that the results agree.
"""

import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from cohorts import AS_IT_IS, PLANTED, cohort, write_cohort
from diffcoexpress.notebook import compare
from diffcoexpress.tables import read_table
from measure import ROOT, Usage, measure, shared_data, workflow

BASELINES = ROOT / "benchmarks/reference"
RESULTS = "results/comparisons/c"
LEUKAEMIA = {"preset": "paper", "beta": 4, "cut_height": 0.992, "rediscoveries": 0}
GOLUB = {"preset": "paper", "bootstraps": 0, "rediscoveries": 0}
REPEATS = 3
Lines = Iterator[str]


def described(usage: Usage) -> str:
    return f"{usage.seconds:.1f} s, {usage.peak_mb / 1000:.2f} GB"


def longest_jobs(usage: Usage) -> str:
    return "longest jobs: " + ", ".join(
        f"{name} {seconds:.1f} s" for name, (seconds, _) in usage.jobs.items()
    )


def median_run(folder: Path, dataset: dict, comparison: dict, *tables: str) -> Usage:
    """From the input files each time. The first run may compile kernels, which the median hides."""
    runs = [workflow(folder, dataset, comparison, *tables, "--forceall") for _ in range(REPEATS)]
    return sorted(runs, key=lambda usage: usage.seconds)[REPEATS // 2]


def diffcoex(folder: Path) -> Lines:
    files = shared_data() / "all/all.tsv.gz", shared_data() / "all/b_vs_t.samples.tsv"
    dataset = {"expression": str(files[0]), "samples": str(files[1])} | AS_IT_IS
    comparison = {"conditions": ["B", "T"], "diffcoex": LEUKAEMIA, "coxpress": False}
    ours = median_run(folder, dataset, comparison, "diffcoex/tests.tsv")
    search = ours.jobs["diffcoex_find_modules"][0]
    change = np.random.default_rng(0).random((12625, 12625), dtype=np.float32)
    started = time.perf_counter()
    np.matmul(change, change.T)
    product = time.perf_counter() - started
    del change
    yield f"ours {described(ours)}; search job {search:.1f} s, {search / product:.2f} x the bare product"
    yield longest_jobs(ours)

    theirs = measure(["Rscript", BASELINES / "diffcoex.R", *files, "r", 1000, 4, 0.992], folder)
    stages = dict(line.split("\t") for line in theirs.printed.splitlines() if "\t" in line)
    their_search = sum(float(seconds) for stage, seconds in stages.items() if stage != "permutations")
    pairs = read_table(folder / RESULTS / "diffcoex/modules.tsv").join(
        pd.read_table(folder / "r.modules.tsv")["merged"]
    )
    assert len(pairs.groupby(["module", "merged"])) == pairs["module"].nunique() == pairs["merged"].nunique()
    dispersions = (
        read_table(folder / name)["dispersion"]
        for name in (f"{RESULTS}/diffcoex/tests.tsv", "r.dispersion.tsv")
    )
    np.testing.assert_allclose(*map(np.sort, dispersions), atol=1e-5)
    yield f"R {described(theirs)}; search {their_search:.1f} s"
    yield (
        f"{theirs.seconds / ours.seconds:.1f} x as fast (search {their_search / search:.1f} x), "
        f"in {ours.peak_mb / theirs.peak_mb:.0%} of the memory"
    )


def coxpress(folder: Path) -> Lines:
    files = shared_data() / "golub/golub.txt", shared_data() / "golub/golub.samples.tsv"
    theirs = measure(["Rscript", BASELINES / "coxpress.R", *files, "r"], folder)
    dataset = {"expression": str(files[0]), "samples": str(files[1])} | AS_IT_IS
    comparison = {"conditions": ["ALL", "AML"], "diffcoex": False, "coxpress": GOLUB}
    ours = median_run(folder, dataset, comparison, "coxpress/groups.tsv")
    groups = read_table(folder / RESULTS / "coxpress/groups.tsv").query("clustered_in == 'ALL'")
    np.testing.assert_allclose(groups["t_1"], read_table(folder / "r.groups.tsv")["t_1"], rtol=1e-6)
    yield f"R {described(theirs)}; workflow {described(ours)}: {theirs.seconds / ours.seconds:.1f} x"
    yield longest_jobs(ours)
    frame, sheet = (pd.read_table(file, index_col=0) for file in files)
    for call in ("first", "second"):
        started = time.perf_counter()
        compare(frame, sheet, dataset=AS_IT_IS, diffcoex=False, coxpress=GOLUB)
        seconds = time.perf_counter() - started
        yield f"{call} library call {seconds:.2f} s: {theirs.seconds / seconds:.0f} x"


def exact_genome(folder: Path) -> Lines:
    settings = LEUKAEMIA | {"cut_height": "auto"}
    comparison = {"conditions": ["a", "b"], "diffcoex": settings, "coxpress": False}
    usage = workflow(folder, write_cohort(cohort(40_000, 100), folder), comparison, "diffcoex/tests.tsv")
    yield f"40,000 x 100, every gene clustered: {described(usage)}"


def default_run(genes: int) -> Callable[[Path], Lines]:
    def race(folder: Path) -> Lines:
        usage = workflow(folder, write_cohort(cohort(genes, 80), folder), {"conditions": ["a", "b"]})
        modules, summary = (
            read_table(folder / RESULTS / f"diffcoex/{name}.tsv") for name in ("modules", "summary")
        )
        called = modules["module"].isin(summary.query("significant")["module"])
        report = (folder / RESULTS / "report.html").stat().st_size / 1e6
        yield f"{genes:,} x 80, both methods and the report ({report:.1f} MB): {described(usage)}"
        yield f"called: {called[:PLANTED].sum()} of {PLANTED} planted genes, {called[PLANTED:].sum()} others"
        yield longest_jobs(usage)
        yield from (line for line in usage.printed.splitlines() if line.startswith("Estimate"))

    return race


def example(folder: Path) -> Lines:
    measure([ROOT / "run", "init", "--example"], folder)
    yield f"the example: {described(measure([ROOT / 'run'], folder))}"
    yield f"an idle rerun: {described(measure([ROOT / 'run'], folder))}"


RACES = {
    "diffcoex": diffcoex,
    "coxpress": coxpress,
    "example": example,
    "default": default_run(5000),
    "default_genome": default_run(16_000),
    "exact_genome": exact_genome,
}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(RACES):
        sys.exit(f"{__doc__}\nNo such race: {', '.join(unknown)}. There are: {', '.join(RACES)}.")
    for name in sys.argv[1:] or RACES:
        with TemporaryDirectory() as scratch:
            for line in RACES[name](Path(scratch)):
                print(f"{name}: {line}", flush=True)
