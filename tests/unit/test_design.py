"""Conditions, pairs, covariates and outliers."""

import numpy as np
import pandas as pd
import pytest

from diffcoexpress.design.feasibility import arrangements
from diffcoexpress.design.selection import select
from diffcoexpress.errors import InputError
from diffcoexpress.notebook import study_of
from diffcoexpress.stats.correlation import Pool
from diffcoexpress.stats.draws import permuted
from studies import AS_IT_IS, frame_of, run_diffcoex

pytestmark = pytest.mark.filterwarnings("ignore:.*(has|have) only")


def selection(columns, **settings):
    size = len(next(iter(columns.values())))
    sheet = {"sample": [f"s{row}" for row in range(size)]} | {
        k: list(map(str, v)) for k, v in columns.items()
    }
    defaults = {"by": "group", "conditions": ["a", "b"], "where": {}, "pair_by": None, "adjust_for": []}
    return select(sheet, defaults | settings, "test")


def study(values, columns, **settings):
    return study_of(frame_of(values), pd.DataFrame(columns), AS_IT_IS, **settings)[0]


def noise(genes, samples):
    return np.random.default_rng(0).normal(size=(genes, samples))


def test_values_that_yaml_has_retyped_find_their_cells():
    columns = {"Group": ["no", "007", "1", "1.50"] * 4}
    assert selection(columns, conditions=[False, 7, 1, 1.5]).conditions == ["no", "007", "1", "1.50"]


def test_where_selects_and_says_whom_it_leaves_out():
    chosen = selection({"group": "ab" * 8, "sex": "ffmm" * 4}, where={"sex": "f"})
    assert chosen.samples[:4] == ["s0", "s1", "s4", "s5"]
    assert chosen.choices[0][:2] == ("samples not compared", "8")


def test_case_may_tell_genotypes_apart():
    assert selection({"group": ["AA", "Aa", "aa"] * 4}, conditions=["AA", "aa"]).labels == [0, 1] * 4


@pytest.mark.parametrize(
    ("columns", "settings", "message"),
    [
        ({"group": ["tumour", "b"] * 4}, {"conditions": ["tumor", "b"]}, "'tumor' is not in.*mean 'tumour'"),
        ({"groups": "ab" * 4}, {}, "no column 'group'.*mean 'groups'"),
        ({"group": "ab" * 4 + "A"}, {}, "both 'a' and 'A'"),
        ({"group": "aaaabbb"}, {}, "too few samples. 'b' has 3"),
        ({"group": "aaaabbbb", "id": "11223344"}, {"pair_by": "id"}, "nothing is paired"),
        (
            {"group": "ab" * 4, "age": [*range(7), "old"]},
            {"adjust_for": ["age"]},
            "neither all numbers .see 'old'",
        ),
    ],
)
def test_faults_are_named(columns, settings, message):
    with pytest.raises(InputError, match=message):
        selection(columns, **settings)


def test_incomplete_pairs_form_one_block_and_are_reported():
    chosen = selection({"group": "ababababab", "id": [1, 1, 2, 2, 3, 3, 4, 5, "", "NA"]}, pair_by="id")
    assert chosen.blocks == ["1", "1", "2", "2", "3", "3"] + ["(unpaired)"] * 4
    assert ("incomplete pairs", "4") in [choice[:2] for choice in chosen.choices]
    assert arrangements(chosen) == 2**3 * 6 // 2


def test_batch_numbers_are_categories_and_ages_are_numbers():
    columns = {"group": "ab" * 10, "batch": [1, 2, 3, 4] * 5, "age": ["NA", *range(30, 49)]}
    chosen = selection(columns, adjust_for=["batch", "age"])
    assert (list(chosen.categories), list(chosen.numbers)) == (["batch"], ["age"])
    assert chosen.samples[0] == "s1"
    assert chosen.blocks[:3] == ["2", "3", "4"]


def test_designs_that_cannot_reach_significance_say_so():
    with pytest.warns(UserWarning, match="only 16 distinct permutations"):
        study(noise(5, 10), {"condition": list("ab" * 5), "id": np.arange(10) // 2}, pair_by="id")
    with pytest.warns(UserWarning, match="9 rediscoveries, too few"):
        study(noise(5, 20), {"condition": list("ab" * 10)}, coxpress={"rediscoveries": 9})


def test_covariates_go_and_the_conditions_means_stay():
    condition, batch, age = (
        np.arange(40) < 20,
        np.arange(40) % 20 < np.repeat([10, 4], 20),
        np.linspace(20, 70, 40) % 13,
    )
    values = noise(50, 40) / 1000 + 3 * condition + 5 * batch + age / 2
    columns = {"condition": condition, "batch": batch, "age": age}
    adjusted = study(values, columns, adjust_for=["batch", "age"]).values
    np.testing.assert_allclose(adjusted - adjusted[:, -1:], np.tile(3 * condition, (50, 1)), atol=0.01)


@pytest.mark.parametrize("covariate", [np.arange(24) // 12, np.arange(24) // 6, np.arange(24) // 12 * 1.5])
def test_a_confounded_covariate_is_an_error(covariate):
    with pytest.raises(InputError, match="'run' is confounded with the condition"):
        study(noise(5, 24), {"condition": np.arange(24) // 12, "run": covariate}, adjust_for=["run"])


@pytest.mark.parametrize("with_adjustment", [False, True])
def test_a_batch_within_one_condition_is_a_module_only_if_it_is_not_adjusted_for(with_adjustment):
    batch = np.arange(60) < 15
    values = noise(200, 60)
    values[:40] += 4 * batch
    sheet = pd.DataFrame({"condition": np.arange(60) < 30, "batch": batch})
    comparison = {"adjust_for": ["batch"] * with_adjustment}
    summary = run_diffcoex(frame_of(values), sheet, comparison, rediscoveries=19)["diffcoex/summary"]
    assert summary["significant"].any() != with_adjustment


def test_permuted_pairs_differ_as_much_as_true_ones():
    labels, blocks = np.repeat([0, 1], 8), np.tile(np.arange(8), 2)
    values = noise(400, 24)
    values = values[:, :16] + 2 * values[:, 16 + blocks]

    def change(pool, labels):
        first, second = pool.profiles(labels).conditions
        return np.mean((first @ first.T - second @ second.T) ** 2)

    def null(pool):
        random = np.random.default_rng(1)
        return np.mean([change(pool, permuted(labels, blocks, random)) for _ in range(50)])

    plain = Pool(values, labels, "pearson")
    assert null(Pool(values, labels, "pearson", blocks)) == pytest.approx(change(plain, labels), rel=0.05)
    assert null(plain) < 0.9 * change(plain, labels)


def test_outliers_are_left_out_except_as_published():
    values = noise(300, 40)
    values[:, :3] += 6 * np.random.default_rng(1).normal(size=(300, 1))
    found = study(values, {"condition": np.arange(40) < 20})
    assert list(found.samples[found.outlying]) == ["s0", "s1", "s2"]
    assert found.as_analysed({"drop_outliers": True}).values.shape == (300, 37)
    assert found.as_analysed({"drop_outliers": False}).values.shape == (300, 40)


def test_constant_features_always_go_and_floored_ones_except_as_published():
    values = noise(5, 24)
    values[0, :12], values[1, :9] = 1, -9
    columns = {"condition": np.arange(24) < 12}
    assert list(study(values, columns).dropped) == ["g0", "g1"]
    assert list(study(values, columns, diffcoex={"preset": "paper"}).dropped) == ["g0"]
