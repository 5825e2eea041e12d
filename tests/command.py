"""Call the product as its users do, on a small study."""

import os
import subprocess
import sys

import numpy as np
import pandas as pd
import yaml

from running import ROOT

COMMAND = [sys.executable, "-m", "diffcoexpress.cli"]
ENVIRONMENT = os.environ | {"PYTHONPATH": str(ROOT / "scripts")}


def call(folder, *command, succeeds=True, env=None):
    """Run `command` in `folder`, and return all that it printed."""
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    done = subprocess.run(command, cwd=folder, env=env, text=True, **streams)
    assert (done.returncode == 0) == succeeds, done.stdout
    assert "Traceback" not in done.stdout, done.stdout
    return done.stdout


def diffcoexpress(folder, *arguments, succeeds=True):
    return call(folder, *COMMAND, *arguments, succeeds=succeeds, env=ENVIRONMENT)


def without_library_path():
    """An environment in which the library is found only if the product finds it by itself."""
    return {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}


def write_study(folder, **columns):
    """Write 60 genes in 24 samples and their sheet, and return a config that compares them quickly."""
    samples = [f"s{number}" for number in range(24)]
    values = np.random.default_rng(1).normal(8, 1, (60, 24))
    matrix = pd.DataFrame(values, pd.Index([f"g{n}" for n in range(60)], name="feature"), samples)
    matrix.to_csv(folder / "matrix.tsv", sep="\t")
    sheet = {"sample": samples, **(columns or {"group": ["a", "b"] * 12})}
    pd.DataFrame(sheet).to_csv(folder / "samples.tsv", sep="\t", index=False)
    comparison = {"dataset": "study", "by": "group", "conditions": ["a", "b"]}
    return {
        "datasets": {"study": {"expression": "matrix.tsv", "samples": "samples.tsv", "values": "log"}},
        "comparisons": {"ab": comparison | {"diffcoex": {"rediscoveries": 0}, "coxpress": False}},
    }


def write_config(folder, config):
    (folder / "config").mkdir(exist_ok=True)
    (folder / "config/config.yaml").write_text(yaml.safe_dump(config, sort_keys=False), encoding="utf-8")


def contents(folder, pattern="*"):
    return {file.relative_to(folder): file.read_bytes() for file in folder.rglob(pattern) if file.is_file()}
