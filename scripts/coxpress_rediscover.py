"""Run one share of coXpress's searches on permuted labels."""

from diffcoexpress.coxpress.method import CoXpress
from diffcoexpress.design.study import Study
from diffcoexpress.stats.scatter import rediscover_share
from job import progress_of, running

with running() as job:
    method = CoXpress(Study.load(job.input.study), job.params.settings, job.threads)
    progress = progress_of(f"coXpress rediscoveries, part {job.wildcards.scatteritem}")
    rediscover_share(method, job.wildcards.scatteritem, job.params.seed, job.output[0], progress)
