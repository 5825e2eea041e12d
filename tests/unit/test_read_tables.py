import gzip
import sys

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from diffcoexpress.errors import InputError
from diffcoexpress.read.dataset import File, read_dataset
from diffcoexpress.read.h5ad import read_h5ad
from diffcoexpress.read.sheet import read_sheet
from preparing import frame_of, read

SAMPLES = ["s-1", "2b", "007", "Zoë"]
GENES = ["NA", "007", "TP53", "a b", *(f"g{i}" for i in range(8))]
CLEAN = pd.DataFrame(np.random.default_rng(0).normal(8, 2, (12, 4)).round(4), GENES, SAMPLES)
CLEAN.iloc[0, 1] = np.nan
SHEET = "sample\tgroup\n" + "".join(f"{name}\tx\n" for name in SAMPLES)


def text(frame=CLEAN, **options):
    return frame.to_csv(**{"sep": "\t", "index_label": "gene"} | options)


def with_columns(before, after=()):
    frame = CLEAN.copy()
    for place, (name, cells) in enumerate(before.items()):
        frame.insert(place, name, cells)
    return frame.assign(**dict(after))


def with_row(row, place=1):
    lines = text().splitlines()
    return "\n".join([*lines[:place], row, *lines[place:]]) + "\n"


DESCRIBED = with_columns({"Description": [f"the gene, no. {i}" for i in range(12)]})
COUNTED = with_columns({"Chr": "1;1", "Start": range(12), "End": "5;9", "Strand": "+;+", "Length": range(12)})
SAVED = {
    "tsv": text(),
    "csv": text(sep=","),
    "semicolons and decimal commas": text(sep=";", decimal=","),
    "tabs and decimal commas": text(decimal=","),
    "quoted decimal commas": text(sep=",", decimal=","),
    "byte-order mark and CRLF": "\ufeff" + text(lineterminator="\r\n"),
    "old Mac line ends": text(lineterminator="\r"),
    "title lines": "Table S1, all genes\nExported\t2024\n\n" + text(),
    "comment and footnote": "# by a, b, c, d, e\n" + text(sep=",") + "Source: our laboratory\n",
    "padded title": "Table S1,,,,\n,,,,\n" + text(sep=","),
    "empty rows": with_row("\t\t\t\t\n  \n", 3) + "\n\n",
    "groups above the header": "\tA\tA\tB\tB\n" + text(),
    "units below the header": with_row("\tlog\tlog\tlog\tlog"),
    "description": text(DESCRIBED, sep=","),
    "description first": DESCRIBED.reset_index(names="id").iloc[:, [1, 0, 2, 3, 4, 5]].to_csv(index=False),
    "row numbers first": CLEAN.reset_index(names="id").to_csv(),
    "row numbers of a filtered table": CLEAN.reset_index(names="id").set_axis(range(3, 39, 3)).to_csv(),
    "symbols with gaps first": (
        CLEAN.reset_index(names="id")
        .set_axis(["NA" if i % 3 == 0 else f"S{i}" for i in range(12)])
        .to_csv(index_label="symbol")
    ),
    "numbered groups below the header": with_row("group\t1\t2\t1\t2"),
    "names last": CLEAN.assign(gene=GENES).to_csv(index=False),
    "R's short header": text(index_label=False, na_rep="NA"),
    "R's defaults": text(index_label=False, sep=" ", quoting=2, na_rep="NA"),
    "rows end in a tab": text().replace("\n", "\t\n").replace("\t\n", "\n", 1),
    "GCT": "#1.2\n12\t4\n" + text(DESCRIBED),
    "GCT 1.3": "#1.3\n12\t4\t0\t1\n" + with_row("dose\t1.5\t2\t2\t3"),
    "featureCounts": "# Program:featureCounts\n" + text(COUNTED, index_label="Geneid"),
}
NAMED_BY_SHEET = {
    "samples in rows": text(CLEAN.T, index_label="id"),
    "samples in rows, described": text(CLEAN.T.assign(group="x", Age=50, RIN=8.5), index_label=""),
    "another order": text(CLEAN.iloc[:, ::-1]),
    "case and spaces": text(CLEAN.rename(columns=lambda name: f" {name.upper()} ")),
    "decomposed accents": text().replace("ë", "e\u0308"),
    "R's names": text(CLEAN.set_axis(["s.1", "X2b", "X007", "Zoë"], axis=1)),
    "paths of alignments": text(CLEAN.rename(columns=lambda name: f"/bams/{name}.sorted.bam")),
    "a broken sample that the sheet omits": text(CLEAN.assign(other=[1.0] * 11 + ["oops"])),
}


