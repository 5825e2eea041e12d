"""The validation study: false alarms on null data, and recovery of planted modules.

    python benchmarks/validate.py [--first-seed N] [--only TEXT] [--jobs N]

Each finished run is kept in results/benchmarks/validation/, so an interrupted study resumes. Delete
that folder after changing the methods. The tables and the plot of docs/validation.md land beside it.
"""

import argparse
import json
import re
import warnings
import zlib
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from tqdm import tqdm

from contenders import CONTENDERS
from measure import OUT
from scenarios import FOUR_MODULES, GROUPS, MODULES, NULLS

SCENARIOS = NULLS | MODULES | GROUPS
RUNS = (
    dict.fromkeys(NULLS, 24)
    | dict.fromkeys(MODULES, 8)
    | {name: 16 for name in MODULES if name.startswith("Four") and name.endswith(("20", "45"))}
    | dict.fromkeys(GROUPS, 40)
)
# A called set is a false alarm if less than this share of it was planted.
UNTOUCHED = 0.25
RECOVERED = 0.5


def run(scenario: str, seed: int) -> list[dict]:
    kept = OUT / "validation" / f"{re.sub(r'[^A-Za-z0-9]+', '-', scenario)}-{seed}.json"
    if not kept.exists():
        warnings.simplefilter("ignore", UserWarning)
        case = SCENARIOS[scenario](np.random.default_rng([seed, zlib.crc32(scenario.encode())]))
        truth = np.zeros(len(case.values), dtype=int) if case.truth is None else case.truth
        rows = [
            {"scenario": scenario, "procedure": name, **judged(procedure(case, seed), truth)}
            for name, procedure in CONTENDERS.items()
            if scenario not in GROUPS or name.startswith("coXpress")
        ]
        kept.write_text(json.dumps(rows))
    return json.loads(kept.read_text())


def judged(called: list[np.ndarray], truth: np.ndarray) -> dict:
    sizes = np.bincount(truth)[1:]
    best = np.zeros(len(sizes))
    for genes in called:
        shared = np.bincount(truth[genes], minlength=len(sizes) + 1)[1:]
        best = np.maximum(best, shared / (len(genes) + sizes - shared))
    verdict: dict = {"false_alarm": any(np.mean(truth[genes] > 0) < UNTOUCHED for genes in called)}
    return verdict | ({"jaccard": best.mean(), "recovered": np.mean(best >= RECOVERED)} if len(best) else {})


def markdown(runs: pd.DataFrame, measure: str, form: str, total: str = "") -> str:
    parts = list(runs.groupby("scenario", sort=False)) + ([(f"**{total}**", runs)] if total else [])
    procedures = list(runs["procedure"].unique())
    lines = [["Data", "Runs", *procedures], ["---"] * (len(procedures) + 2)]
    for name, part in parts:
        by_procedure = part.groupby("procedure")[measure]
        means = by_procedure.mean().reindex(procedures)
        lines.append([str(name), str(by_procedure.size().max()), *(format(mean, form) for mean in means)])
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def plot(runs: pd.DataFrame, path: Path) -> None:
    figure, (left, right) = plt.subplots(1, 2, figsize=(9, 3.2), layout="constrained")
    colours = ["#0072B2", "#D55E00", "#56B4E9", "#E69F00", "#777777"]
    rates = 100 * runs[runs["scenario"].isin(NULLS)].groupby("procedure", sort=False)["false_alarm"].mean()
    left.bar_label(left.barh(rates.index, rates, color=colours), fmt="%.1f", padding=6)
    left.axvline(5, color="black", linestyle=":", linewidth=1)
    left.set(xlabel="Null runs with any discovery (%)", xlim=(0, 112))
    left.invert_yaxis()
    signal = runs[runs["scenario"].isin(FOUR_MODULES)]
    samples = signal["scenario"].str.extract(r"(\d+)$", expand=False).astype(int)
    for procedure, colour in zip(CONTENDERS, colours, strict=True):
        means = signal[signal["procedure"] == procedure].groupby(samples)["jaccard"].mean()
        right.plot(means.index.astype(str), means, "o--" if "published" in procedure else "o-", color=colour)
    right.set(xlabel="Samples a condition", ylabel="Jaccard index, four modules", ylim=(0, 1.03))
    for axes in (left, right):
        axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=110)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--first-seed", type=int, default=2000, help="seeds below 2000 are for development")
    parser.add_argument("--only", default="", help="only the scenarios whose name holds this text")
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    (OUT / "validation").mkdir(parents=True, exist_ok=True)
    work = [
        (name, options.first_seed + index)
        for name in SCENARIOS
        if options.only in name
        for index in range(RUNS[name])
    ]
    with ProcessPoolExecutor(options.jobs) as pool:
        done = tqdm(pool.map(run, *zip(*work, strict=True)), total=len(work), mininterval=10)
        runs = pd.DataFrame([row for rows in done for row in rows])

    sections = [
        ("Null runs with any discovery", NULLS, "false_alarm", ".1%", "All"),
        ("Mean Jaccard index of the called sets", MODULES, "jaccard", ".2f", ""),
        ("Runs that call an untouched set beside a planted change", MODULES, "false_alarm", ".1%", "All"),
        ("Runs that call the planted group", GROUPS, "recovered", ".0%", ""),
        ("Runs that call an untouched group beside it", GROUPS, "false_alarm", ".1%", ""),
    ]
    text = "\n".join(
        f"## {title}\n\n{markdown(part, *how)}"
        for title, names, *how in sections
        if len(part := runs[runs["scenario"].isin(names)])
    )
    (OUT / "validation.md").write_text(text)
    print(text)
    if not options.only:
        plot(runs, OUT / "validation.png")


if __name__ == "__main__":
    main()
