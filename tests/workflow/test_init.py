import os
import pty
import subprocess

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from command import COMMAND, ENVIRONMENT, contents, diffcoexpress, write_study
from diffcoexpress import __version__
from diffcoexpress.cli.template import config_text
from loopback import Mirror
from running import ROOT

FILES = ["matrix.tsv", "samples.tsv"]
TWO_COLUMNS = {"treated": ["no", "007", "a: #b"] * 8, "sex": ["f"] * 14 + ["m"] * 10, "id": range(24)}


def comparison_in(folder):
    (comparison,) = yaml.safe_load((folder / "config/config.yaml").read_bytes())["comparisons"].values()
    return comparison


@given(st.text(min_size=1), st.lists(st.text(), min_size=2))
def test_users_text_reads_back_as_it_was(text, values):
    config = {
        "datasets": {"1": {"expression": text}},
        "comparisons": {"no": {"by": text, "conditions": values}},
    }
    assert yaml.safe_load(config_text(config, {text: values}, None)) == config


def test_unlabelled_samples_are_no_condition(tmp_path):
    write_study(tmp_path, treated=["none", "drug", "NA"] * 8)
    diffcoexpress(tmp_path, "init", *FILES)
    assert comparison_in(tmp_path)["conditions"] == ["none", "drug"]


def test_version(tmp_path):
    assert diffcoexpress(tmp_path, "--version") == f"diffcoexpress {__version__}\n"


def test_example_is_written_once_and_nothing_is_overwritten(tmp_path):
    diffcoexpress(tmp_path, "init", "--example")
    assert contents(tmp_path / "config/example") == contents(ROOT / "config/example")
    (tmp_path / "config/config.yaml").write_text("mine")
    (tmp_path / "config/example/golub.samples.tsv").write_text("mine too")
    before = contents(tmp_path)
    assert "config.yaml exists" in diffcoexpress(tmp_path, "init", "--example", succeeds=False)
    assert "tsv exists" in diffcoexpress(tmp_path, "init", "--example", "--configfile=b.yaml", succeeds=False)
    assert contents(tmp_path) == before


def test_only_candidate_column_is_taken_and_the_config_runs(tmp_path):
    write_study(tmp_path, treated=TWO_COLUMNS["treated"], id=range(24))
    assert '"treated": "no" (8), "007" (8), "a: #b" (8)' in diffcoexpress(tmp_path, "init", *FILES)
    assert comparison_in(tmp_path) == {
        "dataset": "matrix",
        "by": "treated",
        "conditions": ["no", "007", "a: #b"],
    }
    assert "results/comparisons/treated/" in diffcoexpress(tmp_path, "run", "-n")


def test_script_is_shown_the_candidates_and_no_column_is_guessed(tmp_path):
    write_study(tmp_path, **TWO_COLUMNS)
    printed = diffcoexpress(tmp_path, "init", *FILES)
    assert '"sex": "f" (14), "m" (10)' in printed
    assert '"id"' not in printed
    assert "'sex'" in diffcoexpress(tmp_path, "run", succeeds=False)


@pytest.mark.parametrize(
    ("options", "hint"), [(["--by", "Sexe"], "'sex'"), (["--by", "sex", "--conditions", "F", "m"], "'f'")]
)
def test_misspelt_choice_writes_nothing(tmp_path, options, hint):
    write_study(tmp_path, **TWO_COLUMNS)
    assert f"Did you mean {hint}?" in diffcoexpress(tmp_path, "init", *FILES, *options, succeeds=False)
    assert not (tmp_path / "config").exists()


def test_terminal_is_asked_until_the_answer_fits(tmp_path):
    write_study(tmp_path, **TWO_COLUMNS)
    keyboard, terminal = pty.openpty()
    os.write(keyboard, b"7\n1\n3\n3, 1\n")
    subprocess.run(
        [*COMMAND, "init", *FILES], cwd=tmp_path, env=ENVIRONMENT, stdin=terminal, check=True, timeout=120
    )
    os.close(keyboard)
    os.close(terminal)
    assert comparison_in(tmp_path)["conditions"] == ["a: #b", "no"]


def test_accession_is_fetched_and_brings_its_organism(tmp_path, shared):
    with Mirror({"GDS507.soft.gz": shared / "data/geo/GDS507.soft.gz"}) as mirror:
        printed = diffcoexpress(tmp_path, "init", "GDS507", "--mirror", mirror.settings["mirror"])
    assert '"RCC" (9), "normal" (8)' in printed
    config = yaml.safe_load((tmp_path / "config/config.yaml").read_bytes())
    assert config["datasets"] == {"GDS507": {"expression": "GDS507", "organism": "human"}}
