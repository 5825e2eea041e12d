"""The steps of preparation, in their order. None of them sees a sample's condition."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from diffcoexpress.choices import Choice
from diffcoexpress.config import Settings
from diffcoexpress.errors import InputError, listing, suggestion
from diffcoexpress.matrix import Matrix
from diffcoexpress.prepare.features import Features, dates_among, screen
from diffcoexpress.prepare.kind import HIGHEST_LOG, detect_kind
from diffcoexpress.prepare.noise import damp_noise, noise_level
from diffcoexpress.prepare.scale import Scaled, scale, weak_counts
from diffcoexpress.read.expression import Expression
from diffcoexpress.read.limit import MOST_FEATURES, too_many_features
from diffcoexpress.read.sheet import Sheet, rows_for

QUARTILES = ["min", "q25", "median", "q75", "max"]
MOST_MISSING_IN_SAMPLE = 0.5


@dataclass(frozen=True)
class Prepared:
    """`dropped` has the columns `feature` and `reason`. `warnings` are those `choices` that need a look."""

    matrix: Matrix
    sheet: Sheet
    dropped: pd.DataFrame
    distributions: pd.DataFrame
    choices: list[Choice]
    warnings: list[Choice]


def prepare(frame: pd.DataFrame, settings: Settings) -> Prepared:
    """Prepare a table of features by samples, with a data set's resolved settings."""
    if frame.columns.has_duplicates:
        raise InputError(f"Samples share a name: {listing(frame.columns[frame.columns.duplicated()])}.")
    try:
        values = frame.to_numpy(dtype=float, na_value=np.nan)
    except (TypeError, ValueError) as error:
        worded = listing(frame.select_dtypes(exclude="number"))
        raise InputError(f"The columns {worded} must hold numbers: {error}.") from None
    sheet = {"sample": [str(name) for name in frame.columns]}
    return prepare_expression(Expression(values, [str(name) for name in frame.index], sheet), settings)


def prepare_expression(expression: Expression, settings: Settings) -> Prepared:
    """Prepare what a reader gave."""
    expression = _without_excluded(expression, [str(name) for name in settings["exclude_samples"]])
    samples, choices = expression.sheet["sample"], list(expression.choices)
    features = Features(expression.features)
    warnings = expression.warnings + dates_among(features)
    _check_samples(expression.values, samples)
    is_as_it_is = (settings["values"], settings["normalise"], settings["max_genes"]) == ("log", "none", "all")
    controls = settings["control_probes"]
    screen(features, expression.values, controls == "drop" or (controls == "auto" and not is_as_it_is))
    if settings["filter"] == "positive":
        features.drop("not positive", ~(expression.values.min(axis=1) > 0)[features.kept])
    values = _kept_values(expression.values, features)

    if settings["values"] == "auto":
        choices.append(
            detect_kind(values, list(features.names[features.kept]), samples, expression.technology)
        )
    else:
        choices.append(Choice("values", settings["values"], "The config says what the values are."))
    kind = choices[-1].value
    # Normalising makes a constant feature follow its samples' scale, so it is noted now.
    # Published recipes keep the features that a floor or a ceiling makes constant.
    was_constant = _is_constant(values)
    choices += _clip(values, settings)
    if settings["filter"] == "auto":
        was_constant |= _is_constant(values)
    warnings += _check_kind(values, kind, samples)
    if kind == "counts" and settings["filter"] == "auto":
        is_weak, choice = weak_counts(values, samples)
        choices.append(choice)
        features.drop("low expression", is_weak)
        _check_enough(features)
        values, was_constant = np.compress(~is_weak, values.T, axis=1).T, was_constant[~is_weak]

    scaled_rows = features.kept
    scaled = scale(values, kind, settings)
    choices += scaled.choices
    features.drop("low expression", scaled.is_weak)
    features.drop("constant", (was_constant | _is_constant(values))[~scaled.is_weak])
    _check_enough(features)
    if settings["max_genes"] != "all" and len(features.kept) > settings["max_genes"]:
        # Values that the user declared as logged are ranked as they are.
        may_be_noisy = kind == "log" and settings["values"] == settings["filter"] == "auto"
        variance, ranking = _variance(values, may_be_noisy)
        choices += ranking
        order = np.argsort(-variance[np.searchsorted(scaled_rows, features.kept)], kind="stable")
        features.drop("max_genes", np.argsort(order) >= settings["max_genes"])
    if len(features.kept) > MOST_FEATURES:
        raise too_many_features(f"The data set has {len(features.kept):,} features")
    if scaled.filled:
        reason = f"{scaled.filled:,} missing values were filled with their feature's median."
        choices.append(Choice("filled values", str(scaled.filled), reason))

    matrix = Matrix(
        np.ascontiguousarray(values[np.searchsorted(scaled_rows, features.kept)]),
        features.names[features.kept].astype(str),
        np.array(samples),
    )
    choices += [*features.counts(), *warnings]
    return Prepared(
        matrix, expression.sheet, _dropped(features), _distributions(samples, scaled), choices, warnings
    )


