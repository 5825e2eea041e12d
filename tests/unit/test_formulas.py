"""Each fast path against a plain transcription of its formula."""

from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.cluster.hierarchy import fcluster, is_monotonic, is_valid_linkage, linkage
from scipy.spatial.distance import squareform
from scipy.stats import rankdata, sem

from diffcoexpress.coxpress.groups import find_groups
from diffcoexpress.coxpress.moments import group_statistics, random_t
from diffcoexpress.diffcoex import change, similarity
from diffcoexpress.diffcoex.blocks import blocks_of
from diffcoexpress.diffcoex.drivers import changes_against
from diffcoexpress.diffcoex.eigengenes import eigengene
from diffcoexpress.diffcoex.linkage import average_linkage
from diffcoexpress.diffcoex.network_tables import scale_free_fit
from diffcoexpress.diffcoex.published import statistics
from diffcoexpress.stats.correlation import Pool, unit_rows
from diffcoexpress.stats.draws import LEFT_OUT, permuted, subsampled
from diffcoexpress.stats.rediscovery import adjusted_p, critical_score
from studies import same_partition

SEEDS = st.integers(0, 10**6)
CORRELATIONS = st.sampled_from(["pearson", "spearman", "bicor"])


@pytest.fixture(autouse=True, scope="module")
def small_tiles():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(change, "TILE", 7)
        patch.setattr(similarity, "PANEL", 9)
        yield


def random_study(seed, genes=24):
    """Two to four conditions of unequal size, in mixed order, with tied values."""
    random = np.random.default_rng(seed)
    sizes = random.integers(6, 14, 2 + seed % 3)
    labels = random.permutation(np.repeat(range(len(sizes)), sizes))
    values = random.normal(size=(genes, len(labels))) + random.normal(size=(genes, 1)) * random.normal(
        size=len(labels)
    )
    return values.round(1), labels


def plain_r(values, correlation):
    if correlation != "bicor":
        return np.corrcoef(rankdata(values, axis=1) if correlation == "spearman" else values)
    rows = []
    for row in values:
        mad = np.median(np.abs(row - np.median(row)))
        u = (row - np.median(row)) / (9 * mad) if mad else None
        rows.append((row - np.median(row)) * (1 - u**2) ** 2 * (np.abs(u) < 1) if mad else row - row.mean())
    return np.array([[a @ b / np.sqrt((a @ a) * (b @ b)) for b in rows] for a in rows])


def plain_and_fast(seed, correlation="pearson", **size):
    values, labels = random_study(seed, **size)
    plain = [plain_r(values[:, labels == label], correlation) for label in range(labels.max() + 1)]
    return plain, Pool(values, labels, correlation).profiles(labels, np.float64)


@given(SEEDS, CORRELATIONS, st.booleans())
def test_correlations_of_permuted_and_resampled_labels(seed, correlation, resample):
    values, labels = random_study(seed)
    values[0, 1:] = np.where(np.arange(len(labels) - 1) % 5, 0, values[0, 1:] + 9)  # a MAD of zero
    random = np.random.default_rng(seed)
    dealt = subsampled(labels, 0.8, random) if resample else permuted(labels, 0 * labels, random)
    pool = Pool(values, labels, correlation)
    for label, z in enumerate(pool.profiles(dealt, np.float64).conditions):
        own = pool.values[:, labels == label]
        varies = np.ptp(values[:, labels == label], axis=1) > 0
        np.testing.assert_allclose(own.mean(axis=1), 0, atol=1e-9)
        np.testing.assert_allclose(own.std(axis=1, ddof=1), varies, atol=1e-9)
        dealt_values = pool.values[:, dealt == label]
        varies = np.ptp(dealt_values, axis=1) > 0
        np.testing.assert_allclose(
            z[varies] @ z[varies].T, plain_r(dealt_values[varies], correlation), atol=1e-9
        )
        assert not z[~varies].any()


@given(SEEDS, CORRELATIONS, st.integers(1, 12), st.sampled_from(["standard", "striking"]))
def test_change_matrix_and_connectivity(seed, correlation, beta, variant):
    r, profiles = plain_and_fast(seed, correlation)
    adjacency = [np.sign(c) * np.abs(c) ** (beta if variant == "striking" else 2) for c in r]
    if len(r) == 2:
        plain = np.abs(adjacency[0] - adjacency[1]) / 2
    else:
        plain = sum(np.abs(a - np.mean(adjacency, axis=0)) / 2 for a in adjacency) / (len(r) - 1)
    plain = plain if variant == "striking" else np.sqrt(plain) ** beta
    np.fill_diagonal(plain, 0)
    np.testing.assert_allclose(change.change_matrix(profiles, beta, variant, 2), plain, rtol=1e-5, atol=1e-7)
    np.testing.assert_allclose(
        change.connectivity(profiles, [beta], variant, 2)[0], plain.sum(axis=1), rtol=1e-4
    )


