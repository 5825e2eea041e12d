import os

import pytest
import yaml

from command import call, without_library_path, write_config
from running import ROOT

PYTHON = os.environ.get("DIFFCOEXPRESS_INSTALL_INTO")


@pytest.mark.skipif(not PYTHON, reason="DIFFCOEXPRESS_INSTALL_INTO names no Python to make an environment of")
def test_wheel_of_the_last_commit_runs_the_example_outside_the_checkout(tmp_path):
    env, programs, project = without_library_path(), tmp_path / "my env/bin", tmp_path / "project"
    project.mkdir()
    call(project, PYTHON, "-m", "venv", programs.parent, env=env)
    call(project, programs / "pip", "install", "--no-compile", f"git+{ROOT.as_uri()}", env=env)
    call(project, programs / "diffcoexpress", "init", "--example", env=env)
    config = yaml.safe_load((project / "config/config.yaml").read_bytes())
    for comparison in config["comparisons"].values():
        comparison["diffcoex"] = {"rediscoveries": 19, "permutations": 50, "resamples": 1}
        comparison["coxpress"] = {"rediscoveries": 19, "bootstraps": 10, "random_groups": 200}
    write_config(project, config | {"report": {"drawn_groups": 2, "featured_groups": 1}})
    run = [programs / "diffcoexpress", "run", "--set-scatter", "rediscoveries=1"]
    call(project, *run, env=env)
    assert (project / "results/index.html").exists()
    (summary,) = project.glob("results/comparisons/*/diffcoex/summary.tsv")
    assert len(summary.read_text().splitlines()) > 1
    assert "Nothing to be done" in call(project, *run, env=env)
