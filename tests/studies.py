"""Small studies for the tests of both methods."""

import numpy as np
import pandas as pd

from diffcoexpress.notebook import compare

AS_IT_IS = {"values": "log", "normalise": "none", "max_genes": "all"}
QUICK_DIFFCOEX = {"permutations": 0, "rediscoveries": 0, "resamples": 0}
QUICK_COXPRESS = {"random_groups": 50, "bootstraps": 0, "rediscoveries": 0}


def run_diffcoex(frame, labels, comparison=None, **settings):
    settings = QUICK_DIFFCOEX | settings
    return compare(frame, labels, dataset=AS_IT_IS, diffcoex=settings, coxpress=False, **(comparison or {}))


def run_coxpress(frame, labels, **settings):
    return compare(frame, labels, dataset=AS_IT_IS, diffcoex=False, coxpress=QUICK_COXPRESS | settings)


def frame_of(values):
    genes, samples = values.shape
    return pd.DataFrame(values, [f"g{row}" for row in range(genes)], [f"s{row}" for row in range(samples)])


def planted(seed=0, samples=30, conditions="ab", noise_genes=150):
    """Blocks of 30 genes: gained in the first condition (a fifth of it anti-correlated), lost in it,
    two that are one there and apart elsewhere, and one that never changes. Then noise."""
    random = np.random.default_rng(seed)
    labels = np.repeat(list(conditions), samples)
    first = labels == conditions[0]
    factors = random.normal(size=(5, len(labels)))
    factors[3, first] = factors[2, first]
    share = 0.7 * np.array([first, ~first, *np.ones((3, len(labels)))])
    values = random.normal(size=(150 + noise_genes, len(labels)))
    values[:150] = values[:150] * np.sqrt(1 - share).repeat(30, 0) + (np.sqrt(share) * factors).repeat(30, 0)
    values[:6] *= -1
    return frame_of(values + 8), labels


def same_partition(first, second):
    """Equal but for the numbering, with the same genes in no module."""
    first, second = np.asarray(first), np.asarray(second)
    pairs = set(zip(first, second, strict=True))
    return len(pairs) == len(set(first)) == len(set(second)) and np.array_equal(first == 0, second == 0)