@given(SEEDS, st.integers(1, 4))
def test_overlap(seed, threads):
    d = change.change_matrix(plain_and_fast(seed)[1], 3, "standard", 1)
    plain = np.zeros(d.shape)
    for i, j in combinations(range(len(d)), 2):
        plain[i, j] = plain[j, i] = (d[i] @ d[j] + d[i, j]) / (min(d[i].sum(), d[j].sum()) + 1 - d[i, j])
    similarity.overwrite_with_overlap(d, threads)
    np.testing.assert_allclose(d, plain, atol=1e-6)
    np.testing.assert_array_equal(d, d.T)


@given(SEEDS, CORRELATIONS, st.sampled_from([(3, 5, 4), (3, 40, 30)]))
def test_the_papers_statistics(seed, correlation, sizes):
    """The small modules go gene by gene, and the large ones through the samples."""
    sizes = np.array(sizes)
    r, profiles = plain_and_fast(seed, correlation, genes=sizes.sum())
    fast = statistics(profiles, sizes, sizes)
    modules = np.split(np.arange(sizes.sum()), np.cumsum(sizes)[:-1])
    for a, b in product(range(3), repeat=2):
        i, j = np.array(list(combinations(modules[a], 2) if a == b else product(modules[a], modules[b]))).T
        plain = np.array(
            [
                (np.sqrt(np.mean((x - y) ** 2)), np.mean(x - y) / sem(x - y), np.mean(np.abs(x) - np.abs(y)))
                for x, y in combinations([c[i, j] for c in r], 2)
            ]
        )
        np.testing.assert_allclose(fast[:, 1:, a, b], plain.T, atol=1e-7)
        overall = [np.sqrt(np.mean(plain[:, 0] ** 2)), *np.abs(plain[:, 1:]).max(axis=0)]
        np.testing.assert_allclose(np.abs(fast[:, 0, a, b]), overall, atol=1e-7)


@given(SEEDS)
def test_mean_correlations_of_oriented_modules(seed):
    r, profiles = plain_and_fast(seed)
    labels, sign = np.arange(24) % 3, np.random.default_rng(seed).choice([-1, 1], 24)
    fast = blocks_of(labels, sign, profiles).r
    for condition, a, b in product(range(len(r)), (1, 2), (1, 2)):
        pairs = np.outer(labels == a, labels == b) & ~np.eye(24, dtype=bool)
        assert fast[condition, a - 1, b - 1] == pytest.approx(
            (r[condition] * np.outer(sign, sign))[pairs].mean()
        )


@given(SEEDS, st.booleans())
def test_drivers_and_their_pairs(seed, within):
    r, profiles = plain_and_fast(seed)
    genes = np.arange(0, 24, 2)
    partners = genes if within else genes + 1
    share, pairs = changes_against(profiles, genes, partners, 0, 1)
    squares = ((r[0] - r[1]) ** 2)[np.ix_(genes, partners)].sum(axis=1)
    np.testing.assert_allclose(share, squares / squares.sum())
    error = np.sqrt(1 / (profiles.sizes[0] - 3) + 1 / (profiles.sizes[1] - 3))
    every = combinations(genes, 2) if within else product(genes, partners)
    z = {pair: (np.arctanh(r[0][pair]) - np.arctanh(r[1][pair])) / error for pair in every}
    top = sorted(z, key=lambda pair: -abs(z[pair]))[:50]
    assert list(zip(pairs["row_a"], pairs["row_b"], strict=True)) == top
    np.testing.assert_allclose(pairs["z"], [z[pair] for pair in top])


@given(SEEDS, st.sampled_from([5, 60]))
def test_eigengene(seed, genes):
    z = unit_rows(random_study(seed, genes)[0])
    first = np.linalg.svd(z)[2][0]
    np.testing.assert_allclose(eigengene(z), first * np.sign(first @ z.mean(axis=0)), atol=1e-8)


