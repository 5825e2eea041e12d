import os

import pytest

from command import call, contents, diffcoexpress, write_config, write_study
from diffcoexpress.machine import memory_mb
from running import ROOT

SAMPLES = "results/datasets/study/samples.tsv"
MODULES = "results/comparisons/ab/diffcoex/modules.tsv"


@pytest.fixture
def study(tmp_path):
    config = write_study(tmp_path)
    write_config(tmp_path, config)
    return config


def test_configfile_replaces_the_default_and_targets_may_follow(tmp_path, study):
    (tmp_path / "config/config.yaml").rename(tmp_path / "mine.yaml")
    write_config(tmp_path, {"datasets": {"other": {"expression": "absent.tsv"}}})
    printed = diffcoexpress(tmp_path, "run", "--configfile", "mine.yaml", SAMPLES)
    assert (tmp_path / SAMPLES).exists()
    assert not (tmp_path / MODULES).exists()
    assert printed.splitlines()[0] == "[1/1] prepare_dataset: study"
    assert len(printed.splitlines()) <= 3


def test_config_option_reaches_the_workflow_and_targets_may_follow(tmp_path, study):
    assert "prepare_dataset" in diffcoexpress(tmp_path, "run", "-n", "--config", "seed=2", SAMPLES)
    assert "Config, seed" in diffcoexpress(tmp_path, "run", "--config", "seed=-2", succeeds=False)


@pytest.mark.parametrize(("text", "cause"), [(None, "init --example"), ("a:\n  b: 1\n\tc: 2\n", "line 3")])
def test_missing_or_broken_config_is_named(tmp_path, text, cause):
    if text:
        (tmp_path / "mine.yaml").write_text(text)
    printed = diffcoexpress(tmp_path, "run", "--configfile", "mine.yaml", succeeds=False)
    assert printed.startswith("Error: ")
    assert "mine.yaml" in printed
    assert cause in printed


def test_users_fault_ends_with_one_message_is_not_retried_and_loses_nothing(tmp_path, study):
    diffcoexpress(tmp_path, "run", SAMPLES)
    earlier = contents(tmp_path / "results")
    write_config(tmp_path, study | {"datasets": {"study": study["datasets"]["study"] | {"max_genes": 50}}})
    matrix = tmp_path / "matrix.tsv"
    whole, date = matrix.read_text(), matrix.stat().st_mtime
    matrix.write_text(whole.replace("\ng7\t", "\ng7\toops"))
    os.utime(matrix, (date, date))  # so that only the changed setting makes the results out of date

    step, *rest = diffcoexpress(tmp_path, "run", SAMPLES, "--retries", "2", succeeds=False).splitlines()
    assert step == "[1/1] prepare_dataset: study"
    (message,) = filter(None, rest)
    assert message.startswith("Error: matrix.tsv")
    assert "oops" in message
    assert contents(tmp_path / "results") == earlier
    assert "Params have changed" in diffcoexpress(tmp_path, "run", SAMPLES, "-n")


def test_job_larger_than_the_memory_is_refused(tmp_path, study):
    printed = diffcoexpress(tmp_path, "run", MODULES, "--resources", "mem_mb=50", succeeds=False)
    assert "`max_genes`" in printed.splitlines()[-1]
    assert not (tmp_path / MODULES).exists()


def test_local_runs_are_bounded_by_the_machines_memory(tmp_path, study):
    printed = diffcoexpress(
        tmp_path, "run", SAMPLES, "-np", "--set-resources=prepare_dataset:mem_mb=999999999"
    )
    assert f" mem_mb={memory_mb() * 9 // 10}," in printed


@pytest.mark.skipif(not (ROOT / ".tools/envs").exists(), reason="./run has not installed anything yet")
def test_run_script_uses_the_conda_environment_from_another_folder(tmp_path):
    folder = tmp_path / "my study"
    folder.mkdir()
    write_config(folder, write_study(folder))
    assert "Activating conda environment" in call(folder, ROOT / "run", SAMPLES, "--printshellcmds")
    assert "Nothing to be done" in call(folder, ROOT / "run", SAMPLES)
