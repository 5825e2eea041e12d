"""What can be said, before any work, about whether a comparison could find something."""

from collections import Counter, defaultdict
from math import factorial, prod

from diffcoexpress.design.selection import Selection

ALPHA = 0.05
ARRANGEMENTS_NEEDED = round(1 / ALPHA)
FEW_SAMPLES = 10


def design_warnings(selection: Selection) -> list[str]:
    warnings = []
    if (count := arrangements(selection)) < ARRANGEMENTS_NEEDED:
        warnings.append(
            f"The labels have only {count} distinct permutations, too few ever to reach p = {ALPHA} "
            f"(that takes {ARRANGEMENTS_NEEDED}). More samples or pairs are needed."
        )
    label, size = Counter(selection.labels).most_common()[-1]
    if size < FEW_SAMPLES:
        warnings.append(
            f"{selection.conditions[label]!r} has only {size} samples. With fewer than {FEW_SAMPLES}, "
            "even a large change in correlation is unlikely to be found."
        )
    return warnings


def rediscovery_warnings(settings: dict) -> list[str]:
    return [
        f"{method} has {settings[method]['rediscoveries']} rediscoveries, too few ever to reach "
        f"p = {ALPHA}. Use at least {ARRANGEMENTS_NEEDED - 1}."
        for method in ("diffcoex", "coxpress")
        if settings[method] and 0 < settings[method]["rediscoveries"] < ARRANGEMENTS_NEEDED - 1
    ]


def arrangements(selection: Selection) -> int:
    """The distinct ways to deal the labels. Swapping two conditions as wholes gives nothing new."""
    counts: dict[str, list[int]] = defaultdict(lambda: [0] * len(selection.conditions))
    for block, label in zip(selection.blocks, selection.labels, strict=True):
        counts[block][label] += 1
    ways = prod(factorial(sum(sizes)) // prod(map(factorial, sizes)) for sizes in counts.values())
    interchangeable = Counter(zip(*counts.values(), strict=True))
    return ways // prod(map(factorial, interchangeable.values()))
