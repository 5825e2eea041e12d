from diffcoexpress.reproduce.recovery_figure import recovery_figure
from diffcoexpress.tables import read_table
from job import running

with running() as job:
    figure = recovery_figure(read_table(job.input[0]))
    for path in job.output:
        figure.savefig(path)
