"""Each job's memory and run time, from the size of its input. Both grow when a job is tried again."""

import math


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
