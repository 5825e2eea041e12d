"""Data sets whose truth is known: real backgrounds split at random, with and without planted modules."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache, partial

import numpy as np
import pandas as pd

from diffcoexpress.config import conform, load_schema
from diffcoexpress.prepare.pipeline import prepare
from diffcoexpress.reproduce.simulation import simulate
from measure import shared_data

GENES = 2000
Random = np.random.Generator


@dataclass(frozen=True)
class Case:
    """`truth` numbers the planted modules from 1. `settings` are a comparison's keys."""

    values: np.ndarray
    labels: np.ndarray
    truth: np.ndarray | None = None
    columns: dict = field(default_factory=dict)
    settings: dict = field(default_factory=dict)


def _read(path: str) -> pd.DataFrame:
    return pd.read_csv(shared_data() / path, sep="\t", index_col=0)


def most_variable(values: np.ndarray) -> np.ndarray:
    return values[np.argsort(-values.var(axis=1))[:GENES]]


@cache
def whole_leukaemia() -> np.ndarray:
    """The 95 B-lineage cases, on all 12,625 probes."""
    return _read("all/all.tsv.gz")[_read("all/b_vs_t.samples.tsv").query("condition == 'B'").index].to_numpy()


@cache
def leukaemia() -> np.ndarray:
    return most_variable(whole_leukaemia())


@cache
def golub() -> np.ndarray:
    return most_variable(_read("golub/golub.txt").to_numpy()[:, :27])


@cache
def yeast(with_flagged: bool) -> dict[str, np.ndarray]:
    """Wild type and mutant, as an array each, prepared by default. Any flagged replicates come first."""
    sheet = _read("rnaseq/yeast_snf2_samples.tsv").sort_values(
        "bad_replicate", ascending=False, kind="stable"
    )
    sheet = sheet if with_flagged else sheet.query("bad_replicate == 'no'")
    settings = conform({"expression": "yeast", "max_genes": GENES}, load_schema("dataset.schema.yaml"))
    values = prepare(_read("rnaseq/yeast_snf2_counts.tsv.gz")[sheet.index], settings).matrix.values
    return {name: values[:, sheet["condition"] == name] for name in ("WT", "Snf2")}


