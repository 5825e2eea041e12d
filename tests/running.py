"""Run the workflow in a scratch folder, in this Python environment."""

import subprocess
import sys
from pathlib import Path

import yaml

ROOT = Path(__file__).resolve().parents[1]


def run_workflow(folder, config, *arguments, succeeds=True, root=ROOT):
    """Run Snakemake on `config` (a dict) in `folder`, and return all that it printed."""
    (folder / "config.yaml").write_text(yaml.safe_dump(config, sort_keys=False), encoding="utf-8")
    command = [sys.executable, "-m", "snakemake", "--snakefile", root / "Snakefile"]
    command += ["--configfile", "config.yaml", "--cores", "2", *arguments]
    done = subprocess.run(command, cwd=folder, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    assert (done.returncode == 0) == succeeds, done.stdout
    return done.stdout
