"""The rules of both methods: what they write, and what makes them run again."""

import re
import shutil
from copy import deepcopy

import pandas as pd
import pytest

from command import write_study
from diffcoexpress.notebook import compare
from diffcoexpress.tables import write_table
from gene_set_hosts import gene_info
from loopback import Mirror
from running import ROOT, run_workflow
from studies import planted

SETTINGS = {
    "diffcoex": {"rediscoveries": 19, "permutations": 19, "resamples": 2},
    "coxpress": {"rediscoveries": 19, "random_groups": 100, "bootstraps": 5},
    "test_sets": {"gmt": "sets.gmt", "permutations": 99},
}
CONFIG = {
    "seed": 7,
    "datasets": {"d": {"expression": "matrix.tsv", "samples": "samples.tsv"}},
    "comparisons": {"c": {"dataset": "d", "by": "group", "conditions": ["a", "b"]} | SETTINGS},
}
NAMES = ("samples", "overlap", "set_tests", "diffcoex/tests", "diffcoex/scale_free", "coxpress/group_pairs")
TARGETS = [*(f"results/comparisons/c/{name}.tsv" for name in NAMES), "--set-scatter", "rediscoveries=2"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A finished run, with a copy of the workflow whose code the tests may change."""
    folder = tmp_path_factory.mktemp("comparison")
    for part in ("rules", "scripts", "config", "envs"):
        shutil.copytree(ROOT / part, folder / "workflow" / part)
    shutil.copy(ROOT / "Snakefile", folder / "workflow")
    frame, labels = planted()
    frame.rename_axis("feature").to_csv(folder / "matrix.tsv", sep="\t")
    pd.DataFrame({"sample": frame.columns, "group": labels}).to_csv(
        folder / "samples.tsv", sep="\t", index=False
    )
    (folder / "sets.gmt").write_text("first\t\t" + "\t".join(frame.index[:30]) + "\n")
    run_workflow(folder, CONFIG, *TARGETS, root=folder / "workflow")
    return folder


def would_run(folder, config=CONFIG):
    printed = run_workflow(folder, config, *TARGETS, "--dry-run", root=folder / "workflow")
    return set(re.findall(r"^(?:local)?rule (\w+):", printed, re.MULTILINE))


def changed(method, **settings):
    config = deepcopy(CONFIG)
    config["comparisons"]["c"][method] |= settings
    return config


def test_scattered_jobs_write_what_one_process_computes(folder, monkeypatch):
    monkeypatch.chdir(folder)
    frame = pd.read_csv("matrix.tsv", sep="\t", index_col=0)
    tables = compare(frame, planted()[1], seed=7, threads=1, **SETTINGS)
    assert tables["diffcoex/summary"]["significant"].sum() == 4
    for name, table in tables.items():
        if not name.startswith("dataset/"):
            write_table(table, "expected.tsv")
            expected, written = (
                pd.read_csv(path, sep="\t") for path in ("expected.tsv", f"results/comparisons/c/{name}.tsv")
            )
            pd.testing.assert_frame_equal(written, expected, rtol=1e-9, obj=name)


def test_named_sets_are_translated_to_the_ids_of_the_data(tmp_path):
    config = write_study(tmp_path)
    config["datasets"]["study"] |= {"organism": "rat", "gene_sets": []}
    config["comparisons"]["ab"]["test_sets"] = {"gmt": "set.gmt", "permutations": 19}
    table = "results/comparisons/ab/set_tests.tsv"
    (tmp_path / "sets.gmt").write_text("first\t\t" + "\t".join(map(str, range(100, 112))))
    assert "Did you mean 'sets.gmt'" in run_workflow(tmp_path, config, table, succeeds=False)
    (tmp_path / "sets.gmt").rename(tmp_path / "set.gmt")
    genes = gene_info((10116, 100 + number, f"g{number}") for number in range(60))
    with Mirror({"Rattus_norvegicus.gene_info.gz": genes}) as mirror:
        run_workflow(tmp_path, config | {"downloads": mirror.settings}, table)
    assert pd.read_table(tmp_path / table)[["term", "size"]].values.tolist() == [["first", 12]]


def test_a_second_run_does_nothing(folder):
    assert would_run(folder) == set()


def test_a_setting_reruns_only_what_depends_on_it(folder):
    assert would_run(folder, changed("diffcoex", permutations=20)) == {"diffcoex_test_modules"}
    assert would_run(folder, changed("coxpress", bootstraps=6)) == {"coxpress_test_groups", "overlap_methods"}


def test_imported_code_reruns_only_what_depends_on_it(folder):
    source = folder / "workflow/scripts/diffcoexpress/diffcoex/drivers.py"
    original = source.read_bytes()
    source.write_bytes(original + b"UNUSED = 1\n")
    try:
        assert would_run(folder) == {"diffcoex_describe_modules", "overlap_methods"}
    finally:
        source.write_bytes(original)


def test_faults_in_the_config_stop_the_run_before_any_job(folder):
    wrong_condition = deepcopy(CONFIG)
    wrong_condition["comparisons"]["c"]["conditions"] = ["a", "bb"]
    for config, message in [
        (wrong_condition, "'bb' is not in the sample sheet. Did you mean 'b'?"),
        (changed("diffcoex", betta=4), "comparisons.c.diffcoex: unknown key 'betta'. Did you mean 'beta'?"),
    ]:
        printed = run_workflow(folder, config, succeeds=False)
        assert message in printed
        assert "Traceback" not in printed
        assert "rule " not in printed


def test_every_rule_has_a_log_resources_and_an_environment():
    for path in (ROOT / "rules").glob("*.smk"):
        for rule in re.findall(
            r"^(?:rule|checkpoint) .*?(?=^\S|\Z)", path.read_text(encoding="utf-8"), re.M | re.S
        ):
            for directive in ("log", "threads", "resources", "conda"):
                assert f"\n    {directive}:" in rule, rule


def test_the_library_is_imported_only_in_the_form_that_the_rules_follow():
    other_forms = re.compile(r"^\s*(import diffcoexpress|from \.)", re.MULTILINE)
    assert not [
        path for path in (ROOT / "scripts").rglob("*.py") if other_forms.search(path.read_text("utf-8"))
    ]