def synthetic(random: Random, samples: int) -> np.ndarray:
    """Twenty unchanging modules of 50 genes with heavy-tailed factors, and as many independent genes."""
    factors = random.standard_t(6, (20, samples)) / np.sqrt(1.5)
    loading = np.append(random.uniform(0.4, 0.85, GENES // 2), np.zeros(GENES // 2))[:, None]
    return loading * factors[np.arange(GENES) % 20] + np.sqrt(1 - loading**2) * random.normal(
        size=(GENES, samples)
    )


def split(background: Callable[[], np.ndarray] | None, sizes: tuple[int, ...], random: Random) -> Case:
    labels = np.repeat(np.arange(len(sizes)), sizes)
    if background is None:
        return Case(synthetic(random, len(labels)), labels)
    return Case(background()[:, random.permutation(background().shape[1])[: len(labels)]], labels)


def _effect(case: Case, random: Random) -> np.ndarray:
    """A shift of about one standard deviation for each gene."""
    return random.normal(size=(len(case.values), 1)) * case.values.std(axis=1, keepdims=True)


def means_differ(random: Random, background: Callable[[], np.ndarray] = leukaemia) -> Case:
    case = split(background, (20, 20), random)
    return replace(case, values=case.values + 2 * _effect(case, random) * case.labels)


def variances_differ(random: Random) -> Case:
    case = split(leukaemia, (20, 20), random)
    mean = case.values.mean(axis=1, keepdims=True)
    return replace(case, values=mean + (case.values - mean) * random.uniform(1, 3, (GENES, 1)) ** case.labels)


def outlying_sample(random: Random) -> Case:
    case = split(leukaemia, (20, 20), random)
    return replace(case, values=case.values + 4 * _effect(case, random) * (np.arange(40) == 0))


def batch(random: Random, first_in_batch: tuple[int, int], adjust: bool) -> Case:
    case = split(leukaemia, (20, 20), random)
    member = np.tile(np.arange(20), 2) < np.repeat(first_in_batch, 20)
    values = case.values + 1.5 * _effect(case, random) * member
    return Case(values, case.labels, None, {"batch": member}, {"adjust_for": ["batch"] * adjust})


def covariate(random: Random) -> Case:
    case = split(leukaemia, (20, 20), random)
    age = random.normal(case.labels, 1 + case.labels)
    return Case(
        case.values + _effect(case, random) * age / 2,
        case.labels,
        None,
        {"age": age},
        {"adjust_for": ["age"]},
    )


def paired(random: Random) -> Case:
    """Half of the variance belongs to the patient. Two patients lack their second sample."""
    values = split(leukaemia, (60,), random).values
    patient = np.tile(np.arange(20), 2)[:38]
    labels = np.repeat([0, 1], 20)[:38]
    return Case(
        values[:, :38] + values[:, 40 + patient], labels, None, {"patient": patient}, {"pair_by": "patient"}
    )


def filtered(random: Random) -> Case:
    case = means_differ(random, whole_leukaemia)
    return replace(case, values=most_variable(case.values))


def silenced(random: Random) -> Case:
    """A tenth of the genes are independent noise, and mostly below a floor in one condition."""
    case = split(leukaemia, (20, 20), random)
    case.values[:200] = np.maximum(random.normal(size=(200, 40)) + 4 * case.labels, 1.5)
    return case


def yeast_replicates(random: Random, with_flagged: bool) -> Case:
    """One genotype, split in two. The flagged replicates all go to one side, which is the worst case."""
    genotype, flagged = [("WT", 6), ("Snf2", 4)][random.integers(2)]
    values, fixed = yeast(with_flagged)[genotype], flagged * with_flagged
    order = np.append(np.arange(fixed), fixed + random.permutation(values.shape[1] - fixed))
    return Case(values[:, order], (np.arange(len(order)) >= len(order) // 2).astype(int))


def planted(
    random: Random,
    samples: int,
    kinds: tuple[str, ...] = ("gained", "lost", "leader", "follower"),
    sizes: tuple[int, int] = (40, 120),
    share: tuple[float, float] = (0.6, 0.7),
    against: float = 0.15,
    link: float = 0.8,
    on_real_genes: bool = False,
    background: Callable[[], np.ndarray] | None = leukaemia,
) -> Case:
    """Replace background genes by modules that share a factor.

    `leader` and `follower` are tight in both conditions, and their factors correlate at `link` in one.
    A `mirror` follows its leader in one condition, and runs against it in the other.
    With `on_real_genes`, the rest of a member's variance is the real gene's, and not fresh noise.
    """
    case = split(background if samples <= 45 else None, (samples, samples), random)
    values, truth = random.permutation(case.values), np.zeros(GENES, dtype=int)
    first = case.labels == random.integers(2)
    factor = np.zeros(2 * samples)
    for number, kind in enumerate(kinds, start=1):
        genes = np.flatnonzero(truth == 0)[: random.integers(*sizes, endpoint=True)]
        tie = {"follower": link * first, "mirror": np.where(first, 1, -1)}.get(kind, 0)
        factor = tie * factor + np.sqrt(1 - tie**2) * random.normal(size=2 * samples)
        explained = random.uniform(*share) * {"gained": first, "lost": ~first}.get(kind, 1)
        sign = np.where(random.random((len(genes), 1)) < against, -1, 1)
        rest = values[genes] if on_real_genes else random.normal(size=(len(genes), 2 * samples))
        rest = (rest - rest.mean(axis=1, keepdims=True)) / rest.std(axis=1, keepdims=True)
        values[genes], truth[genes] = (
            sign * np.sqrt(explained) * factor + np.sqrt(1 - explained) * rest,
            number,
        )
    return Case(values, case.labels, truth)


Scenario = Callable[[Random], Case]

NULLS: dict[str, Scenario] = {
    "Leukaemia, 20 + 20": partial(split, leukaemia, (20, 20)),
    "Leukaemia, 45 + 45": partial(split, leukaemia, (45, 45)),
    "Leukaemia, 12 + 48": partial(split, leukaemia, (12, 48)),
    "Three conditions of 20": partial(split, leukaemia, (20, 20, 20)),
    "Golub ALL, 13 + 14": partial(split, golub, (13, 14)),
    "Synthetic, 10 + 10": partial(split, None, (10, 10)),
    "Yeast, flagged replicates removed": partial(yeast_replicates, with_flagged=False),
    "Yeast, flagged replicates on one side": partial(yeast_replicates, with_flagged=True),
    "Means differ": means_differ,
    "Variances differ": variances_differ,
    "Means differ, then `max_genes`": filtered,
    "Genes silenced in one condition": silenced,
    "An outlying sample": outlying_sample,
    "Balanced batch, not adjusted": partial(batch, first_in_batch=(10, 10), adjust=False),
    "Unbalanced batch, `adjust_for`": partial(batch, first_in_batch=(10, 3), adjust=True),
    "Numeric covariate, `adjust_for`": covariate,
    "Pairs, two incomplete, `pair_by`": paired,
}

FOUR_MODULES = {f"Four modules, {n} + {n}": partial(planted, samples=n) for n in (10, 20, 45, 100)}
MODULES: dict[str, Scenario] = FOUR_MODULES | {
    "Four modules on real genes, 20 + 20": partial(planted, samples=20, on_real_genes=True),
    "Four modules on real genes, 45 + 45": partial(planted, samples=45, on_real_genes=True),
    "Four modules among synthetic genes, 20 + 20": partial(planted, samples=20, background=None),
    "25 genes gained, 30 + 30": partial(planted, samples=30, kinds=("gained",), sizes=(25, 25)),
    "300 genes lost, 30 + 30": partial(planted, samples=30, kinds=("lost",), sizes=(300, 300)),
    "Two halves reversed, 30 + 30": partial(planted, samples=30, kinds=("leader", "mirror")),
    "The DiffCoEx paper's simulation": lambda random: Case(*simulate(int(random.integers(2**31)))),
}
GROUPS: dict[str, Scenario] = {
    "30 genes share 70% in either condition, 30 + 30": partial(
        planted, samples=30, kinds=("gained",), sizes=(30, 30), share=(0.7, 0.7), against=0
    )
}
