"""The memory and time that each step of a comparison takes, from the size of its data.

`benchmarks/scaling.py` checks these models against measured peaks.
"""

from typing import NamedTuple

from diffcoexpress.diffcoex.settings import clustered_count

PYTHON_MB = 400
# One core's pace in float32 products.
FLOPS = 7e10


class Shape(NamedTuple):
    genes: int
    samples: int


class Cost(NamedTuple):
    memory_mb: float
    core_seconds: float

    def times(self, repeats: float) -> Cost:
        return Cost(self.memory_mb, self.core_seconds * repeats)


def linear(shape: Shape) -> Cost:
    """Steps that hold a few copies of the data."""
    cells = shape.genes * shape.samples
    return Cost(PYTHON_MB + 7e-5 * cells, 2e-8 * cells)


def all_pairs(shape: Shape) -> Cost:
    """Steps that visit every pair of genes once, a tile at a time."""
    memory, seconds = linear(shape)
    return Cost(memory + 0.01 * shape.genes, seconds + shape.genes**2 * (shape.samples / FLOPS + 1e-9))


def diffcoex_search(shape: Shape, settings: dict) -> Cost:
    clustered = clustered_count(shape.genes, settings["search_genes"])
    bytes_a_pair = 14.5 if settings["clustering"] == "pam" else 6.3
    memory, seconds = all_pairs(shape)
    cubic = clustered**3 / FLOPS if settings["overlap"] else 0
    return Cost(memory + bytes_a_pair * clustered**2 / 1e6, seconds + cubic + 2e-8 * clustered**2 + 0.03)


def diffcoex_test(shape: Shape, settings: dict) -> Cost:
    """At worst, every gene is in a module."""
    cells = shape.genes * shape.samples
    once = cells * (4e-9 + shape.samples / FLOPS) + 1e-3
    memory, seconds = all_pairs(shape)
    return Cost(memory + 1e-3 * shape.samples**2, 4 * seconds + once * settings["permutations"])


def coxpress_search(shape: Shape, settings: dict) -> Cost:
    memory, seconds = all_pairs(shape)
    if settings["linkage"] == "average" and not settings["absolute"]:
        return Cost(memory, 4 * seconds + 0.03)
    return Cost(memory + 8.4 * shape.genes**2 / 1e6, seconds + 5e-8 * shape.genes**2)


def coxpress_test(shape: Shape, settings: dict) -> Cost:
    """Groups seldom hold more than a tenth of the genes."""
    memory, seconds = all_pairs(shape)
    largest = shape.genes / 10
    a_draw = largest * shape.samples * (1e-9 + 4 * min(largest, shape.samples) / FLOPS)
    bootstraps = settings["bootstraps"] * (linear(shape).core_seconds + 100 * a_draw)
    return Cost(memory + 0.03 * shape.genes, seconds + settings["random_groups"] * a_draw + bootstraps)


def ranked_pairs(shape: Shape) -> Cost:
    memory, seconds = all_pairs(shape)
    return Cost(memory + 0.02 * shape.genes, 4 * seconds)


def whole_comparison(shape: Shape, settings: dict) -> Cost:
    costs = [linear(shape)]
    if diffcoex := settings["diffcoex"]:
        searches = 1 + diffcoex["rediscoveries"] + diffcoex["resamples"]
        costs += [diffcoex_search(shape, diffcoex).times(searches), diffcoex_test(shape, diffcoex)]
    if coxpress := settings["coxpress"]:
        costs += [
            coxpress_search(shape, coxpress).times(1 + coxpress["rediscoveries"]),
            coxpress_test(shape, coxpress),
        ]
    return Cost(max(cost.memory_mb for cost in costs), sum(cost.core_seconds for cost in costs))
