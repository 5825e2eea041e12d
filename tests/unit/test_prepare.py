from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from diffcoexpress.errors import InputError
from diffcoexpress.prepare.export import write_expression
from diffcoexpress.prepare.normalise import quantile_normalise
from diffcoexpress.prepare.pipeline import prepare, prepare_expression
from diffcoexpress.read.dataset import File, read_dataset
from preparing import AS_IT_IS, decided, frame_of, prepared, read, settings

REFERENCE = Path(__file__).parents[1] / "reference" / "prepare"
RNG = np.random.default_rng(0)
LEVELS = RNG.normal(0, 2, (2000, 1))
LOGS = 8 + LEVELS + RNG.normal(0, 0.4, (2000, 12))
COUNTS = RNG.poisson(2 ** (1.5 * LOGS - 6)).astype(float)
TPM = COUNTS / COUNTS.sum(axis=0) * 1e6


def reference(name):
    return pd.read_csv(REFERENCE / f"{name}.tsv", sep="\t", index_col=0)


def run(values, names=None, /, **given):
    frame = pd.DataFrame(values, names or [f"g{i}" for i in range(len(values))]).add_prefix("s")
    return prepare(frame, settings(**given))


def reasons(result):
    return dict(zip(result.dropped["feature"], result.dropped["reason"], strict=True))


@pytest.mark.parametrize("name", ["tied", "gaps"])
def test_quantile_normalisation_equals_preprocesscore_with_ties_and_limma_with_gaps(name):
    expected = reference(f"{name}.quantile")
    values = reference(name).to_numpy().copy()
    quantile_normalise(values)
    np.testing.assert_allclose(values, expected, atol=1e-8)
    result = prepared(REFERENCE / f"{name}.tsv", values="log", normalise="quantile")
    np.testing.assert_allclose(result.matrix.values, expected.T.fillna(expected.median(axis=1)).T, atol=1e-8)


def test_counts_equal_edger_and_voom_above_the_floor():
    expected, result = reference("counts.voom"), frame_of(prepared(REFERENCE / "counts.tsv"))
    assert list(result.index) == list(expected.index)
    counted = reference("counts").loc[expected.index] > 0
    np.testing.assert_allclose(result.where(counted), expected.where(counted), atol=1e-7)


@pytest.mark.parametrize("depths", [np.tile([1, 0.1], 60), 10 ** np.tile(np.linspace(-1, 0, 60), 2)])
@pytest.mark.parametrize("spearman", [False, True])
def test_tenfold_depth_leaves_no_trace(depths, spearman):
    """Independent genes, a tenth of them silent in the condition that is looked at."""
    rng = np.random.default_rng(1)
    means = np.exp(rng.normal(3.5, 2, (4000, 1))) * depths
    means[:400, :60] *= 10 ** rng.uniform(-4, -1, (400, 1))
    counts = rng.negative_binomial(25, 25 / (25 + means))

    def excess_correlation(frame):
        frame = frame.iloc[:, :60].T
        frame = frame.loc[:, frame.nunique() > 1]
        r = (frame.rank() if spearman else frame).corrwith(pd.Series(np.log(depths[:60]), frame.index))
        return np.sqrt(59 * np.mean(r**2)), np.sum(r.abs() > 0.5)

    spread, followers = excess_correlation(frame_of(run(counts)))
    assert spread < 1.08 and followers < 2
    naive = pd.DataFrame(np.log2((counts + 0.5) / counts.sum(axis=0)))
    assert excess_correlation(naive)[1] > 200


@pytest.mark.parametrize("transform", [lambda tpm: tpm, np.log1p])
def test_zeros_stay_equal_under_quantile_normalisation(transform):
    values = TPM.copy()
    values[:50, :2] = 0
    values[50:1500, 0] = 0
    silent = frame_of(run(transform(values))).filter([f"g{i}" for i in range(50)], axis=0).iloc[:, :2]
    assert len(silent) > 20 and silent.stack().nunique() == 1


PROBES = [f"{i}_at" for i in range(2000)]


@pytest.mark.parametrize(
    ("values", "names", "kind"),
    [
        (LOGS, None, "log"),
        (LOGS - 8, None, "log"),
        (np.log2(TPM + 1), None, "log"),
        (np.log2(COUNTS + 1), None, "log"),
        (1 / (1 + 2 ** (8 - LOGS)), None, "log"),
        (COUNTS, None, "counts"),
        (COUNTS + (LEVELS > 1) * 0.37, None, "counts"),
        (TPM, None, "tpm"),
        (TPM / 40 * np.linspace(1, 2, 12), None, "tpm"),
        (2**LOGS, None, "intensity"),
        (np.round(2**LOGS), PROBES, "intensity"),
        (np.round(2**LOGS - 60), None, "intensity"),
        (np.maximum(2**LOGS - 60, 0), None, "intensity"),
    ],
)
def test_the_kind_is_told_and_nothing_is_logged_twice(values, names, kind):
    result = run(values, names)
    assert decided(result)["values"] == kind
    assert ("transform" in decided(result)) == (kind != "log")
    assert decided(prepare(frame_of(result), settings()))["values"] == "log"


