"""config/papers.yaml, on the real Golub and Yeoh files at hand and on stand-ins for the others."""

import os
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import yaml

from diffcoexpress.tables import read_table
from loopback import Mirror
from running import ROOT, run_workflow
from stand_ins import HIGHEST_PROBE, rat_dataset, rat_files, yeoh_files

QUICK = {
    "diffcoex": {"permutations": 20, "rediscoveries": 0, "resamples": 0},
    "coxpress": {"random_groups": 200, "bootstraps": 2, "rediscoveries": 0},
}


def papers(mirror, *names, quick=QUICK):
    """The config with only these data sets, and fewer draws."""
    config = yaml.safe_load((ROOT / "config/papers.yaml").read_text(encoding="utf-8"))
    for section in ("datasets", "comparisons"):
        config[section] = {name: config[section][name] for name in names}
    for comparison in config["comparisons"].values():
        for method, settings in quick.items():
            if comparison.get(method) is not False:
                comparison[method] = comparison.get(method, {}) | settings
    config["reproduce"]["simulations"] = 1
    return config | {"downloads": mirror.settings, "enrichment": {"gsea": False}}


def scorecard(folder):
    path = folder / "results/reproduction.tsv"
    return pd.read_csv(path, sep="\t", dtype=str, keep_default_na=False).set_index("claim")


def table(folder, path):
    return read_table(folder / f"results/comparisons/{path}.tsv")


def best_jaccard(planted, members, by):
    found = map(set, (features for _, features in members.groupby(by)["feature"]))
    return max(len(planted & features) / len(planted | features) for features in found)


@pytest.fixture(scope="module")
def golub(shared, tmp_path_factory):
    """A user without a network, who has put the Golub file in place."""
    folder = tmp_path_factory.mktemp("golub")
    (folder / "resources/downloads").mkdir(parents=True)
    shutil.copy(shared / "data/golub/data_set_ALL_AML_train.txt", folder / "resources/downloads")
    with Mirror() as mirror:
        config = papers(mirror, "golub", "rat", quick={"coxpress": {"rediscoveries": 0}})
        return folder, run_workflow(folder, config, succeeds=False)


def test_golub_gives_the_papers_matrix(shared, golub):
    ours = pd.read_csv(golub[0] / "results/datasets/golub/expression.tsv.gz", sep="\t", index_col=0)
    published = pd.read_csv(shared / "data/golub/golub.txt", sep="\t", index_col=0)
    assert list(ours.index) == list(published.index)
    assert np.abs(ours.to_numpy() - published.to_numpy()).max() < 1e-6


def test_golub_gives_table_1(golub):
    groups = table(golub[0], "golub/coxpress/groups").query("clustered_in == 'ALL'").set_index("group")
    called = groups.query("called_published")
    assert set(called.index) == {62, 193, 157, 3, 21, 472, 79, 78, 121, 131}
    printed = called.loc[[3, 62, 121], ["size", "mean_r_1", "mean_r_2"]].round(3).to_numpy().tolist()
    assert printed == [[34, 0.701, 0.003], [7, 0.72, -0.094], [11, 0.679, 0.086]]
    assert called.loc[3, ["t_1", "t_2"]].tolist() == pytest.approx([155.698, 0.176], abs=5e-4)
    # The paper has one group at 0.76 and nine above 0.9. Group 121 falls short: see docs/papers.md.
    assert called.loc[131, "robustness"] == pytest.approx(0.76, abs=0.06)
    assert called.loc[121, "robustness"] == pytest.approx(0.83, abs=0.04)
    assert called["robustness"].drop([121, 131]).min() > 0.9 - 0.04


def test_golubs_scorecard_differs_only_where_the_docs_say(golub):
    rows = scorecard(golub[0]).query("comparison == 'golub' and published != ''")
    assert set(rows.query("verdict == 'differs'").index) == {
        "golub: probe sets",
        "golub: table 1, groups with a robustness above 0.9",
    }
    assert rows.query("verdict == 'not run'")["note"].tolist() == ["Could not download 'GPL80.annot.gz'."] * 3
    assert (rows["verdict"] == "reproduced").sum() == len(rows) - 5


def test_a_missing_data_set_stops_no_other_and_ends_the_run_with_the_reason(golub):
    folder, printed = golub
    assert set(scorecard(folder).query("comparison == 'rat'")["verdict"]) == {"not run"}
    assert "resources/downloads/GDS2901.soft.gz and run again" in printed
    assert "Data sets not run: rat." in printed


@pytest.fixture(scope="module")
def stand_ins(tmp_path_factory):
    """Nothing can be had at first. Then rat and Yeoh arrive, though not the human gene sets."""
    folder, shared = tmp_path_factory.mktemp("stand_ins"), os.environ.get("DIFFCOEXPRESS_SHARED")
    (rat, modules), (yeoh, groups) = rat_files(shared and Path(shared)), yeoh_files()
    with Mirror() as mirror:
        config = papers(mirror, "rat", "yeoh", "yeoh_unlogged", "yeoh_quantile")
        run_workflow(folder, config, succeeds=False)
        first = scorecard(folder)
        mirror.files |= rat | yeoh
        run_workflow(folder, config, "--", "results/reproduction.tsv")
    return folder, first, modules, groups


