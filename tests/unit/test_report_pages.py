import base64
import gzip
import json

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from diffcoexpress.figures.style import short, width_of
from diffcoexpress.report.bundle import Bundle
from diffcoexpress.report.listings import listing, sign_changes
from diffcoexpress.report.pages import render
from diffcoexpress.report.results import Results
from diffcoexpress.reproduce.scorecard import COLUMNS
from diffcoexpress.tables import write_table


def test_the_index_and_the_scorecard_tell_what_was_not_run():
    row = dict.fromkeys(COLUMNS, "") | {"paper": "coXpress", "claim": "r < 0.1", "verdict": "not run"}
    scorecard = [row, row | {"verdict": "unverified input"}]
    comparisons = {name: {"dataset": name, "conditions": ["<a>", 2]} for name in ("golub", "rat")}
    index = render("index.html", scorecard=scorecard, comparisons=comparisons, headlines={"golub": "Done."})
    assert "comparisons/golub/report.html" in index and "comparisons/rat" not in index
    assert "Not run" in index and "&lt;a&gt; and 2" in index and 'href="reproduction.html"' in index
    page = render("scorecard.html", scorecard=scorecard, figures=[])
    assert "r &lt; 0.1" in page and "no reproduction" in page


def test_a_pair_changes_sign_only_if_both_correlations_are_clear(tmp_path):
    rows = [("a", 0.6, 0.01, -0.6, 0.01), ("b", 0.9, 0.01, -0.2, 0.4), ("c", 0.9, 0.01, 0.6, 0.01)]
    rows.append(("d", 0.9, 0.01, -0.7, 0.01))
    pairs = pd.DataFrame(rows, columns=["feature_a", "r_1", "p_1", "r_2", "p_2"])
    write_table(pairs.assign(feature_b="z", clustered_in="x", compared_with="y"), tmp_path / "coxpress_pairs")
    write_table(pd.DataFrame({"feature": [*"abcdz"], "gene": [*"ABCDZ"]}), tmp_path / "coxpress_members")
    results = Results({file.name: str(file) for file in tmp_path.iterdir()}, {})
    assert sign_changes(results)["Gene A"] == ["D", "A"]


def test_a_table_keeps_its_gaps_and_its_small_p_values():
    flags = pd.array([True, None], dtype="boolean")
    table = pd.DataFrame({"p": [1.5e-30, None], "significant": flags, "gene": ["007", "NA"]})
    bundle = Bundle({})
    bundle.add_table(listing(table, {"p": "Adjusted p", "significant": "Significant", "gene": "Gene"}))
    (packed,) = json.loads(gzip.decompress(base64.b64decode(bundle.packed())))["items"]
    assert packed["rows"] == [[1.5e-30, "yes", "007"], [None, None, "NA"]]
    assert packed["kinds"] == ["chance", "text", "text"]


@given(st.text(), st.integers(3, 40))
def test_a_short_name_is_one_printable_line(name, most):
    assert short(name, most).isprintable() and len(short(name, most)) <= most


@pytest.mark.parametrize("stem", ["treated with a high dose, week ", "高用量で治療された患者の第"])
def test_names_that_differ_at_their_end_stay_apart(stem):
    assert short(stem + "1", 16) != short(stem + "2", 16)
    assert width_of(short(stem + "1", 16)) <= 16
