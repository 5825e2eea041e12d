"""Both methods against R: always on the bundled example, and on the papers' matrix where it is at hand."""

import numpy as np
import pandas as pd
import pytest

from running import ROOT
from studies import run_coxpress, run_diffcoex, same_partition

EXPECTED = ROOT / "tests/reference/methods"


def read(path, **options):
    return pd.read_csv(path, sep="\t", **options)


@pytest.fixture(scope="module")
def example():
    frame = read(ROOT / "config/example/golub.tsv.gz", index_col=0, nrows=1200)
    return frame, read(ROOT / "config/example/golub.samples.tsv", index_col=0)["leukaemia"]


@pytest.fixture(scope="module", params=["example", "paper"])
def reference(request):
    """The matrix, its labels, and the start of the names of R's files."""
    if request.param == "example":
        return *request.getfixturevalue("example"), f"{EXPECTED}/"
    shared = request.getfixturevalue("shared")
    labels = read(shared / "data/golub/golub.samples.tsv", index_col=0)["condition"]
    return read(shared / "data/golub/golub.txt", index_col=0), labels, f"{shared}/reference/expected/golub."


def agree_as_proportions(ours, theirs, draws):
    """Within five standard errors of two independent estimates."""
    pooled = (ours + theirs) / 2
    return np.all(np.abs(ours - theirs) <= 5 * np.sqrt(2 * pooled * (1 - pooled) / draws) + 2 / draws)


def test_diffcoex(reference):
    frame, labels, prefix = reference
    tables = run_diffcoex(frame, labels, preset="paper", permutations=300)
    ours, theirs = tables["diffcoex/modules"], read(f"{prefix}diffcoex.modules.tsv")
    assert theirs["cut"].max() > theirs["merged"].nunique() > 5
    assert list(ours["feature"]) == list(theirs["gene"])
    assert same_partition(ours["first_cut"], theirs["cut"])
    assert same_partition(ours["module"], theirs["merged"])

    number = dict(zip(theirs["merged"], ours["module"], strict=True))
    expected = read(f"{prefix}diffcoex.dispersion.tsv")
    pairs = [tuple(sorted((number[a], number[b]))) for a, b in expected[["module_a", "module_b"]].to_numpy()]
    tests = tables["diffcoex/tests"].set_index(["module_a", "module_b"])
    assert len(tests) == len(pairs)
    np.testing.assert_allclose(tests.loc[pairs, "dispersion"], expected["dispersion"], atol=1e-9)
    their_p = (expected["null_at_least"] / expected["permutations"]).to_numpy()
    assert agree_as_proportions(tests.loc[pairs, "p_published"].to_numpy(), their_p, 300)


def test_coxpress(reference):
    frame, labels, prefix = reference
    tables = run_coxpress(frame, labels, preset="paper", random_groups=2000)
    members, groups, pairs = (
        tables[f"coxpress/{name}"].query("clustered_in == 'ALL'") for name in ("members", "groups", "pairs")
    )
    assert list(members["group"]) == list(read(f"{prefix}coxpress.members.tsv")["group"])
    expected = read(f"{prefix}coxpress.groups.tsv")
    exact = ["group", "size", "t_1", "t_2", "mean_r_1", "mean_r_2"]
    np.testing.assert_allclose(groups[exact], expected[exact], rtol=1e-6)
    chance = ["p_random_1", "p_random_2"]
    assert agree_as_proportions(groups[chance].to_numpy(), expected[chance].to_numpy(), 2000)
    expected = read(f"{prefix}coxpress.pairs.tsv")
    np.testing.assert_allclose(pairs[list(expected)], expected, rtol=1e-6)


def test_the_coxpress_package(shared):
    frame = read(shared / "data/golub/golub.txt", index_col=0)
    groups = run_coxpress(frame, ["ALL"] * 27 + ["AML"] * 11, preset="paper", random_groups=2000)[
        "coxpress/groups"
    ]
    groups = groups.query("clustered_in == 'ALL'")
    expected = read(shared / "reference/expected/cox_tutorial.txt", index_col=0).sort_values("group")
    np.testing.assert_allclose(
        groups[["group", "size", "t_1", "t_2", "mean_r_1", "mean_r_2", "mean_diff"]],
        expected[["group", "N", "t1", "t2", "mean.corr1", "mean.corr2", "mean.diff"]],
        rtol=1e-6,
    )
    assert agree_as_proportions(groups["p_random_2"].to_numpy(), expected["pr.g2"].to_numpy(), 100)


VARIANTS = {
    f"split_{split}_assign_{assign}": {"deep_split": split, "assign": bool(assign)}
    for split in range(5)
    for assign in (0, 1)
} | {
    "bicor": {"correlation": "bicor", "beta": 4, "deep_split": 2, "assign": False},
    "static": {"clustering": "static", "cut_height": 0.93},
    "pam": {"clustering": "pam", "medoids": 5},
}


@pytest.mark.parametrize("name", VARIANTS)
def test_variant(example, name):
    frame, labels = example
    common = {"correlation": "pearson", "beta": 3, "cut_height": "auto", "min_size": 11, "merge_height": 0}
    modules = run_diffcoex(frame.head(400), labels, preset="paper", **common | VARIANTS[name])[
        "diffcoex/modules"
    ]
    expected = read(EXPECTED / "variants.tsv")[name]
    expected = expected.where(expected.map(expected.value_counts()) >= 11, 0)
    assert expected.nunique() > 2
    assert same_partition(modules["module"], expected)
