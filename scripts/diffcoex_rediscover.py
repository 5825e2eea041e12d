"""Run one share of DiffCoEx's searches on permuted labels."""

from diffcoexpress.design.study import Study
from diffcoexpress.diffcoex.method import DiffCoEx
from diffcoexpress.stats.scatter import rediscover_share
from job import progress_of, running

with running() as job:
    method = DiffCoEx(Study.load(job.input.study), job.params.settings, job.threads)
    progress = progress_of(f"DiffCoEx rediscoveries, part {job.wildcards.scatteritem}")
    rediscover_share(method, job.wildcards.scatteritem, job.params.seed, job.output[0], progress)
