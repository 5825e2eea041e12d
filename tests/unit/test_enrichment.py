"""The statistics, and the matching of ids, through the notebook's entry."""

import gseapy
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import false_discovery_control, fisher_exact

from diffcoexpress.enrich.collection import Collection
from diffcoexpress.enrich.gmt import read_gmt
from diffcoexpress.enrich.gsea import ranked_enrichment
from diffcoexpress.enrich.match import match
from diffcoexpress.enrich.notebook import enrich
from diffcoexpress.errors import InputError
from gene_set_hosts import gene_info
from loopback import Mirror
from running import ROOT

EXAMPLE = ROOT / "config/example"
NUMBERS = range(1, 41)
KINDS = {
    "symbol": "Abc{}".format,
    "capitals": "ABC{}".format,
    "entrez": "{}".format,
    "ensembl": "ENSRNOG{:011}".format,
    "versioned": "ENSRNOG{:011}.7".format,
}


def genes_table(genes, entrez=""):
    return pd.DataFrame(
        {"feature": [f"p{row}" for row in range(len(genes))], "gene": genes, "entrez": entrez}
    )


@pytest.fixture
def rat(tmp_path, monkeypatch):
    """`enrich`'s arguments for a rat of 40 genes, and for some with awkward names."""
    monkeypatch.chdir(tmp_path)
    rows = [
        (10116, n, f"Abc{n}", "-", f"Old{n}|Shared|Abc1|{n + 100}", f"MIM:{n + 200}|Ensembl:ENSRNOG{n:011}")
        for n in NUMBERS
    ]
    rows += [(10116, 51, "dl"), (10116, 52, "Dl"), (10116, 53, "TFC3", "YAL001C"), (101160, 54, "Abc2")]
    with Mirror({"Rattus_norvegicus.gene_info.gz": gene_info(rows)}) as mirror:
        yield {"organism": "rat", "downloads": mirror.settings, "min_size": 1}


@given(
    st.lists(st.tuples(st.integers(0, 25), st.integers(0, 3)), min_size=30, max_size=60),
    st.lists(st.sets(st.integers(0, 35), min_size=1), max_size=8),
    st.integers(1, 4),
)
def test_every_figure_agrees_with_a_plain_count(probes, sets, min_size):
    sets = {f"t{number}": genes for number, genes in enumerate([*sets, {gene for gene, _ in probes[:9]}])}
    modules = genes_table([f"g{gene}" for gene, _ in probes]).assign(module=[module for _, module in probes])
    found = enrich(modules, {term: [f"G{gene}" for gene in sets[term]] for term in sets}, min_size=min_size)

    universe = {gene for gene, _ in probes} & set().union(*sets.values())
    tested = {term: genes & universe for term, genes in sets.items() if len(genes & universe) >= min_size}
    expected = {}
    for module in (1, 2, 3):
        inside = {gene for gene, at in probes if at == module} & universe
        tables = (
            [[len(g & inside), len(inside - g)], [len(g - inside), len(universe - g - inside)]]
            for g in tested.values()
        )
        p = [fisher_exact(table, alternative="greater").pvalue for table in tables]
        for (term, genes), raw, fdr in zip(tested.items(), p, false_discovery_control(p), strict=True):
            if shared := genes & inside:
                figures = [
                    len(genes),
                    len(inside),
                    len(shared),
                    len(genes) * len(inside) / len(universe),
                    raw,
                    fdr,
                ]
                expected[module, term] = [
                    *map(pytest.approx, figures),
                    ";".join(sorted(f"g{g}" for g in shared)),
                ]
    assert {(row[0], row[2]): list(row[4:11]) for row in found.itertuples(index=False)} == expected


def test_p_values_on_the_example_agree_with_gseapy():
    genes = pd.read_csv(EXAMPLE / "golub.genes.tsv", sep="\t")
    sets = dict(list(read_gmt(EXAMPLE / "go_bp.gmt.gz").sets.items())[::20])
    inside = genes["gene"].str.match("RP[LS]|CD|MCM").fillna(False)
    found = enrich(genes.assign(module=inside * 1), sets, min_size=1).set_index("term")

    universe = set().union(*sets.values())
    module = sorted(universe.intersection(genes["gene"][inside]))
    oracle = gseapy.enrich(module, sets, background=sorted(universe), no_plot=True).res2d.set_index("Term")
    assert len(found) == len(oracle) > 50
    assert found["p"].to_numpy() == pytest.approx(oracle["P-value"][found.index].to_numpy(), rel=1e-9)


