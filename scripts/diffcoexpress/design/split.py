"""Make a comparison's study from its data set: remove covariates, find outliers, drop constant genes."""

import numpy as np

from diffcoexpress.choices import Choice
from diffcoexpress.design.feasibility import design_warnings
from diffcoexpress.design.selection import FEWEST_SAMPLES, Selection
from diffcoexpress.design.study import Study
from diffcoexpress.errors import InputError, listing
from diffcoexpress.matrix import Matrix

OUTLYING_DISTANCE = 2
MOST_OUTLYING = 0.25
DISTANCE_GENES = 5000
# Gross outliers widen the spread and hide lesser ones, so the search is repeated without them.
OUTLIER_PASSES = 3


def split(matrix: Matrix, selection: Selection, drop_floored: bool, name: str) -> Study:
    column_of = {sample: column for column, sample in enumerate(matrix.samples.tolist())}
    values = matrix.values.take([column_of[sample] for sample in selection.samples], axis=1)
    labels = np.array(selection.labels)
    conditions = np.eye(len(selection.conditions))[labels]
    covariates = _covariate_columns(selection, conditions, name)

    at_floor = np.zeros(len(values))
    for label in set(selection.labels):
        own = values.compress(labels == label, axis=1)
        at_floor = np.maximum(at_floor, (own == own.min(axis=1, keepdims=True)).mean(axis=1))
    # Genes that leave their floor in the same one or two samples correlate perfectly.
    varies = at_floor <= 0.5 if drop_floored else at_floor < 1
    if varies.sum() < 2:
        raise InputError(f"Comparison {name!r}: fewer than two features vary within every condition.")
    values = values[varies]

    outlying = np.zeros(len(labels), dtype=bool)
    for _ in range(OUTLIER_PASSES):
        distance = _distances(_adjusted(values, conditions, covariates, ~outlying), labels, ~outlying)
        before, outlying = outlying, _outlying(distance, labels)
        if np.array_equal(before, outlying):
            break
    samples = np.array(selection.samples)
    choices = [*selection.choices, *(Choice("warning", "", text) for text in design_warnings(selection))]
    if outlying.any():
        reason = (
            f"These samples lie over {OUTLYING_DISTANCE} times as far from their condition as its typical "
            f"sample, and are left out where `drop_outliers` is on: {listing(samples[outlying], most=20)}."
        )
        choices.append(Choice("outlying samples", str(outlying.sum()), reason))
    if not varies.all():
        what = (
            "at its lowest value in over half of a condition" if drop_floored else "constant in a condition"
        )
        reason = f"A feature that is {what} has no meaningful correlation there, and is left out."
        choices.append(Choice("features without variation", str(np.sum(~varies)), reason))
    return Study(
        values=_adjusted(values, conditions, covariates, ~outlying),
        features=np.asarray(matrix.features[varies], dtype=str),
        rows=np.flatnonzero(varies),
        samples=samples,
        conditions=np.array(selection.conditions),
        labels=labels,
        blocks=np.array(selection.blocks),
        distance=distance,
        outlying=outlying,
        dropped=np.asarray(matrix.features[~varies], dtype=str),
        choices=np.array(choices, dtype=str).reshape(-1, len(Choice._fields)),
    )


def _covariate_columns(selection: Selection, conditions: np.ndarray, name: str) -> np.ndarray:
    columns = {header: np.array(values)[:, None] for header, values in selection.numbers.items()}
    columns |= {
        header: np.array(cells)[:, None] == np.unique(cells) for header, cells in selection.categories.items()
    }
    rank = np.linalg.matrix_rank
    covariates = np.empty((len(conditions), 0))
    for header, own in columns.items():
        own = own[:, np.any(own != own[0], axis=0)].astype(float)
        covariates = np.hstack([covariates, (own - own.mean(axis=0)) / own.std(axis=0)])
        if (
            covariates.size
            and rank(np.hstack([conditions, covariates])) < rank(covariates) + conditions.shape[1]
        ):
            raise InputError(
                f"Comparison {name!r}, adjust_for: {header!r} is confounded with the condition: knowing "
                "the covariates tells the conditions apart, so their effects cannot be separated."
            )
    if covariates.size and rank(covariates) > len(conditions) / 2:
        raise InputError(f"Comparison {name!r}, adjust_for: too few samples for so many covariates.")
    return covariates


def _adjusted(
    values: np.ndarray, conditions: np.ndarray, covariates: np.ndarray, fit_on: np.ndarray
) -> np.ndarray:
    """The covariates are fitted together with the conditions, whose means therefore stay."""
    if not covariates.size:
        return values
    effects = values[:, fit_on] @ np.linalg.pinv(np.hstack([conditions, covariates])[fit_on], rcond=1e-10).T
    return values - effects[:, conditions.shape[1] :] @ covariates.T


def _distances(values: np.ndarray, labels: np.ndarray, reference: np.ndarray) -> np.ndarray:
    """Each sample's mean deviation from its condition's median, in MADs, over the typical sample's."""
    if len(values) > DISTANCE_GENES:
        values = values[np.argsort(values.var(axis=1))[-DISTANCE_GENES:]]
    distance = np.ones(len(labels))
    for label in range(labels.max() + 1):
        own, typical = values.compress(labels == label, axis=1), reference[labels == label]
        deviation = np.abs(own - np.median(own[:, typical], axis=1, keepdims=True))
        mad = np.median(deviation[:, typical], axis=1)
        # Genes that sit at a floor in most samples have no MAD to speak of.
        usable = mad > deviation[:, typical].mean(axis=1) / 10
        if usable.any():
            mean = (deviation[usable] / mad[usable, None]).mean(axis=0)
            distance[labels == label] = mean / (np.median(mean[typical]) or 1)
    return distance


def _outlying(distance: np.ndarray, labels: np.ndarray) -> np.ndarray:
    outlying = np.zeros(len(labels), dtype=bool)
    for label, size in enumerate(np.bincount(labels)):
        own = np.flatnonzero(labels == label)
        farthest = own[np.argsort(-distance[own])[: min(int(MOST_OUTLYING * size), size - FEWEST_SAMPLES)]]
        outlying[farthest] = distance[farthest] > OUTLYING_DISTANCE
    return outlying
