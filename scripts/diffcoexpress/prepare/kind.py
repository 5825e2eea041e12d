"""Tell counts, TPM, intensities and logged values apart."""

import re
from collections.abc import Sequence

import numpy as np

from diffcoexpress.choices import Choice
from diffcoexpress.errors import InputError, listing
from diffcoexpress.read.expression import Technology

PROBE_ID = re.compile(r".*_[as]t$|ILMN_\d|A_\d\d_P\d")
# No log2 of a measurement is above the first, and no genome-wide linear scale ends below the second.
HIGHEST_LOG = 50
LOWEST_LINEAR_TOP = 100
MOST_CELLS = 300_000


def detect_kind(
    values: np.ndarray, features: Sequence[str], samples: Sequence[str], technology: Technology | None
) -> Choice:
    """The kind of the values with the reason for it, or an error that asks."""
    rows = slice(None, None, -(-values.size // MOST_CELLS))
    cells = values[rows][~np.isnan(values[rows])]
    positive = cells[cells > 0]
    tops = np.fmax.reduce(values, axis=0)
    top, least = tops.max(), np.fmin.reduce(values, axis=None)
    is_array = technology == "array" or np.mean([bool(PROBE_ID.match(name)) for name in features[rows]]) > 0.5
    whole = np.mean(positive == np.round(positive)) if len(positive) else 0
    low, middle, high = np.quantile(positive, [0.1, 0.5, 0.99]) if len(positive) else (0, 0, 0)

    def decided(kind: str, evidence: str) -> Choice:
        return Choice("values", kind, f"The values were taken as {evidence}.")

    def undecided(doubt: str) -> InputError:
        return InputError(
            f"`values: auto` cannot tell what the numbers are: they run from {least:g} to {top:g}, {doubt}. "
            "Set the data set's `values` to `log`, `intensity`, `tpm` or `counts`."
        )

    if top <= HIGHEST_LOG:
        if whole == 1:
            raise undecided("and are whole numbers, but small for counts")
        if least >= 0 and high > 30 * middle:
            raise undecided("which is small for a linear scale, but they are too skewed for logs")
        if least > 0 and 0.8 < middle < 1.25 and high > 2:
            raise undecided("and centre on 1, as ratios do before their log is taken")
        return decided("log", f"logged already, since they run from {least:.3g} to {top:.3g}")
    if whole == 1 and least >= 0 and not is_array:
        return decided("counts", "counts, since they are whole numbers and none is negative")
    if (tops <= HIGHEST_LOG).any() and top > 20 * HIGHEST_LOG:
        small = [sample for sample, highest in zip(samples, tops, strict=True) if highest <= HIGHEST_LOG]
        raise InputError(
            f"The samples are not on one scale: {listing(small)} stay below {HIGHEST_LOG}, as logs do, and "
            f"others reach {top:g}. Put them on one scale, or list some in `exclude_samples`."
        )
    totals = np.nansum(values, axis=0)
    if least >= 0 and np.allclose(totals, 1e6, rtol=0.02) and not is_array:
        return decided("tpm", "TPM or CPM, since each sample sums to a million")
    if top < LOWEST_LINEAR_TOP or (high < HIGHEST_LOG / 2 and high < 5 * middle):
        raise undecided("which is large for logs and small for a linear scale")
    if np.mean(cells < 0) > 0.45:
        raise undecided("and about half are negative, as if they had been centred")
    if least >= 0 and not is_array:
        if least == 0 and whole > 0.25 and np.median(totals) > 1e5:
            return decided("counts", "estimated counts, since many are whole numbers and some are zero")
        if low < 2 or technology == "sequencing":
            return decided("tpm", "FPKM or the like, since they are not logged and many lie near zero")
    return decided("intensity", f"intensities that are not logged, since they reach {top:,.0f}")
