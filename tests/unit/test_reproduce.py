import gzip

import numpy as np
import pandas as pd
import pytest

from diffcoexpress.download.fetch import fetch
from diffcoexpress.download.record import read_record, write_record
from diffcoexpress.download.source import source_of
from diffcoexpress.errors import InputError
from diffcoexpress.read.confirm import confirm_groups
from diffcoexpress.reproduce.claims import BOUND, EXACT, PRINTED, SAMPLING, TWOFOLD, Estimate
from diffcoexpress.reproduce.paper_colours import TABLE_1, match_colours
from diffcoexpress.reproduce.provenance import is_verified
from diffcoexpress.reproduce.recovery import recovery_table
from diffcoexpress.reproduce.simulation import simulate
from loopback import Mirror

TERMS = {term.key for term in TABLE_1}


def test_the_simulation_plants_the_papers_changes():
    values, labels, truth = simulate(1)
    assert values.shape == (1500, 200) and np.bincount(truth).tolist() == [1100, 100, 100, 100, 100]
    change = np.corrcoef(values[:, labels == 0]) - np.corrcoef(values[:, labels == 1])
    blocks = [[change[np.ix_(truth == a, truth == b)].mean() for b in range(5)] for a in range(5)]
    expected = np.diag([0, 0.4, 0.5, 0, 0])
    expected[3, 4] = expected[4, 3] = -0.4
    assert np.abs(blocks - expected).max() < 0.15
    assert np.array_equal(values, simulate(1)[0])


def test_diffcoex_finds_the_subtle_and_the_module_to_module_change_that_coxpress_misses():
    scores = recovery_table(seed=1, replicates=5).groupby(["method", "planted"])["jaccard"].mean()
    assert scores["DiffCoEx"].min() > 0.75
    assert scores["coXpress", "6"] > 0.9
    assert scores["coXpress"].drop("6").max() < 0.5


@pytest.mark.parametrize(
    ("tolerance", "published", "inside", "outside"),
    [
        (EXACT, "1516", np.int64(1516), 1517),
        (PRINTED, "-0.093", -0.0935, -0.0941),
        (PRINTED, "0.70", 0.701, 0.72),
        (BOUND, "<0.001", 1 / 1001, 2 / 1001),
        (BOUND, ">0.6", 0.64, 0.6),
        (SAMPLING, "10", Estimate(11, 10, 13), Estimate(12, 11, 13)),
        (TWOFOLD, "12", 6, 25),
    ],
)
def test_tolerances(tolerance, published, inside, outside):
    assert tolerance.holds(published, inside) and not tolerance.holds(published, outside)


def matched(terms_of_modules, gains):
    rows = [(module, key, 0.01) for module, keys in terms_of_modules.items() for key in keys]
    enrichment = pd.DataFrame(rows, columns=["module", "key", "fdr"])
    return match_colours(enrichment, pd.Series(gains, index=range(1, len(gains) + 1)), TERMS)


def test_the_papers_own_table_matches_every_colour():
    colours = ["yellow", "blue", "black", "brown", "green", "red", "orange", "purple"]
    terms = {
        n: [term.key for term in TABLE_1 if term.colour == colour] for n, colour in enumerate(colours, 1)
    }
    gains = [colour not in ("green", "red") for colour in colours]
    assert matched(terms, gains) == {colour: number for number, colour in enumerate(colours, 1)}


def test_little_evidence_or_the_wrong_direction_leaves_a_colour_unmatched():
    assert matched({1: ["5212", "5200"], 2: ["5213"], 3: ["GO:0046907"]}, [True, True, False, True]) == {}


def test_a_file_is_verified_by_its_checksum_whether_packed_or_not(shared, tmp_path):
    assert is_verified(shared / "data/geo/GPL341.annot.gz")
    real = (shared / "data/golub/data_set_ALL_AML_train.txt").read_bytes()
    file = tmp_path / "data_set_ALL_AML_train.txt"
    for content, expected in ((real, True), (gzip.compress(real, 1), True), (real[:-9], False)):
        file.write_bytes(content)
        assert is_verified(file) == expected


def test_without_a_checksum_only_an_unchanged_file_straight_from_its_publisher_is_verified(tmp_path):
    with Mirror({"a.tsv": b"data\n"}) as mirror:
        file = fetch(source_of("https://rest.kegg.jp/a.tsv"), mirror.settings, tmp_path)
        elsewhere = fetch(source_of(f"{mirror.url}/a.tsv"), {}, tmp_path)
    assert not is_verified(file) and not is_verified(elsewhere)
    write_record(file, read_record(file) | {"mirrored": False})
    assert is_verified(file)
    file.write_bytes(b"other data\n")
    assert not is_verified(file)


@pytest.mark.parametrize(
    ("columns", "fault"),
    [
        ({"Genotype": "xxyz"}, None),
        ({"strain": "xxyy", "time": "1212"}, None),
        ({"genotype": "xyxy", "batch": "1122"}, "mixed in its column 'genotype': a has 'x', 'y'"),
        ({"time": "1212", "title": "pqrs"}, "no column of the source tells them apart"),
    ],
)
def test_listed_groups_are_confirmed_by_the_sources_own_column(columns, fault):
    sheet = {name: list(cells) for name, cells in ({"sample": "1234", "group": "aabb"} | columns).items()}
    arguments = sheet, {"group": {"a": ["#1-2"], "b": ["#3-4"]}}, "genotype", "rat"
    if fault:
        with pytest.raises(InputError, match=fault):
            confirm_groups(*arguments)
    else:
        assert confirm_groups(*arguments) is None
