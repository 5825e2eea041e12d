"""Put each kind of value on a log scale that its samples share."""

from dataclasses import dataclass, field

import numpy as np

from diffcoexpress.choices import Choice
from diffcoexpress.config import Settings
from diffcoexpress.errors import InputError, listing
from diffcoexpress.prepare.counts import log_cpm, tmm_factors, would_reach
from diffcoexpress.prepare.noise import damp_noise, noise_level
from diffcoexpress.prepare.normalise import quantile_normalise, quantiles_of, standardise

EXPRESSED_SHARE = 0.2
DETECTED_SHARE = 0.8
LEAST_READS = 10
LEAST_TPM = 1
FAILED_LIBRARY = 1 / 50
NORMALISED = {
    "quantile": "Each sample was given the mean distribution of all (quantile normalisation).",
    "standardise": "Each sample was standardised to mean 0 and standard deviation 1.",
    "tmm": "Counts were scaled by library size and composition (TMM).",
    "library size": "Counts were scaled by library size alone.",
    "none": "The samples were not normalised.",
}


@dataclass
class Scaled:
    """`before` and `after` hold each sample's five quartiles around normalisation."""

    before: np.ndarray
    after: np.ndarray
    filled: int
    is_weak: np.ndarray
    choices: list[Choice] = field(default_factory=list)


def weak_counts(counts: np.ndarray, samples: list[str]) -> tuple[np.ndarray, Choice]:
    """The features to drop before scaling."""
    depths = np.nansum(counts, axis=0)
    if failed := [
        name
        for name, depth in zip(samples, depths, strict=True)
        if depth <= FAILED_LIBRARY * np.median(depths)
    ]:
        raise InputError(
            f"The libraries of {listing(failed)} have at most {FAILED_LIBRARY:.0%} of the median of "
            f"{np.median(depths):,.0f} reads, and their noise would pass for coexpression. "
            "List them in `exclude_samples`, or keep them with `filter: none`."
        )
    shallowest = f"the shallowest library ({samples[depths.argmin()]}, {depths.min():,.0f} reads)"
    is_weak = _is_rare(would_reach(counts, LEAST_READS)) | _is_often_silent(would_reach(counts, 1))
    return is_weak, _filter(f"{LEAST_READS} reads, at the depth of {shallowest},", "one such read")


def scale(values: np.ndarray, kind: str, settings: Settings) -> Scaled:
    """Transform, normalise and fill `values`, in place."""
    is_filtered = settings["filter"] == "auto"
    is_weak = np.zeros(len(values), dtype=bool)
    choices = []
    if kind == "tpm" and is_filtered:
        is_weak = _is_rare(values >= LEAST_TPM) | _is_often_silent(values != 0)
        choices.append(_filter(f"a value of {LEAST_TPM}", "one above 0"))
    least = np.fmin.reduce(values, axis=None)
    at_floor = values <= (least if kind == "log" or least > 0 else 0)
    method = settings["normalise"]
    floor = None
    if kind == "counts":
        before = _quartiles(np.log2(values + 0.5))
        depths = np.nansum(values, axis=0) * (tmm_factors(values) if method == "auto" else 1)
        floor = log_cpm(values, depths)
        at_floor &= least == 0
        method = {"auto": "tmm", "none": "library size"}.get(method, method)
        choices.append(Choice("transform", "log2 CPM", "Counts became log2 counts per million, as in voom."))
    else:
        choices += _take_logs(values, kind)
        before = _quartiles(values)
        method = "quantile" if method == "auto" else method
    if method == "quantile":
        quantile_normalise(values)
    # Ranks move each sample's zeros to a level of its own, and silent features would then correlate.
    if floor is not None or (
        method == "quantile" and (settings["normalise"] == "auto" or (kind != "log" and is_filtered))
    ):
        floor = np.fmin.reduce(values, axis=None) if floor is None else floor
        values[at_floor] = floor
        np.maximum(values, floor, out=values)
    if method == "standardise":
        standardise(values)
    choices.append(Choice("normalise", method, NORMALISED[method]))
    after = _quartiles(values)
    filled = _fill_gaps(values)
    if (
        kind == "intensity"
        and is_filtered
        and method != "standardise"
        and (level := noise_level(values)) is not None
    ):
        is_weak = _is_rare(values > level)
        damp_noise(values, level, out=values)
        reason = f"Below {2**level:.4g} noise outweighs signal, so twice that was added to each intensity."
        choices += [
            Choice("noise level", f"{2**level:.4g}", reason),
            _filter("a value above the noise level"),
        ]
    return Scaled(before, after, filled, is_weak, choices)


def _take_logs(values: np.ndarray, kind: str) -> list[Choice]:
    if kind == "log":
        return []
    if kind == "tpm":
        values += 1
        np.log2(values, out=values)
        return [Choice("transform", "log2(x + 1)", "The values became log2(x + 1).")]
    choices = [Choice("transform", "log2", "The intensities became their log2.")]
    if raised := np.count_nonzero(values <= 0):
        least = np.min(values, where=values > 0, initial=np.inf)
        np.maximum(values, least, out=values)
        reason = f"{raised:,} values were zero or negative, and were raised to the least positive, {least:g}."
        choices.append(Choice("raised values", str(raised), reason))
    np.log2(values, out=values)
    return choices


def _is_rare(is_expressed: np.ndarray) -> np.ndarray:
    return is_expressed.mean(axis=1) < EXPRESSED_SHARE


def _is_often_silent(is_detected: np.ndarray) -> np.ndarray:
    """Depth decides which samples show a stray read of a silent feature, alike for all of them."""
    return is_detected.mean(axis=1) < DETECTED_SHARE


def _filter(level: str, detected: str = "") -> Choice:
    reason = f"A feature was kept if it has {level} in at least {EXPRESSED_SHARE:.0%} of the samples"
    return Choice(
        "filter", "auto", reason + (f", and {detected} in {DETECTED_SHARE:.0%}." if detected else ".")
    )


def _quartiles(values: np.ndarray) -> np.ndarray:
    return np.array([quantiles_of(column, 5) for column in values.T])


def _fill_gaps(values: np.ndarray) -> int:
    gaps = np.isnan(values)
    rows = np.flatnonzero(gaps.any(axis=1))
    if len(rows):
        values[rows] = np.where(gaps[rows], np.nanmedian(values[rows], axis=1, keepdims=True), values[rows])
    return int(gaps.sum())
