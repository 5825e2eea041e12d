import gzip

import numpy as np
import pandas as pd
import pytest

from diffcoexpress.errors import InputError
from diffcoexpress.read.annotation import Gene, read_annotation
from diffcoexpress.read.describe import describe
from loopback import Mirror
from preparing import dataset_soft, family_soft, frame_of, platform_soft, read, series_matrix

GSM = ["GSM1", "GSM2", "GSM3"]
VALUES = pd.DataFrame(np.arange(12).reshape(4, 3) + 0.5, ["007", "NA", "p3", "p4"], GSM)
VALUES.iloc[3, 1] = np.nan
FILES = {
    "dataset": dataset_soft(VALUES, {"none": GSM[:2], "001": GSM[2:]}),
    "family": family_soft({"GPL1": VALUES}),
    "matrix": series_matrix(VALUES, []),
}
TWO_PLATFORMS = family_soft({"GPL1": VALUES, "GPL2": VALUES[:2].set_axis(["GSM4", "GSM5", "GSM6"], axis=1)})


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path / "geo.txt"


@pytest.mark.parametrize("kind", FILES)
@pytest.mark.parametrize(
    "name", ["plain.soft", "zipped.gz", "zipped_without_saying", "unzipped_by_a_browser.gz"]
)
def test_each_format_gives_its_values_and_titles(tmp_path, kind, name):
    content = FILES[kind].replace("\n", "\r\n").encode().replace(b"= GEO", b"= G\xe9O")
    (tmp_path / name).write_bytes(gzip.compress(content) if name.startswith("zipped") else content)
    expression = read(tmp_path / name)
    pd.testing.assert_frame_equal(frame_of(expression), VALUES)
    assert expression.sheet["title"] == [f"title {name}" for name in GSM]
    assert (expression.platform, expression.technology) == ("GPL1", "array")


@pytest.mark.parametrize("kind", FILES)
def test_a_file_cut_anywhere_is_refused(file, kind):
    whole = FILES[kind]
    for end in range(5, len(whole) - 2, 7):
        file.write_text(whole[:end])
        with pytest.raises(InputError, match="cut short" if end > 100 else None):
            read(file)


@pytest.mark.parametrize("kind", FILES)
def test_a_word_among_the_values_is_placed(file, kind):
    file.write_text(FILES[kind].replace("7.5", "high"))
    with pytest.raises(InputError, match=r"line \d+, column 'GSM2': 'high' is not a number"):
        read(file)


def test_a_dataset_describes_samples_by_subset_and_a_sheet_adds_to_that(file, tmp_path):
    file.write_text(FILES["dataset"])
    (tmp_path / "s").write_text("sample,batch\nGSM3,b\nGSM1,a\n")
    sheet = read(file, tmp_path / "s").sheet
    assert (sheet["sample"], sheet["batch"], sheet["agent"]) == (
        ["GSM3", "GSM1"],
        ["b", "a"],
        ["001", "none"],
    )


def test_characteristics_are_read_by_key(file):
    ragged = [
        ["sex: F", "Age: 3", "sex: M; age: 5"],
        ["age: 2", "drug: a", "healthy"],
        ["time: 10:30", "drug: b", "sample: x"],
    ]
    file.write_text(series_matrix(VALUES, ragged))
    expected = {
        "sample": GSM,
        "sex": ["F", "", "M"],
        "age": ["2", "3", "5"],
        "time": ["10:30", "", ""],
        "drug": ["", "a; b", ""],
        "characteristics": ["", "", "healthy"],
    }
    assert read(file).sheet.items() >= expected.items()


def test_a_series_matrix_may_hold_the_authors_table_and_a_sample_without_values(file):
    own = '\n!series_table_begin\t"Patients"\nid\tage\n1\t50\n!series_table_end\n\n'
    content = series_matrix(VALUES.assign(GSM3=np.nan), []).replace("\n\n", own)
    file.write_text(content.replace('"4"\t"4"\t"4"', '"4"\t"4"\t"0"'))
    pd.testing.assert_frame_equal(frame_of(read(file)), VALUES[GSM[:2]])
    assert read(file).left_out == ["GSM3"]


def test_several_platforms_need_a_choice(file):
    file.write_text(TWO_PLATFORMS)
    with pytest.raises(InputError, match=r"(?s)`platform`.*GPL1  # Array GPL1, 3 samples.*GPL2"):
        read(file)
    with pytest.raises(InputError, match=r"no platform 'GPL22'. Did you mean 'GPL2'"):
        read(file, platform="GPL22")
    assert frame_of(read(file, platform="GPL2")).shape == (2, 3)
    assert read_annotation(file, ["007"], "GPL2") == [Gene("GPL2007", "1")]


