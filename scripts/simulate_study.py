from diffcoexpress.reproduce.recovery import recovery_table
from diffcoexpress.tables import write_table
from job import running

with running() as job:
    write_table(recovery_table(job.params.seed, job.params.simulations, job.threads), job.output[0])
