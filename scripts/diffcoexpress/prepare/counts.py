"""Read counts: which features have enough of them, and their log scale at a common depth."""

import numpy as np

from diffcoexpress.prepare.normalise import mean_ranks

LOG_RATIO_TRIM = 0.3
ABUNDANCE_TRIM = 0.05


def would_reach(counts: np.ndarray, reads: int) -> np.ndarray:
    """Which counts would reach that many reads in the shallowest library.

    Judged at the median depth, features that the shallow libraries cannot measure would follow depth.
    """
    depths = np.nansum(counts, axis=0)
    return counts >= reads * depths / depths.min()


def tmm_factors(counts: np.ndarray) -> np.ndarray:
    """Each library's correction for composition, by the trimmed mean of M values as edgeR computes it."""
    expressed = (counts > 0).any(axis=1)
    depths = np.nansum(counts, axis=0)
    upper = np.array([np.nanquantile(column[expressed], 0.75) for column in counts.T]) / depths
    if np.median(upper) > 0:
        reference = int(np.abs(upper - upper.mean()).argmin())
    else:
        reference = int(np.argmax([np.nansum(np.sqrt(column)) for column in counts.T]))
    logs = np.array(
        [
            _log_factor(column, depth, counts[:, reference], depths[reference])
            for column, depth in zip(counts.T, depths, strict=True)
        ]
    )
    return 2 ** (logs - logs.mean())


def log_cpm(counts: np.ndarray, depths: np.ndarray) -> float:
    """Turn counts into voom's log2 counts per million, in place, and return the floor that they need.

    Half a read cancels the bias of the log of a Poisson count at any depth. But it makes a zero depend
    on depth alone, so zeros and all below them belong at one floor: a zero of the shallowest library.
    """
    counts += 0.5
    counts *= 1e6 / (depths + 1)
    np.log2(counts, out=counts)
    return float(np.log2(0.5 * (1e6 / (depths.min() + 1))))


def _log_factor(counts: np.ndarray, depth: float, reference: np.ndarray, reference_depth: float) -> float:
    both = (counts > 0) & (reference > 0)
    counts, reference = counts[both], reference[both]
    share, reference_share = counts / depth, reference / reference_depth
    log_ratio = np.log2(share / reference_share)
    if not both.any() or np.abs(log_ratio).max() < 1e-6:
        return 0.0
    abundance = (np.log2(share) + np.log2(reference_share)) / 2
    kept = _is_central(log_ratio, LOG_RATIO_TRIM) & _is_central(abundance, ABUNDANCE_TRIM)
    variance = (1 - share) / counts + (1 - reference_share) / reference
    return float(np.average(log_ratio[kept], weights=1 / variance[kept])) if kept.any() else 0.0


def _is_central(values: np.ndarray, trim: float) -> np.ndarray:
    rank, cut = mean_ranks(values), np.floor(len(values) * trim)
    return (rank >= cut) & (rank <= len(values) - 1 - cut)
