"""What the default analysis says about data whose truth is known."""

import re

import numpy as np
import pandas as pd
import pytest

from diffcoexpress.diffcoex.blocks import blocks_of, orient
from diffcoexpress.errors import InputError
from diffcoexpress.notebook import compare
from diffcoexpress.stats.correlation import Pool
from running import ROOT
from studies import AS_IT_IS, QUICK_COXPRESS, frame_of, planted, run_coxpress, run_diffcoex, same_partition

GAINED, LOST, JOINED_A, JOINED_B, UNCHANGED = (range(start, start + 30) for start in range(0, 150, 30))


@pytest.fixture(scope="module")
def tables():
    return compare(
        *planted(), diffcoex={"permutations": 99}, coxpress={"random_groups": 200, "bootstraps": 20}
    )


def module_of(tables, genes):
    """The summary of the module that holds these genes and little else."""
    labels = tables["diffcoex/modules"]["module"]
    row = tables["diffcoex/summary"].set_index("module").loc[labels[genes].mode()[0]]
    shared = (labels[genes] == row.name).sum()
    assert shared / (row["size"] + len(genes) - shared) > 0.85
    return row


def test_each_kind_of_change_is_found_and_named(tables):
    gained, lost, a, b = (module_of(tables, genes) for genes in (GAINED, LOST, JOINED_A, JOINED_B))
    assert [row["change"] for row in (gained, lost, a, b)] == ["gained", "lost", "between", "between"]
    assert set(tables["diffcoex/summary"].query("significant")["module"]) == {
        gained.name,
        lost.name,
        a.name,
        b.name,
    }
    assert (a["partners"], b["partners"]) == (str(b.name), str(a.name))
    assert (gained["strongest_in"], gained["weakest_in"]) == ("a", "b")
    assert gained["mean_r_1"] > 0.5 > 0.1 > gained["mean_r_2"]
    assert min(gained["stability"], a["stability"]) > 0.7


def test_drivers_come_first_and_know_their_sign(tables):
    drivers = tables["diffcoex/drivers"].query(f"module == {module_of(tables, GAINED).name}")
    assert drivers["contribution"].is_monotonic_decreasing
    assert drivers["contribution"].sum() == pytest.approx(1)
    against = set(drivers.query("orientation < 0")["feature"]) & {f"g{row}" for row in GAINED}
    assert against == {f"g{row}" for row in range(6)}
    pairs = tables["diffcoex/pairs"].query(f"module == {module_of(tables, JOINED_A).name}")
    assert set(pairs["partner"]) == {module_of(tables, JOINED_B).name}
    assert (pairs["r_a"] > pairs["r_b"] + 0.5).all()


def test_coxpress_calls_both_directions_and_overlaps_diffcoex(tables):
    called = tables["coxpress/groups"].query("significant and size > 15")
    assert set(called["clustered_in"]) == {"a", "b"}
    both = tables["overlap"].query("module_significant and group_significant and jaccard > 0.6")
    assert {module_of(tables, GAINED).name, module_of(tables, LOST).name} <= set(both["module"])
    unchanged = tables["coxpress/members"].query("feature == 'g120'").merge(tables["coxpress/groups"])
    assert list(unchanged["significant"]) == [False, False]
    for _, pairs in tables["coxpress/group_pairs"].groupby(["clustered_in", "group"]):
        assert pairs["r_diff"].abs().is_monotonic_decreasing


def test_the_docs_name_every_column(tables):
    words = set(re.findall(r"`(\w+)`", (ROOT / "docs/outputs.md").read_text(encoding="utf-8")))
    columns = {column for table in tables.values() for column in table}
    assert {column for column in columns if not re.search(r"_[23]$", column)} <= words


