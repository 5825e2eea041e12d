import pandas as pd

from diffcoexpress.enrich.membership import load_memberships
from diffcoexpress.enrich.modules import COLUMNS, coxpress_members, diffcoex_members
from diffcoexpress.enrich.overlap import over_representation
from diffcoexpress.tables import read_table, write_table
from job import running

with running() as job:
    members, analysed = [], set()
    for paths, members_of in ((job.input.diffcoex, diffcoex_members), (job.input.coxpress, coxpress_members)):
        if paths:
            features, *groups = map(read_table, paths)
            members.append(members_of(features, *groups))
            analysed.update(features["feature"])
    memberships = [
        sets.among(analysed).sized(*job.params.sizes)
        for path in job.input.sets
        for sets in load_memberships(path)
    ]
    tested = pd.concat(members) if members else pd.DataFrame(columns=COLUMNS)
    write_table(over_representation(tested, memberships), job.output[0])
