"""The data of DiffCoEx's simulation study (Tesson et al. 2010, additional file 4)."""

import numpy as np

SAMPLES = 100
BLOCK = 100
SUBGROUP = 25
NOISE_GENES = 800
CONSERVED_BLOCKS = 4
# Added to a gene of variance 1, this explains 40%.
LOADING = 0.82

# The variances of a block's own factor, its subgroups' factors and its noise, in each condition.
CONSERVED = ((0.4, 0.4, 0.1), (0.5, 0.5, 0.1))
LOSING = ((0.5, 0.3, 0.2), (0.0, 0.3, 0.7))
JOINING = ((0.67, 0.3, 0.03), (0.0, 0.3, 0.7))


def simulate(seed: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The values, genes by samples; each sample's condition, 0 or 1; and each gene's planted module.

    Module 0 is unchanged, and 1 to 4 are the paper's 5 to 8. Module 1 cuts across the conserved blocks,
    and shares a weak factor in the first condition. Module 2 loses its coexpression. Modules 3 and 4
    each have a factor of their own in the first condition, and share one in the second.
    """
    random = np.random.default_rng(seed)
    designs = [CONSERVED] * CONSERVED_BLOCKS + [LOSING, JOINING, JOINING]
    blocks = [_block(variances, random) for variances in designs]
    values = np.vstack([*blocks, _factors(NOISE_GENES, random)])
    labels = np.repeat([0, 1], SAMPLES)

    conserved = np.tile(np.arange(BLOCK) < SUBGROUP, CONSERVED_BLOCKS)
    truth = np.concatenate([conserved, np.repeat([2, 3, 4], BLOCK), np.zeros(NOISE_GENES, dtype=int)])
    for genes, shared_in in ((truth == 1, 0), (truth >= 3, 1)):
        added = _factors(int(genes.sum()), random)
        added[:, labels == shared_in] = added[0, labels == shared_in]
        values[genes] += LOADING * added
    return values, labels, truth


def _block(variances: tuple[tuple[float, ...], ...], random: np.random.Generator) -> np.ndarray:
    """Each gene belongs to two subgroups, which are the same in both conditions."""
    own, of_subgroups, of_noise = np.repeat(variances, SAMPLES, axis=0).T
    subgroups = sum(
        _factors(BLOCK // SUBGROUP, random)[random.permutation(BLOCK) // SUBGROUP] for _ in range(2)
    )
    return _standardised(
        np.sqrt(own) * _factors(1, random)
        + np.sqrt(of_subgroups / 2) * subgroups
        + np.sqrt(of_noise) * _factors(BLOCK, random)
    )


def _factors(count: int, random: np.random.Generator) -> np.ndarray:
    return _standardised(random.standard_normal((count, 2 * SAMPLES)))


def _standardised(values: np.ndarray) -> np.ndarray:
    """Mean 0 and variance 1 within each condition, as in the authors' script."""
    halves = values.reshape(len(values), 2, SAMPLES)
    centred = halves - halves.mean(axis=2, keepdims=True)
    return (centred / centred.std(axis=2, ddof=1, keepdims=True)).reshape(values.shape)