@given(
    SEEDS, st.sampled_from(["average", "complete", "single", "weighted"]), st.booleans(), st.floats(0.05, 1.3)
)
def test_coxpress_groups(seed, method, absolute, height):
    values = np.random.default_rng(seed).normal(size=(150, 7))
    r = np.corrcoef(values)
    tree = linkage(squareform(1 - (np.abs(r) if absolute else r), checks=False), method)
    groups = find_groups(unit_rows(values), {"linkage": method, "absolute": absolute, "cut_height": height})
    assert same_partition(groups, fcluster(tree, height, "distance"))
    assert list(dict.fromkeys(groups)) == list(range(1, groups.max() + 1))


def test_coxpress_groups_with_identical_genes():
    z = unit_rows(np.eye(6)[np.arange(30) % 6])
    groups = find_groups(z, {"linkage": "average", "absolute": False, "cut_height": 0.4})
    assert list(groups) == list(np.arange(30) % 6 + 1)


def plain_mean_and_t(values, absolute):
    r = np.corrcoef(values)[np.triu_indices(len(values), 1)]
    r = np.abs(r) if absolute else r
    return r.mean(), r.mean() / sem(r)


@given(SEEDS, st.booleans())
def test_coxpress_t_of_real_and_random_groups(seed, absolute):
    values = np.random.default_rng(seed).normal(size=(80, 8))
    sizes = np.array([3, 7, 16, 40])
    genes = np.random.default_rng(seed).permutation(80)[: sizes.sum()]
    plain = [plain_mean_and_t(values[group], absolute) for group in np.split(genes, np.cumsum(sizes)[:-1])]
    np.testing.assert_allclose(
        np.transpose(group_statistics(unit_rows(values), genes, sizes, absolute)), plain
    )

    deck = list(range(80))
    for place, other in enumerate(np.random.default_rng(seed).integers(np.arange(40), 80, (1, 40))[0]):
        deck[place], deck[other] = deck[other], deck[place]
    fast = random_t(unit_rows(values), sizes, 1, absolute, np.random.default_rng(seed))[0]
    np.testing.assert_allclose(fast, [plain_mean_and_t(values[deck[:size]], absolute)[1] for size in sizes])


@given(SEEDS)
def test_labels_move_only_within_blocks(seed):
    random = np.random.default_rng(seed)
    labels, blocks = random.integers(3, size=40), random.integers(6, size=40)
    dealt = permuted(labels, blocks, random)
    assert sorted(zip(blocks, dealt, strict=True)) == sorted(zip(blocks, labels, strict=True))
    assert (dealt != labels).any()
    kept = subsampled(labels, 0.75, random)
    assert list(np.bincount(kept[kept != LEFT_OUT])) == [int(0.75 * size) for size in np.bincount(labels)]
    assert np.all((kept == labels) | (kept == LEFT_OUT))


@given(SEEDS, st.sampled_from([19, 40, 99]))
def test_adjusted_p(seed, rediscoveries):
    random = np.random.default_rng(seed)
    null, scores = random.integers(1, 60, rediscoveries).astype(float), np.arange(1.0, 62)
    p = adjusted_p(scores, null)
    np.testing.assert_allclose(p, [(1 + np.sum(null >= score)) / (1 + rediscoveries) for score in scores])
    assert list(p <= 0.05) == list(scores > critical_score(null))


def test_scale_free_fit_of_a_power_law():
    degree = np.repeat(np.arange(1.0, 11), (10_000 / np.arange(1, 11) ** 2).astype(int))
    assert scale_free_fit(degree) == pytest.approx((1, -2), abs=0.01)


@given(SEEDS, st.integers(2, 80), st.sampled_from([1, 1e-6]))
def test_average_linkage(seed, genes, scale):
    packed = np.random.default_rng(seed).random(genes * (genes - 1) // 2, np.float32) * np.float32(scale)
    expected = linkage(1 - packed.astype(float), "average")
    np.testing.assert_allclose(average_linkage(squareform(packed)), expected, rtol=0, atol=1e-6 * scale)


@given(SEEDS, st.integers(1, 3))
def test_average_linkage_of_ties_is_a_tree(seed, levels):
    packed = np.random.default_rng(seed).integers(levels, size=60 * 59 // 2).astype(np.float32) / 3
    tree = average_linkage(squareform(packed))
    assert is_valid_linkage(tree)
    assert is_monotonic(tree)
    assert tree[-1, 3] == 60
