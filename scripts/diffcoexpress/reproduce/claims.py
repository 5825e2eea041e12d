"""A paper's statement, how a run measures it, and when the two agree."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple


class NoFigureError(Exception):
    """The run has no figure for a claim. The message says why."""

    verdict = "not run"


class UnmatchedError(NoFigureError):
    verdict = "unmatched"


class Estimate(NamedTuple):
    """A figure that another seed could put anywhere from `low` to `high`."""

    value: float
    low: float
    high: float


Figure = float | Estimate | str


class Tolerance(NamedTuple):
    """`holds` takes the published figure as it is printed, and the one obtained."""

    text: str
    holds: Callable[..., bool]


@dataclass(frozen=True)
class Claim[Subject]:
    """Without a `tolerance`, the paper states no figure. `needs` names the downloads that it rests on."""

    text: str
    published: str
    measure: Callable[[Subject], Figure]
    tolerance: Tolerance | None
    note: str = ""
    needs: str = "expression"


def _is_as_printed(published: str, obtained: float) -> bool:
    return abs(obtained - float(published)) < 10 ** -len(published.partition(".")[2])


def _is_beyond(published: str, obtained: float) -> bool:
    bound = float(published[1:])
    return obtained < bound if published[0] == "<" else obtained > bound


EXACT = Tolerance("exact", lambda published, obtained: published == shown(obtained))
# The coXpress paper rounds some figures and cuts others short.
PRINTED = Tolerance("less than one unit of the last printed digit", _is_as_printed)
BOUND = Tolerance("the published bound holds", _is_beyond)
SAMPLING = Tolerance(
    "three standard errors of the random draws",
    lambda published, obtained: obtained.low <= float(published) <= obtained.high,
)
TENTH = Tolerance("10%", lambda published, obtained: abs(obtained / float(published) - 1) <= 0.1)
# Annotations have grown and changed since the papers.
TWOFOLD = Tolerance("a factor of 2", lambda published, obtained: 0.5 <= obtained / float(published) <= 2)
SIGNIFICANT = Tolerance("at most 0.05", lambda published, obtained: obtained <= 0.05)


def shown(figure: Figure) -> str:
    value = figure.value if isinstance(figure, Estimate) else figure
    return value if isinstance(value, str) else f"{value:.6g}"