@pytest.fixture
def save(tmp_path):
    def saved(content, name="m.txt"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return saved


@pytest.mark.parametrize("form", SAVED | NAMED_BY_SHEET)
def test_a_table_as_really_saved_equals_the_clean_one(save, form):
    path = save((SAVED | NAMED_BY_SHEET)[form])
    pd.testing.assert_frame_equal(frame_of(read(path, save(SHEET, "s.tsv"))), CLEAN)
    if form in SAVED:
        pd.testing.assert_frame_equal(frame_of(read(path)), CLEAN)


@given(st.permutations(range(4)), st.sampled_from("\t,;"), st.booleans(), st.booleans(), st.booleans())
def test_forms_combine(tmp_path_factory, order, sep, in_rows, titled, zipped):
    folder = tmp_path_factory.mktemp("forms")
    frame = CLEAN.iloc[:, order]
    content = "A title\n" * titled + text(frame.T if in_rows else frame, sep=sep, decimal=".,"[sep == ";"])
    (folder / "m").write_bytes(gzip.compress(content.encode()) if zipped else content.encode())
    (folder / "s").write_text(SHEET.replace("\t", sep), encoding="utf-8")
    pd.testing.assert_frame_equal(frame_of(read(folder / "m", folder / "s")), CLEAN)


@pytest.mark.parametrize("in_rows", [False, True])
def test_numbers_as_names_of_samples_and_features(save, in_rows):
    counts = pd.DataFrame(np.arange(40.0).reshape(10, 4) * 7, [*map(str, range(11, 21))], [*"1234"])
    path = save(text(counts.T if in_rows else counts, float_format="%d"))
    pd.testing.assert_frame_equal(frame_of(read(path, save("sample\n1\n2\n3\n4\n", "s"))), counts)


def test_numbered_row_names_win_over_locations_and_the_choice_is_recorded(save):
    frame = with_columns({"Start": [f"{i};9" for i in range(12)]}).set_axis(range(7000, 7036, 3))
    expression = read(save(text(frame, index_label="")))
    assert expression.features[:2] == ["7000", "7003"]
    assert [(choice.setting, choice.value) for choice in expression.choices] == [
        ("feature_names", "column 1")
    ]


def test_sheets_as_r_writes_them(save):
    kinds = ["control", "sample"] * 4
    rows = "".join(f'"s{i}","{kind}"\n' for i, kind in enumerate(kinds))
    assert read_sheet(save('"","type"\n' + rows))["type"] == kinds
    assert read_sheet(save("type\tnote\ns1\ta\t\ns2\tb\tx\n")) == {
        "sample": ["s1", "s2"],
        "type": ["a", "b"],
        "note": ["", "x"],
    }


def test_calls_and_the_names_of_measures_are_not_samples(save):
    path = save("Probe set,Descriptions,a Avg Diff,a Abs Call,a Detection Pval,b Avg Diff\n"
                'p1,"x, y",1.5,A,0.1,-2\np2,NA,3,P,0.2,4\n')  # fmt: skip
    assert frame_of(read(path)).to_dict("list") == {"a": [1.5, 3], "b": [-2, 4]}


def test_one_workbook_holds_notes_the_sheet_and_two_tables(tmp_path):
    path = tmp_path / "book.xlsx"
    with pd.ExcelWriter(path) as book:
        pd.DataFrame({"notes": ["read me"]}).to_excel(book, sheet_name="notes")
        pd.DataFrame({"Sample": SAMPLES, "dose": [1, 1, 2, 2.5]}).to_excel(book, sheet_name="s", index=False)
        CLEAN.to_excel(book, sheet_name="all", startrow=2, startcol=1)
        CLEAN[:5].to_excel(book, sheet_name="few")
    expression = read(path, path)
    pd.testing.assert_frame_equal(frame_of(expression), CLEAN)
    assert expression.sheet["dose"] == ["1", "1", "2", "2.5"]
    assert read_dataset([File(str(path), part="few")]).features == GENES[:5]
    with pytest.raises(InputError, match="Did you mean 'few'"):
        read_dataset([File(str(path), part="fwe")])


def test_h5ad_gives_a_sparse_matrix_or_a_layer_with_its_obs(tmp_path):
    import anndata
    from scipy.sparse import csr_matrix

    frame, path = CLEAN.fillna(0), tmp_path / "bulk.h5ad"
    obs = pd.DataFrame({"group": pd.Categorical(["a", "a", "b", None])}, SAMPLES)
    layers = {"twice": 2 * frame.T.to_numpy()}
    anndata.AnnData(csr_matrix(frame.T), obs, pd.DataFrame(index=GENES), layers=layers).write_h5ad(path)
    assert read(path).sheet == {"sample": SAMPLES, "group": ["a", "a", "b", ""]}
    pd.testing.assert_frame_equal(frame_of(read(path)), frame)
    pd.testing.assert_frame_equal(frame_of(read_dataset([File(str(path), part="twice")])), 2 * frame)
    path.write_bytes(path.read_bytes()[:2000])
    with pytest.raises(InputError, match="AnnData"):
        read(path)


def test_files_of_one_sample_each_are_joined_by_feature_and_labelled(save):
    files = [
        File(str(save("g1\t5\ng2\t0\ng3\t7\n__no_feature\t9\n", "a.htseq.txt")), label="x"),
        File(str(save("g2\t1\ng1\t2\n__no_feature\t3\n", "b.counts")), label="y"),
    ]
    joined = read_dataset(files)
    assert frame_of(joined).T.to_dict("list") == {"g1": [5, 2], "g2": [0, 1], "__no_feature": [9, 3]}
    assert joined.sheet == {"sample": ["a", "b"], "label": ["x", "y"]}
    assert "1 features are not in every file" in joined.warnings[0].reason


@pytest.mark.parametrize(("cell", "value"), [("1,234.5", 1234.5), ("1 234.5", 1234.5), ("−2.5", -2.5)])
def test_unambiguous_spellings_of_a_number(save, cell, value):
    assert read(save(f"gene\ta\tb\ng1\t{cell}\t2.25\ng2\t3.5\t4\n")).values[0, 0] == value


GROUPED = "gene;a;b\n" + "".join(f"g{i};1,23{i};1{i}\n" for i in range(8))
FAULTS = [
    (with_row("g99\t1\tlow\t3\t4", 3), r"m.txt, line 4, column '2b': 'low' is not a number"),
    (with_row("g99\tND\tND\tND\t4"), "line 2, column 's-1': 'ND' is not a number"),
    (with_row("g99\t1\t3\t4", 3), "line 4: the row that starts with 'g99' has 4 cells"),
    (with_row("g99\t1\t2\t3\t4\t5", 3), "line 4: the row that starts with 'g99' has 6 cells"),
    (with_row('"g99\t1\t2\t3\t4', 3).replace("g5", 'g5"'), "line 4: a quote"),
    (text()[:-15], "cut short"),
    (gzip.compress(text().encode())[:-20], "cut short"),
    ("", "m.txt is empty"),
    (text().splitlines()[0], "one row only"),
    (SHEET, "no table of numbers"),
    (text(header=False), "no row of sample names"),
    (text(index=False), "no column of feature names"),
    (text().encode("utf-16"), "not UTF-8 text. Save it as"),
    (text().replace("2b", "007"), "'007' is there 2 times"),
    (GROUPED, "line 2: '1,230' could be a decimal or a number of thousands"),
    (
        "gene;a;b\n" + "".join(f"g{i};1,{230 + i};2,{500 + i}\n" for i in range(20)) + "g;850;1,000\n",
        "'1,230' could",
    ),
    ("gene\ta\tb\n" + "".join(f"g{i}\t1,{230 + i}\t{5000 + i}\n" for i in range(30)), "'1,230' could be"),
    ("gene\ta\tb\n" + "".join(f"g{i}\t1.{230 + i}\t{5000 + i}\n" for i in range(30)), "'1.230' could be"),
    (GROUPED.replace(",", "."), "could be a decimal or a number of thousands"),
    (text(sep=";", decimal=",") + "g99;1.234;1;1;1\n", "line 14, column 's-1'.*does not mark decimals"),
    ("#1.2\n13\t4\n" + text(DESCRIBED), "declares 13 rows"),
]


@pytest.mark.parametrize(("content", "message"), FAULTS, ids=[message for _, message in FAULTS])
def test_a_fault_in_a_table_is_named(save, content, message):
    with pytest.raises(InputError, match=message):
        read(save(content))


def test_the_sheet_selects_and_a_missing_sample_gets_the_nearest_name(save):
    path = save(text())
    assert read(path, save("sample\n007\n2b\n", "s")).left_out == ["s-1", "Zoë"]
    sheet = save("sample\n007\n2b\ns-11\n", "s.tsv")
    with pytest.raises(InputError, match=r"s.tsv: the sample 's-11' is not in .*m.txt. Did you mean 's-1'"):
        read(path, sheet)
    assert read(path, sheet, excluded=["s-11"]).sheet["sample"] == ["007", "2b"]


def test_groups_in_the_config_name_samples_or_count_them(save):
    files = [File(str(save(text())))]
    assert read_dataset(files, {"kind": {"a": ["#2-3"]}}).sheet == {
        "sample": SAMPLES,
        "kind": ["", "a", "a", ""],
    }
    ordered = read_dataset(files, {"kind": {"a": ["Zoë", "#3"], "b": ["#1-2"]}})
    pd.testing.assert_frame_equal(frame_of(ordered), CLEAN.iloc[:, [3, 2, 0, 1]])
    for groups, message in [({"a": ["#4-5"]}, "within the 4"), ({"a": ["2b"], "b": ["#2"]}, "in both")]:
        with pytest.raises(InputError, match=message):
            read_dataset(files, {"kind": groups})


def test_reading_stops_early_when_nothing_will_select_among_too_many_rows(save, monkeypatch):
    monkeypatch.setattr("diffcoexpress.read.limit.MOST_ROWS_UNSELECTED", 5)
    path = save(text() + "unread\tword\t1\t1\t1\n")
    with pytest.raises(InputError, match=r"more than 5 rows.*`max_genes`"):
        read(path, max_genes="all")


@pytest.mark.parametrize(
    "content",
    [
        "sample\tgroup\n007\t1\nNA\tno\n",
        "\ufeff Sample ;group \r\n007; 1\r\n;\r\nNA;no\r\n",
        "Samples\n\ngroup,Sample ID,\n1,007,\nno,NA,\n",
        'group\n"007"\t1\n"NA"\t"no"\n',
        '"","group"\n"007",1\n"NA","no"\n',
    ],
)
def test_a_sheet_as_really_saved_keeps_its_text(save, content):
    assert read_sheet(save(content)) == {"sample": ["007", "NA"], "group": ["1", "no"]}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("name\tgroup\na\tx\n", "no column 'sample'.*'name', 'group'"),
        ("sample\tgroup\na\tx\nb\tx\na\ty\n", "lines 2 and 4: the sample 'a'"),
        ("sample\tgroup\na\tx\n\ty\n", "line 3: the column 'sample' is empty"),
        ("sample\tgroup\tgroup\na\tx\ty\n", "2 columns are named 'group'"),
        ("sample,group\na,x\nb,y,z\nc,x\n", "line 3: there are 3 cells"),
        ("sample\tgroup\n", "no samples"),
    ],
)
def test_a_fault_in_a_sheet_is_named(save, content, message):
    with pytest.raises(InputError, match=message):
        read_sheet(save(content))


def test_h5ad_without_anndata_says_how_to_get_it(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "anndata", None)
    with pytest.raises(InputError, match="pip install anndata"):
        read_h5ad(tmp_path / "data.h5ad")