def _without_excluded(expression: Expression, excluded: list[str]) -> Expression:
    samples = expression.sheet["sample"]
    for name in excluded:
        if name not in samples and name not in expression.left_out:
            raise InputError(
                f"Config, exclude_samples: there is no sample {name!r}. {suggestion(name, samples)}"
            )
    choices = list(expression.choices)
    if unlisted := [name for name in expression.left_out if name not in excluded]:
        reason = f"{len(unlisted)} samples without a sheet row or values were left out: {listing(unlisted)}."
        choices.append(Choice("samples left out", str(len(unlisted)), reason))
    if excluded:
        reason = f"The config excludes {listing(excluded)}."
        choices.append(Choice("exclude_samples", str(len(set(excluded))), reason))
    stays = ~np.isin(samples, excluded)
    if stays.sum() < 2:
        raise InputError(f"A data set needs at least two samples, and this has {stays.sum()}.")
    if stays.all():
        return replace(expression, choices=choices)
    sheet = rows_for(expression.sheet, [name for name in samples if name not in excluded])
    return replace(expression, values=expression.values[:, stays], sheet=sheet, choices=choices)


def _check_samples(values: np.ndarray, samples: list[str]) -> None:
    """A sample that is mostly gaps would be filled into an average one."""
    present = np.isfinite(values).sum(axis=0)
    is_sparse = present <= (1 - MOST_MISSING_IN_SAMPLE) * np.median(present)
    if is_sparse.any():
        raise InputError(
            f"Most values are missing in {listing(np.array(samples)[is_sparse])}. "
            "Mend the table, or list such samples in `exclude_samples`."
        )


def _check_enough(features: Features) -> None:
    if len(features.kept) < 2:
        causes = " ".join(choice.reason for choice in features.counts())
        advice = " Check `values`, or set `filter: none`." if "low expression" in features.dropped else ""
        raise InputError(f"Only {len(features.kept)} features are left to analyse. {causes}{advice}")


def _kept_values(values: np.ndarray, features: Features) -> np.ndarray:
    """A copy to work on, with each sample contiguous, and with infinities as gaps."""
    _check_enough(features)
    kept = np.empty((len(features.kept), values.shape[1]), order="F")
    for start in range(0, len(kept), 256):
        kept[start : start + 256] = values[features.kept[start : start + 256]]
    kept[np.isinf(kept)] = np.nan
    return kept


def _clip(values: np.ndarray, settings: Settings) -> list[Choice]:
    choices = []
    for key, bound, beyond in (("floor", np.maximum, np.less), ("ceiling", np.minimum, np.greater)):
        if (limit := settings[key]) is not None:
            count = np.count_nonzero(beyond(values, limit))
            bound(values, limit, out=values)
            choices.append(Choice(key, f"{limit:g}", f"{count:,} values were set to the {key} of {limit:g}."))
    return choices


def _check_kind(values: np.ndarray, kind: str, samples: list[str]) -> list[Choice]:
    """Refuse what a kind cannot be, and warn of what it hardly is."""
    tops, least = np.fmax.reduce(values, axis=0), np.fmin.reduce(values, axis=None)
    if kind in ("counts", "tpm") and least < 0:
        raise InputError(
            f"`values: {kind}` does not fit negative values, such as {least:g}. Are they logged?"
        )
    if (is_empty := np.isnan(tops) | ((tops <= 0) & (kind != "log"))).any():
        raise InputError(
            f"There is no usable value in {listing(np.array(samples)[is_empty])}. "
            "Check `values`, or list such samples in `exclude_samples`."
        )
    if (kind == "log") == (tops.max() <= HIGHEST_LOG):
        return []
    reason = f"The config says `values: {kind}`, but the largest value is {tops.max():g}. Is that right?"
    return [Choice("doubtful values", kind, reason)]


def _is_constant(values: np.ndarray) -> np.ndarray:
    return np.fmax.reduce(values, axis=1) == np.fmin.reduce(values, axis=1)


def _variance(values: np.ndarray, may_be_noisy: bool) -> tuple[np.ndarray, list[Choice]]:
    level = noise_level(values) if may_be_noisy else None
    if level is None:
        return values.var(axis=1), []
    reason = f"Below {level:.3g} noise outweighs signal, so `max_genes` discounted the variance there."
    return damp_noise(values, level).var(axis=1), [Choice("noise level", f"{level:.4g}", reason)]


def _dropped(features: Features) -> pd.DataFrame:
    reasons = np.full(len(features.names), "", dtype=object)
    for reason, rows in features.dropped.items():
        reasons[rows] = reason
    return pd.DataFrame({"feature": features.names, "reason": reasons})[reasons != ""].reset_index(drop=True)


def _distributions(samples: list[str], scaled: Scaled) -> pd.DataFrame:
    table = pd.DataFrame(np.vstack([scaled.before, scaled.after]), columns=QUARTILES)
    table.insert(0, "stage", np.repeat(["before", "after"], len(samples)))
    table.insert(0, "sample", samples * 2)
    return table