@pytest.mark.parametrize(
    ("values", "given", "message"),
    [
        (np.round(LOGS), {}, "cannot tell.*Set the data set's `values`"),
        (5 * LOGS, {}, "cannot tell"),
        (2 ** (LOGS / 4 - 2), {}, "cannot tell.*ratios"),
        (TPM / 1e6, {}, "cannot tell"),
        (100 * (LOGS - 8), {}, "cannot tell"),
        (np.c_[2 ** LOGS[:, :11], LOGS[:, 11]], {}, "not on one scale: 's11'"),
        (LOGS - 8, {"values": "counts"}, "negative"),
        (np.c_[COUNTS[:, :11], COUNTS[:, 11] // 200], {}, "libraries of 's11'.*exclude_samples"),
        (np.c_[LOGS[:, :11], np.full(2000, np.nan)], {}, "missing in 's11'"),
        (LOGS, {"exclude_samples": ["S3"]}, "no sample 'S3'. Did you mean 's3'"),
        (np.ones((5, 4)), AS_IT_IS, "5 features are constant"),
        (RNG.normal(size=(60_001, 2)), AS_IT_IS, "60,001 features.*`max_genes`"),
    ],
)
def test_what_cannot_be_prepared_gets_a_message(values, given, message):
    with pytest.raises(InputError, match=message):
        run(values, **given)


def test_noise_near_zero_does_not_win_the_variance_filter():
    rng = np.random.default_rng(2)
    signal = 2**LOGS * (LEVELS > -0.5)
    intensities = np.abs(signal + rng.normal(0, 20, signal.shape))
    silent = {f"g{i}" for i in np.flatnonzero(LEVELS <= -0.5)}
    for values in (intensities, np.log2(intensities)):
        assert len(silent.intersection(run(values, max_genes=300).matrix.features)) < 10
        assert len(silent.intersection(run(values, max_genes=300, filter="none").matrix.features)) > 250
    assert "noise level" not in decided(run(2**LOGS))


def test_each_dropped_row_is_listed_with_its_reason():
    names = [
        "",
        "__no_feature",
        "AFFX-1",
        "gaps",
        "twin",
        "twin",
        "flat",
        "1-Mar",
        "filled",
        "wide",
        "narrow",
    ]
    values = np.tile(np.arange(10.0), (11, 1)) + 0.5
    values[3, :3] = np.nan
    values[5] += 1
    values[6] = 2
    values[8, :2] = np.nan, -np.inf
    values[9] *= 2
    values[10] /= 2
    result = run(values, names, values="log", normalise="none", max_genes=4)
    assert reasons(result) == {
        "": "unnamed",
        "__no_feature": "summary row",
        "AFFX-1": "control probe",
        "gaps": "missing values",
        "twin": "duplicate",
        "flat": "constant",
        "narrow": "max_genes",
    }
    assert frame_of(result)["s0"].to_dict() == {"twin": 1.5, "1-Mar": 0.5, "filled": 6, "wide": 1}
    assert decided(result)["filled values"] == "2"
    assert "'1-Mar'" in result.warnings[0].reason


def test_a_matrix_as_it_is_keeps_its_values_its_order_and_its_controls():
    names = ["z", "AFFX-1", *PROBES[2:]]
    result = run(LOGS, names, **AS_IT_IS)
    assert list(result.matrix.features) == names
    np.testing.assert_array_equal(result.matrix.values, LOGS)


def test_constant_before_or_after_normalising_is_dropped():
    values = LOGS.copy()
    values[0], values[1] = 8.5, np.arange(30, 42)
    assert reasons(run(values)) == {"g0": "constant", "g1": "constant"}


def test_excluded_samples_do_not_touch_the_others():
    result = run(np.c_[LOGS, 1e6 * LOGS[:, 0]], exclude_samples=["s12"])
    np.testing.assert_array_equal(result.matrix.values, run(LOGS).matrix.values)


def test_the_exported_table_reads_back(tmp_path):
    result = run(LOGS[:4], ["NA", "007", '"quoted', "é"], **AS_IT_IS)
    write_expression(result.matrix, tmp_path / "e.tsv.gz")
    pd.testing.assert_frame_equal(frame_of(read(tmp_path / "e.tsv.gz")), frame_of(result), rtol=1e-9)


def test_golubs_raw_table_gives_the_papers_matrix(shared):
    folder = shared / "data" / "golub"
    groups = {"condition": {"ALL": ["#1-27"], "AML": list(range(28, 39))}}
    raw = read_dataset([File(str(folder / "data_set_ALL_AML_train.txt"))], groups)
    recipe = settings(filter="positive", ceiling=16000, normalise="standardise", control_probes="keep")
    result, expected = (
        prepare_expression(raw, recipe),
        pd.read_csv(folder / "golub.txt", sep="\t", index_col=0),
    )
    assert list(result.matrix.features) == list(expected.index)
    np.testing.assert_allclose(result.matrix.values, expected, atol=1e-6, rtol=0)


def test_absent_probes_do_not_win_on_real_arrays(shared):
    path = shared / "data" / "yeoh" / "group_2_3.csv"
    calls = pd.read_csv(path, index_col=0).filter(like="Abs Call")
    never_present = (calls != "P").all(axis=1)
    assert never_present[prepared(path, max_genes=2500, filter="none").matrix.features].mean() > 0.5
    assert never_present[prepared(path, max_genes=2500).matrix.features].mean() < 0.2


def test_yeast_counts(shared):
    result = prepared(
        *(shared / "data" / "rnaseq" / f"yeast_snf2_{end}" for end in ("counts.tsv.gz", "samples.tsv"))
    )
    assert result.matrix.values.shape == (5000, 96)
    assert decided(result).items() >= {"values": "counts", "dropped: summary row": "5"}.items()
