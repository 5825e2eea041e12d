import gzip
import json

import numpy as np
import pandas as pd
import pytest

from diffcoexpress.tables import read_table
from loopback import Mirror
from preparing import AS_IT_IS, platform_soft, series_matrix
from running import run_workflow

RNG = np.random.default_rng(0)
GSM = [f"GSM{i}" for i in range(6)]
LOGS = pd.DataFrame(RNG.normal(8, 2, (50, 6)).round(3), [f"{i}_at" for i in range(50)], GSM)
GROUPS = [[f"genotype: {name}" for name in "aaabbb"]]


def test_accessions_go_from_geo_to_annotated_tables(tmp_path):
    counts = pd.DataFrame(RNG.poisson(200, (50, 5)), range(100, 150), GSM[:5])
    files = {
        "GSE5nnn/GSE5923/matrix/GSE5923_series_matrix.txt.gz": series_matrix(2**LOGS, GROUPS, "GSE5923"),
        "GSE2_series_matrix.txt.gz": series_matrix(LOGS[:0], GROUPS, "GSE2", kind="sequencing"),
        "GSE2_raw_counts_GRCh38.p13_NCBI.tsv.gz": counts.to_csv(sep="\t", index_label="GeneID"),
    }
    replies = {name: gzip.compress(text.encode()) for name, text in files.items()}
    replies["acc=GPL1&form=text&view=full"] = platform_soft("GPL1", {"0_at": ("Tsc2", 24855)}).encode()
    datasets = {"rat": {"expression": "GSE5923", "normalise": "none"}, "reads": {"expression": "GSE2"}}
    targets = [f"results/datasets/{name}/genes.tsv" for name in datasets]
    targets.append("results/datasets/rat/expression.tsv.gz")
    with Mirror(replies) as mirror:
        config = {"datasets": datasets, "downloads": mirror.settings}
        said = run_workflow(tmp_path, config, *targets)
        assert "Nothing to be done" in run_workflow(tmp_path, config, *targets)

    rat, reads = (tmp_path / "results" / "datasets" / name for name in datasets)
    np.testing.assert_allclose(read_table(rat / "expression.tsv.gz").set_index("feature"), LOGS)
    assert list(read_table(rat / "samples.tsv")["genotype"]) == list("aaabbb")
    assert (rat / "genes.tsv").read_text().splitlines()[1:3] == ["0_at\tTsc2\t24855", "1_at\t\t"]
    assert "They cover 5 of 6 samples" in said and "The features keep their ids" in said
    assert (reads / "genes.tsv").read_text().splitlines()[1] == "100\t100\t100"
    record = json.loads((reads / "preparation.json").read_text())
    assert (record["samples"], record["samples_read"]) == (5, 6)
    assert "resources/downloads/GSE2_raw_counts_GRCh38.p13_NCBI.tsv.gz" in record["inputs"]


def test_files_with_awkward_names_are_joined_and_a_fault_reaches_the_terminal(tmp_path):
    names = ["it's $(b) [1].csv", "second part.csv"]
    LOGS.iloc[:, :3].to_csv(tmp_path / names[0])
    LOGS.iloc[::-1, 3:].to_csv(tmp_path / names[1])
    files = [{"source": name, "label": label} for name, label in zip(names, "ab", strict=True)]
    config = {"datasets": {"d": {"expression": files, **AS_IT_IS}}}
    run_workflow(tmp_path, config, "results/datasets/d/samples.tsv")
    folder = tmp_path / "results" / "datasets" / "d"
    assert list(read_table(folder / "samples.tsv")["label"]) == list("aaabbb")
    np.testing.assert_array_equal(np.load(folder / "matrix.npz")["values"], LOGS)

    with (tmp_path / names[1]).open("a") as file:
        file.write("x_at,1,low,3\n")
    said = run_workflow(tmp_path, config, "results/datasets/d/samples.tsv", succeeds=False)
    assert "second part.csv, line 52, column 'GSM4': 'low' is not a number" in said
    assert "Traceback" not in said


@pytest.mark.parametrize(
    ("dataset", "message"),
    [
        ({"expression": "matrx.csv"}, "there is no file matrx.csv. Did you mean 'matrix.csv'?"),
        ({"expression": "{a}.csv"}, "cannot have braces"),
        ({"expression": "matrix.csv", "samples": "sheet.csv"}, "sheet.csv, lines 2 and 3: the sample 'a'"),
    ],
)
def test_faults_that_show_before_any_job(tmp_path, dataset, message):
    LOGS.to_csv(tmp_path / "matrix.csv")
    (tmp_path / "sheet.csv").write_text("sample\na\na\n")
    said = run_workflow(tmp_path, {"datasets": {"d": dataset}}, "--dry-run", succeeds=False)
    assert message in said and "Traceback" not in said