@pytest.mark.parametrize("theirs", KINDS)
@pytest.mark.parametrize("ours", KINDS)
def test_any_kind_of_id_meets_any_other(rat, ours, theirs):
    modules = pd.DataFrame({"feature": map(KINDS[ours], NUMBERS), "module": [1] * 10 + [0] * 30})
    sets = {"first": map(KINDS[theirs], range(6, 16)), "rest": map(KINDS[theirs], range(16, 36))}
    [row] = enrich(modules, sets, **rat).itertuples()
    assert (row.term, row.observed, row.expected) == ("first", 5, pytest.approx(10 * 5 / 30))


def test_synonyms_count_only_where_they_name_one_gene(rat):
    names = ["Abc1", "old2", "Abc2", "Shared", "103", "204", "dl", "DL", "YAL001C", "Abc5///Abc6"]
    sets = {str(number): [number] for number in [*NUMBERS, 51, 52, 53]}
    found = enrich(genes_table(names).assign(module=1), sets, **rat)
    assert dict(found[["term", "genes"]].values) == {"1": "Abc1", "2": "Abc2", "51": "dl", "53": "YAL001C"}


def test_probes_collapse_whichever_of_their_ids_they_have():
    genes = genes_table(["A", "", "a", "B", "B", "dl", "Dl", "C///A"], ["1", "1", "", "2", "3", "", "", ""])
    sets = {"a": ["A"], "by number": ["1", "A"], "b": ["b"], "dorsal": ["dl"], "delta": ["Dl"]}
    found = match(Collection("mixed", sets), genes)
    assert found.sizes.tolist() == [1] * 5
    assert [rows.tolist() for rows in found.features_of_terms().values()] == [
        [0, 1, 2],
        [0, 1, 2],
        [3, 4],
        [5],
        [6],
    ]


def test_numbered_probes_are_not_taken_for_entrez_ids():
    genes = pd.DataFrame({"feature": ["1", "2", "3"], "gene": ["A", "B", ""], "entrez": ["3", "9", ""]})
    assert match(Collection("c", {"t": ["1", "2", "3"]}), genes).features_of_terms()["t"].tolist() == [0]


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (["1007_s_at", "1053_at"], ["TP53", "EGFR"]),
        (["ENSG00000141510", "ENSG00000146648"], ["7157", "1956"]),
        # Yeast's unnamed genes go by their systematic names, so a few match and would be the universe.
        (["YAL001C", "YAL002W", "YAL004W"], ["TFC3", "VPS8", "YAL004W"]),
    ],
)
def test_few_matches_stop_with_examples_of_both_kinds_of_id(ours, theirs):
    with pytest.raises(InputError, match=f"(?s){ours[0]}.*{theirs[0]}.*`organism`"):
        enrich(pd.DataFrame({"feature": ours, "module": 1}), {"t": theirs})


def test_gsea_finds_a_planted_set_and_repeats_with_its_seed(monkeypatch):
    random = np.random.default_rng(1)
    names = [f"g;{number}" for number in range(300)]
    sets = {f"t{number}": list(random.choice(names, 25, replace=False)) for number in range(12)}
    genes = genes_table(names * 2)
    scores = pd.Series(
        random.normal(size=600) - 2 * genes["gene"].isin(sets["t3"]).to_numpy(), genes["feature"]
    )
    memberships = [match(Collection("c", sets | {"all": names}), genes)]
    monkeypatch.setattr("diffcoexpress.enrich.gsea.CELLS_AT_ONCE", 2000)
    found = ranked_enrichment(scores, memberships, seed=1)
    assert found["term"][0] == "t3"
    assert found["fdr"][0] < 1e-6 < 0.05 < found["fdr"][2]
    assert found["fdr"].to_numpy() == pytest.approx(false_discovery_control(found["p"]))
    pd.testing.assert_frame_equal(found, ranked_enrichment(scores[::-1], memberships, seed=1, threads=2))

    means = scores.groupby(genes["gene"].to_numpy()).mean().sort_values(ascending=False)
    hit = means.index.isin(sets["t3"])
    walk = np.cumsum(np.where(hit, means.abs() / means[hit].abs().sum(), -1 / (~hit).sum()))
    assert found["es"][0] == pytest.approx(walk.min())
    assert ranked_enrichment(scores * 0, memberships, seed=1).empty