def test_an_accession_falls_back_on_its_family_file_which_is_then_used_offline(file):
    with Mirror({"GSE1_family.soft.gz": gzip.compress(TWO_PLATFORMS.encode())}) as mirror:
        assert list(describe("gse1", downloads=mirror.settings).platforms) == ["GPL1", "GPL2"]
        assert describe("GSE1", None, "GPL2", mirror.settings).sheet["sample"] == ["GSM4", "GSM5", "GSM6"]
    assert [name.rpartition("/")[2] for name in mirror.requests] == [
        "GSE1_series_matrix.txt.gz",
        "GSE1_family.soft.gz",
    ]


def test_an_empty_series_takes_ncbis_counts_or_says_what_to_download(file, tmp_path):
    file.write_text(series_matrix(VALUES[:0], [["a: 1"] * 3], kind="high throughput sequencing"))
    with Mirror() as mirror:
        with pytest.raises(InputError, match=r"(?s)no expression values.*https://example.org/counts.csv.gz"):
            describe(str(file), downloads=mirror.settings)
        counts = gzip.compress(b"GeneID\tGSM3\tGSM1\n7157\t5\t6\n1\t7\t8\n")
        mirror.files["GSE1_raw_counts_GRCh38.p13_NCBI.tsv.gz"] = counts
        described = describe(str(file), downloads=mirror.settings)
    assert (described.sheet["sample"], described.organism) == (["GSM3", "GSM1"], "Homo sapiens")
    (tmp_path / "own.csv").write_text(",title GSM2,title GSM1\ng1,1,2\ng2,3,4\n")
    assert frame_of(read(tmp_path / "own.csv", file)).to_dict("list") == {"GSM1": [2, 4], "GSM2": [1, 3]}


@pytest.mark.parametrize(
    ("content", "second"),
    [
        ("feature\tgene\np1\tA\np2\tB\np2\tC\np3\tNA\n", Gene("B///C")),
        ("p1,A\np2,B\n", Gene("B")),
        ("Symbol;Probe;note\nA;p1;x\nB;p2;y\n", Gene("B")),
        ("feature\tgene\tentrez\np1\tA\t\np2\t\t12\n", Gene("12", "12")),
        (
            "ID\tgene_assignment\np1\tN1 // A /// N2 // A\np2\tN3 // B // b // 1p // 12\np3\t---\n",
            Gene("B", "12"),
        ),
        ("ID\tGENE\tGENE_SYMBOL\tGENE_NAME\np1\t\tA\ta\np2\t12\tB\tb\n", Gene("B", "12")),
        (platform_soft("GPL1", {"p1": ("A", ""), "p2": ("B /// C", "1 /// 2")}), Gene("B///C")),
    ],
)
def test_annotation_layouts(file, content, second):
    file.write_text(content)
    assert read_annotation(file, ["p1", "p2", "p3"]) == [Gene("A"), second, Gene()]


def test_annotation_ignores_ensembl_versions_and_refuses_other_ids(file):
    file.write_text("gene_id\tgene_name\nENSG00000141510.3\tTP53\n")
    assert read_annotation(file, ["ENSG00000141510.18"]) == [Gene("TP53")]
    with pytest.raises(InputError, match=r"annotates none.*ENSG.*'1000_at'"):
        read_annotation(file, ["1000_at"])


@pytest.mark.parametrize(
    ("name", "platform", "shape", "column", "levels", "gene"),
    [
        ("GDS2107.soft.gz", None, (15923, 6), "agent", 2, "Sumo2"),
        ("GDS507.soft.gz", None, (22645, 17), "individual", 10, "PRPF8"),
        ("GSE55235_series_matrix.txt.gz", None, (22283, 30), "source", 3, None),
        ("GSE26927_family.cut20.soft.gz", None, (20, 118), "disease", 6, "SCIN"),
        ("GSE6344_family.cut1000.soft.gz", "GPL97", (1100, 20), "title", 20, "PRPF8"),
        ("GSE7540_family.cut100.soft.gz", None, (100, 37), "Gender", 2, "RAB1A"),
        ("GSE88_family.cut10.soft.gz", None, (10, 31), "title", 31, "GABRA3"),
    ],
)
def test_real_files(shared, name, platform, shape, column, levels, gene):
    path = shared / "data" / "geo" / name
    expression = read(path, platform=platform)
    assert expression.values.shape == shape
    assert len(set(expression.sheet[column])) == levels
    assert bool(expression.warnings) == (".cut" in name)
    if gene:
        assert read_annotation(path, expression.features, expression.platform)[0].name == gene


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("GSE6344_family.cut1000.soft.gz", "GPL96.*HG-U133A.*GPL97"),
        ("GSE99709_series_matrix.txt.gz", "GSE99709_Stat3RNA-Seq-counts.csv.gz"),
        ("GSE235534_family.soft.gz", "GSE235534_ESC_RNAseq_gene_expression.csv.gz"),
        ("GPL341.annot.gz", "Give it as `annotation`"),
    ],
)
def test_real_files_that_need_a_message(shared, name, message):
    with pytest.raises(InputError, match=f"(?s){message}"):
        read(shared / "data" / "geo" / name)
