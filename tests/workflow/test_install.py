import os

import pytest

from command import call, without_library_path
from running import ROOT

PYTHON = os.environ.get("DIFFCOEXPRESS_INSTALL_INTO")


@pytest.mark.skipif(not PYTHON, reason="DIFFCOEXPRESS_INSTALL_INTO names no Python to make an environment of")
def test_wheel_of_the_last_commit_runs_the_example_outside_the_checkout(tmp_path):
    env, programs, project = without_library_path(), tmp_path / "my env/bin", tmp_path / "project"
    project.mkdir()
    call(project, PYTHON, "-m", "venv", programs.parent, env=env)
    call(project, programs / "pip", "install", "--no-compile", f"git+{ROOT.as_uri()}", env=env)
    call(project, programs / "diffcoexpress", "init", "--example", env=env)
    call(project, programs / "diffcoexpress", "run", env=env)
    assert (project / "results/index.html").exists()
    (summary,) = project.glob("results/comparisons/*/diffcoex/summary.tsv")
    assert len(summary.read_text().splitlines()) > 1
    assert "Nothing to be done" in call(project, programs / "diffcoexpress", "run", env=env)
