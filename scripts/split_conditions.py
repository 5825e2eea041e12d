"""Select a comparison's samples, and say how much work lies ahead."""

from diffcoexpress.design.feasibility import design_warnings
from diffcoexpress.design.selection import select
from diffcoexpress.design.split import split
from diffcoexpress.matrix import Matrix
from diffcoexpress.read.sheet import read_sheet
from job import announce, running

LONG_SECONDS = 120

with running() as job:
    name = job.wildcards.comparison
    selection = select(read_sheet(job.input.samples), job.params.settings, name)
    split(Matrix.load(job.input.matrix), selection, job.params.settings["drop_floored"], name).save(
        job.output[0]
    )
    for warning in design_warnings(selection):
        announce(f"Warning: comparison {name!r}: {warning}")
    if job.resources.whole_core_seconds > LONG_SECONDS:
        announce(
            f"Estimate for {name!r}: about {job.resources.whole_core_seconds / 60:.0f} minutes on one core, "
            f"shared among the cores in use, and up to {job.resources.whole_mb / 1000:.1f} GB a job."
        )
