from pathlib import Path

from diffcoexpress.figures.style import save
from diffcoexpress.reproduce.recovery_figure import recovery_figure
from diffcoexpress.tables import read_table
from job import running

with running() as job:
    save(recovery_figure(read_table(job.input[0])), Path(job.output[0]).with_suffix(""))
