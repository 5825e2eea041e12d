"""The data of DiffCoEx's simulation study (Tesson et al. 2010, additional file 4)."""

import numpy as np

SAMPLES = 100
BLOCK = 100
SUBGROUP = 25
NOISE_GENES = 800
CONSERVED_BLOCKS = 4
LOADING = 0.82
# What the paper calls the modules that `truth` numbers from 1.
PAPER_NUMBERS = (5, 6, 7, 8)

# The variances of a block's own factor, its subgroups' factors and its noise, in each condition.
CONSERVED = ((0.4, 0.4, 0.1), (0.5, 0.5, 0.1))
LOSING = ((0.5, 0.3, 0.2), (0.0, 0.3, 0.7))
JOINING = ((0.67, 0.3, 0.03), (0.0, 0.3, 0.7))


def simulate(seed: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The values, genes by samples; each sample's condition, 0 or 1; and each gene's planted module.

    Module 0 is unchanged. Module 1 cuts across the conserved blocks, and shares a weak factor in the first
    condition. Module 2 loses its coexpression. Modules 3 and 4 each have a factor of their own in the
    first condition, and share one in the second.
    """
    random = np.random.default_rng(seed)
    designs = [CONSERVED] * CONSERVED_BLOCKS + [LOSING, JOINING, JOINING]
    blocks = [_block(variances, random) for variances in designs]
    values = np.vstack([*blocks, random.standard_normal((NOISE_GENES, 2 * SAMPLES))])
    labels = np.repeat([0, 1], SAMPLES)

    conserved = np.tile(np.arange(BLOCK) < SUBGROUP, CONSERVED_BLOCKS)
    truth = np.concatenate([conserved, np.repeat([2, 3, 4], BLOCK), np.zeros(NOISE_GENES, dtype=int)])
    for genes, shared_in in ((truth == 1, 0), (truth >= 3, 1)):
        added = random.standard_normal((genes.sum(), 2 * SAMPLES))
        added[:, labels == shared_in] = random.standard_normal(SAMPLES)
        values[genes] += LOADING * added
    return values, labels, truth


def _block(variances: tuple[tuple[float, ...], ...], random: np.random.Generator) -> np.ndarray:
    """Each gene belongs to two subgroups, which are the same in both conditions."""
    own, of_subgroups, of_noise = np.repeat(variances, SAMPLES, axis=0).T
    values = np.sqrt(own) * random.standard_normal(2 * SAMPLES)
    values = values + np.sqrt(of_noise) * random.standard_normal((BLOCK, 2 * SAMPLES))
    for _ in range(2):
        factors = random.standard_normal((BLOCK // SUBGROUP, 2 * SAMPLES))
        values += np.sqrt(of_subgroups / 2) * factors[random.permutation(BLOCK) // SUBGROUP]
    return values