@pytest.mark.parametrize("flipped", [12, 30])
def test_reversed_coexpression(flipped):
    random = np.random.default_rng(3)
    values = random.normal(size=(200, 60))
    values[: 2 * flipped + 4] += 1.6 * random.normal(size=60)
    values[:flipped, :30] *= -1
    summary = run_diffcoex(frame_of(values), np.arange(60) < 30, rediscoveries=19)["diffcoex/summary"]
    called = summary.query("significant")
    assert set(called["change"]) == {"reversed"}
    assert called["size"].sum() == pytest.approx(2 * flipped + 4, abs=3)


def test_three_conditions_say_which_differ():
    tables = run_diffcoex(*planted(conditions="abc"), rediscoveries=39, permutations=39)
    own = f"module_a == module_b == {module_of(tables, GAINED).name}"
    contrasts = tables["diffcoex/contrasts"].query(own)
    assert list(contrasts["condition_a"] + contrasts["condition_b"]) == ["ab", "ac", "bc"]
    assert list(contrasts["significant"]) == [True, True, False]
    assert tables["diffcoex/tests"].query(own)[["significant", "p_published"]].values.tolist() == [
        [True, 1 / 40]
    ]
    groups = run_coxpress(*planted(conditions="abc"))["coxpress/groups"]
    assert len(set(groups["clustered_in"] + groups["compared_with"])) == 6


def test_noise_passes_the_published_test_and_not_ours():
    published = ours = 0
    for seed in range(10):
        frame = frame_of(np.random.default_rng(seed).normal(size=(150, 24)))
        settings = {"preset": "paper", "min_size": 10, "permutations": 39, "rediscoveries": 19}
        tests = run_diffcoex(frame, np.arange(24) % 2, **settings)["diffcoex/tests"]
        published += (tests["p_published"] <= 0.05).any()
        ours += tests["significant"].any()
    assert published == 10
    assert ours <= 2


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"preset": "paper"},
        {"search_genes": 200},
        {"clustering": "pam", "refine": False},
        {"overlap": False, "variant": "striking", "correlation": "bicor"},
    ],
)
@pytest.mark.parametrize("seed", range(3))
def test_order_does_not_change_the_modules(settings, seed):
    frame, labels = planted(seed)
    labels = pd.Series(labels, frame.columns)
    first = run_diffcoex(frame, labels, **settings)["diffcoex/modules"]
    shuffled = frame.sample(frac=1, random_state=seed), labels.sample(frac=1, random_state=seed)
    second = (
        run_diffcoex(*shuffled, **settings)["diffcoex/modules"].set_index("feature").loc[first["feature"]]
    )
    assert first["module"].max() > 1
    assert same_partition(first["module"], second["module"])


def test_threads_change_nothing():
    settings = {"diffcoex": {"rediscoveries": 19, "permutations": 50}, "coxpress": {"bootstraps": 10}}
    one, three = (compare(*planted(noise_genes=500), threads=threads, **settings) for threads in (1, 3))
    for name, table in one.items():
        pd.testing.assert_frame_equal(table, three[name], check_exact=True)


@pytest.mark.parametrize("genes", [2, 3, 15])
@pytest.mark.parametrize("preset", ["auto", "paper"])
def test_no_module_is_a_result(genes, preset):
    frame = frame_of(np.random.default_rng(0).normal(size=(genes, 60)))
    settings = {"preset": preset, "rediscoveries": 19}
    tables = compare(frame, np.arange(60) % 2, dataset=AS_IT_IS, diffcoex=settings, coxpress=settings)
    assert list(tables["diffcoex/modules"]["colour"]) == ["grey"] * genes
    for name in ("diffcoex/tests", "diffcoex/summary", "diffcoex/pairs", "coxpress/groups", "overlap"):
        assert tables[name].empty
        assert len(tables[name].columns) > 5


@pytest.mark.parametrize("preset", ["auto", "paper"])
def test_a_single_module_is_a_result(preset):
    frame, labels = planted()
    settings = {"preset": preset, "clustering": "static", "cut_height": 1, "permutations": 19}
    tests = run_diffcoex(frame.iloc[GAINED], labels, **settings)["diffcoex/tests"]
    assert tests[["module_a", "module_b", "p_published"]].values.tolist() == [[1, 1, 0.05]]
    assert tests[["p_adjusted", "significant"]].isna().all(axis=None)


