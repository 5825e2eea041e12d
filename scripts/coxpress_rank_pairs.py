"""Rank each group's gene pairs by their change."""

from diffcoexpress.coxpress.members import partitions_of
from diffcoexpress.coxpress.method import CoXpress
from diffcoexpress.coxpress.ranked_pairs import ranked_pair_table
from diffcoexpress.design.study import Study
from diffcoexpress.tables import read_table, write_table
from job import running

with running() as job:
    method = CoXpress(Study.load(job.input.study), job.params.settings, job.threads)
    members = read_table(job.input.members)
    names = members[["feature", "gene"]].head(len(method.study.features))
    write_table(ranked_pair_table(method, partitions_of(members), names), job.output.group_pairs)
