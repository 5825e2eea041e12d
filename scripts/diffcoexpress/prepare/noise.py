"""Find the level below which an array's logged values are mostly noise."""

import numpy as np

BINS = 20
LEAST_PER_BIN = 25
NOISY_SPREAD = 1.5


def noise_level(logged: np.ndarray) -> float | None:
    """The highest level, up to the median, at which features vary half as much again as the bright ones.

    Subtracting background leaves values near zero whose logs swing widely (MAS5, BeadStudio).
    Where it does not (RMA), dim features vary least and there is no such level.
    """
    bins = min(BINS, len(logged) // LEAST_PER_BIN)
    if bins < 4:
        return None
    level, spread = np.median(logged, axis=1), logged.std(axis=1)
    order = np.argsort(level, kind="stable")
    bright_spread = np.median(spread[order[-len(order) // 3 :]])
    # In centred data and in ratios, a low level does not mean a weak signal.
    if np.subtract(*np.quantile(level, [0.75, 0.25])) < np.median(spread):
        return None
    dim = np.array_split(order, bins)[: bins // 2]
    noisy = [rows for rows in dim if np.median(spread[rows]) > NOISY_SPREAD * bright_spread]
    return float(level[noisy[-1][-1]]) if noisy else None


def damp_noise(logged: np.ndarray, level: float, out: np.ndarray | None = None) -> np.ndarray:
    """Add twice the noise level before the log.

    This is a soft floor: the ties at a hard one would make silent features correlate through single samples.
    """
    return np.logaddexp2(logged, level + 1, out=out)
