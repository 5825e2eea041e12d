"""Each job's memory and run time, from the size of its input. Both grow when a job is tried again."""

import json
import math

from diffcoexpress.costs import Shape

# Asked of a scheduler, beyond the expected time: a node may be slower, and a job that runs out loses all.
TIME_MARGIN = 4


def by_input(memory_mb=400, memory_per_mb=10, minutes=5, minutes_per_mb=0.02):
    """Resources that are linear in the size of the job's input files."""
    return {
        "mem_mb": lambda wildcards, input, attempt: math.ceil(
            attempt * (memory_mb + memory_per_mb * input.size_mb)
        ),
        "runtime": lambda wildcards, input, attempt: math.ceil(
            attempt * (minutes + minutes_per_mb * input.size_mb)
        ),
    }


def shape_of(input):
    record = json.loads(Path(input.record).read_text(encoding="utf-8"))
    return Shape(record["features"], record["samples"])


def by_shape(cost_of):
    """Resources from a model in costs.py, given the comparison's settings. The rule needs a `record` input."""

    def cost(wildcards, input):
        return cost_of(shape_of(input), COMPARISONS[wildcards.comparison])

    return {
        "needed_mb": lambda wildcards, input: math.ceil(cost(wildcards, input).memory_mb),
        "mem_mb": lambda wildcards, input, attempt: math.ceil(attempt * cost(wildcards, input).memory_mb),
        "runtime": lambda wildcards, input, attempt: math.ceil(
            attempt * (5 + TIME_MARGIN * cost(wildcards, input).core_seconds / 60)
        ),
    }