def test_a_later_run_picks_up_what_has_arrived(stand_ins):
    folder, first, *_ = stand_ins
    assert set(first.query("comparison != 'simulation'")["verdict"]) == {"not run"}
    obtained = scorecard(folder)["obtained"]
    assert obtained[["rat: arrays", "rat: probe sets", "rat: controls discarded"]].tolist() == [
        "84",
        "15923",
        "12",
    ]
    for name in ("yeoh", "yeoh_unlogged"):
        claims = ["samples", "BCR-ABL samples", "T-ALL samples", "genes positive in every sample"]
        assert [obtained[f"{name}: {claim}"] for claim in claims] == ["249", "15", "43", "1516"]


def test_no_figure_from_a_stand_in_is_called_a_reproduction(stand_ins):
    rows = scorecard(stand_ins[0]).query("comparison != 'simulation' and obtained != ''")
    assert set(rows["verdict"]) == {"unverified input"}
    assert "checksum of 'GDS2901.soft.gz' is not a known one" in rows.loc["rat: arrays", "note"]


def test_the_rats_planted_modules_come_back_under_their_colours(stand_ins):
    folder, _, planted, _ = stand_ins
    modules, rows = table(folder, "rat/diffcoex/modules"), scorecard(folder)
    assert len(modules) == 15_922 and HIGHEST_PROBE not in set(modules["feature"])
    for colour, probes in planted.items():
        module = int(rows.loc[f"rat: {colour}, our module", "obtained"])
        members = table(folder, "rat/diffcoex/drivers").query(f"module == {module}")
        # The paper's assignment stage can add many unchanged genes, but they must rank below the planted.
        assert probes <= set(members["feature"])
        assert best_jaccard(probes, members.nsmallest(len(probes), "rank"), "module") > 0.9
        assert best_jaccard(probes, table(folder, "rat/coxpress/members"), ["clustered_in", "group"]) > 0.7
    assert rows.loc["rat: green, genes", "verdict"] == "unmatched"
    assert rows.loc["rat: modules more correlated in Eker rats", "obtained"] == "2"
    assert float(rows.loc["rat: table 1, yellow, pancreatic cancer, fdr", "obtained"]) < 1e-10
    assert float(rows.loc["rat: table 1, blue, mitochondrion, fdr", "obtained"]) < 1e-10


def test_yeohs_planted_groups_come_back(stand_ins):
    folder, *_, planted = stand_ins
    for probes in planted:
        for name in ("yeoh", "yeoh_unlogged", "yeoh_quantile"):
            called = table(folder, f"{name}/coxpress/groups").query("called_published")
            members = table(folder, f"{name}/coxpress/members").merge(called[["clustered_in", "group"]])
            assert best_jaccard(probes, members.query("clustered_in == 'BCR-ABL'"), "group") > 0.6
        assert best_jaccard(probes, table(folder, "yeoh_quantile/diffcoex/modules"), "module") > 0.6


def test_mixed_genotypes_stop_the_run_and_the_right_file_lets_it_end_well(tmp_path):
    values = pd.DataFrame(np.random.default_rng(1).uniform(50, 5000, (30, 84))).add_prefix("probe", axis=0)
    file = tmp_path / "resources/downloads/GDS2901.soft.gz"
    file.parent.mkdir(parents=True)
    with Mirror() as mirror:
        config = papers(mirror, "rat") | {"comparisons": {}}
        file.write_bytes(rat_dataset(values, "gene", ["Tsc2 mutant", "normal"] * 42))
        printed = run_workflow(tmp_path, config, "--", "results/datasets/rat/samples.tsv", succeeds=False)
        assert "mixed in its column 'genotype/variation'" in printed
        file.write_bytes(rat_dataset(values, "gene", ["Tsc2 mutant"] * 48 + ["normal"] * 36))
        run_workflow(tmp_path, config)
    assert (tmp_path / "results/simulation/recovery.png").exists()


def test_bcr_abl_against_t_all_on_the_real_later_selection(shared, tmp_path):
    """Its 2,526 genes are not the paper's, so the groups are checked against their own data."""
    with Mirror() as mirror:
        config = papers(mirror, "yeoh") | {"reproduce": None}
        config["datasets"]["yeoh"] |= {
            "expression": str(shared / "data/yeoh/yeoh-2002-v2_database.txt"),
            "annotation": str(shared / "data/annotation/GPL8300.probe2symbol.tsv"),
        }
        config["comparisons"]["yeoh"]["by"] = "group"
        targets = ["results/comparisons/yeoh/coxpress/groups.tsv", "results/datasets/yeoh/expression.tsv.gz"]
        run_workflow(tmp_path, config, "--", *targets)
    values = pd.read_csv(tmp_path / targets[1], sep="\t", index_col=0)
    subtype = read_table(tmp_path / "results/datasets/yeoh/samples.tsv")["group"].to_numpy()
    assert ((subtype == "BCR-ABL").sum(), (subtype == "T-ALL").sum(), len(subtype)) == (15, 43, 248)
    members = table(tmp_path, "yeoh/coxpress/members").query("clustered_in == 'BCR-ABL'")
    called = table(tmp_path, "yeoh/coxpress/groups").query("clustered_in == 'BCR-ABL' and called_published")
    assert len(called) > 0 and called["size"].min() >= 10
    for group in called.itertuples():
        rows = values.loc[members.loc[members["group"] == group.group, "feature"]]
        pairs = np.triu_indices(group.size, 1)
        means = [np.corrcoef(rows.loc[:, subtype == name])[pairs].mean() for name in ("BCR-ABL", "T-ALL")]
        assert means == pytest.approx([group.mean_r_1, group.mean_r_2], abs=1e-5)
        assert means[0] > 0.5 > means[1]
