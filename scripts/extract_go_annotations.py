from diffcoexpress.enrich.go import read_annotations
from diffcoexpress.tables import write_table
from job import running

with running() as job:
    write_table(read_annotations(job.input[0], int(job.wildcards.taxon)), job.output[0])
