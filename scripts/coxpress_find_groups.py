"""Cluster the genes in each condition."""

from diffcoexpress.coxpress.members import member_table
from diffcoexpress.coxpress.method import CoXpress
from diffcoexpress.design.study import Study
from diffcoexpress.design.tables import gene_names
from diffcoexpress.tables import read_table, write_table
from job import running

with running() as job:
    method = CoXpress(Study.load(job.input.study), job.params.settings, job.threads)
    names = gene_names(method.study, read_table(job.input.genes))
    write_table(member_table(method.study.conditions, method.find(), names), job.output.members)
