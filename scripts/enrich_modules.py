import pandas as pd

from diffcoexpress.enrich.membership import load_memberships
from diffcoexpress.enrich.modules import COLUMNS, coxpress_members, diffcoex_members
from diffcoexpress.enrich.overlap import over_representation
from diffcoexpress.tables import read_table, write_table
from job import running

with running() as job:
    members = []
    if job.input.diffcoex:
        members.append(diffcoex_members(*map(read_table, job.input.diffcoex)))
    if job.input.coxpress:
        members.append(coxpress_members(*map(read_table, job.input.coxpress)))
    memberships = [
        sets.sized(*job.params.sizes) for path in job.input.sets for sets in load_memberships(path)
    ]
    table = over_representation(pd.concat(members) if members else pd.DataFrame(columns=COLUMNS), memberships)
    write_table(table, job.output[0])