def test_a_module_that_tightens_does_not_change_against_its_untouched_neighbour():
    random = np.random.default_rng(0)
    labels, modules = np.repeat([0, 1], 200), np.repeat([1, 2], [75, 25])
    values = random.normal(size=400) + 0.4 * random.normal(size=(100, 400))
    values[75:] += np.where(labels, random.normal(size=400), random.normal(size=(25, 400)))
    profiles = Pool(values, labels, "pearson").profiles(labels)
    (scores,) = blocks_of(modules, orient(modules, profiles), profiles).scores()
    assert scores[0, 1] < 4 < scores[1, 1]


def test_a_large_group_lists_its_most_and_least_changed_pairs():
    random = np.random.default_rng(0)
    frame = frame_of(3 * random.normal(size=40) + random.normal(size=(300, 40)))
    pairs = run_coxpress(frame, np.repeat(["a", "b"], 20), preset="paper")["coxpress/group_pairs"]
    pairs = pairs.query("clustered_in == 'a'")
    change = np.corrcoef(frame.iloc[:, :20]) - np.corrcoef(frame.iloc[:, 20:])
    ranked = np.sort(np.abs(change[np.triu_indices(300, 1)]))[::-1]
    assert pairs["rank"].tolist() == [*range(1, 501), *range(len(ranked) - 499, len(ranked) + 1)]
    assert pairs["r_diff"].abs().to_numpy() == pytest.approx(ranked[pairs["rank"] - 1])


def test_a_misspelt_column_gets_the_nearest():
    frame, labels = planted()
    with pytest.raises(InputError, match="Did you mean 'tissue'"):
        compare(frame, pd.DataFrame({"tissue": labels}), by="tisue")


def test_sets_named_in_advance(tmp_path):
    noise = {f"noise{start}": range(start, start + 15) for start in range(150, 300, 15)}
    sets = {"gained": GAINED, "joined": [*JOINED_A, *JOINED_B], "too small": [0, 1]} | noise
    gmt = tmp_path / "sets.gmt"
    gmt.write_text(
        "".join(f"{term}\t\t" + "\t".join(f"g{g}" for g in genes) + "\n" for term, genes in sets.items())
    )
    frame, labels = planted()
    named = {"gmt": str(gmt), "permutations": 999, "correlation": "pearson"}
    table = compare(frame, labels, dataset=AS_IT_IS, diffcoex=False, coxpress=False, test_sets=named)[
        "set_tests"
    ]
    assert set(table.query("significant")["term"]) == {"gained", "joined"}
    assert len(table) == 12
    change = frame.iloc[GAINED, :30].T.corr() - frame.iloc[GAINED, 30:].T.corr()
    expected = np.sqrt((change**2).sum(axis=None) / (30 * 29))
    assert table.set_index("term").loc["gained", ["dispersion", "p"]].tolist() == pytest.approx(
        [expected, 0.001]
    )


def test_labels_that_do_not_fit_are_refused():
    frame, labels = planted()
    with pytest.raises(InputError, match="59 labels for 60 samples"):
        compare(frame, labels[1:])
    with pytest.raises(InputError, match="no columns of the table: 'x'"):
        compare(frame, pd.Series(labels, ["x", *frame.columns[1:]]))
    with pytest.raises(InputError, match="Did you mean 'bootstraps'"):
        compare(frame, labels, coxpress=QUICK_COXPRESS | {"bootstrap": 1})


def test_the_notebook_page_runs(monkeypatch):
    monkeypatch.chdir(ROOT)
    names = {}
    for example in re.findall(
        r"```python\n(.*?)```", (ROOT / "docs/notebook.md").read_text(encoding="utf-8"), re.S
    ):
        exec(example, names)
    assert {"module", "p_adjusted", "change"} <= set(names["summary"])
    assert len(names["terms"]) > 10
