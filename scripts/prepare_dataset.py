import hashlib
import json
from pathlib import Path

import pandas as pd

from diffcoexpress.prepare.pipeline import prepare
from diffcoexpress.read.sheet import read_sheet
from diffcoexpress.tables import choices_table, write_table
from job import running

with running() as job:
    read = pd.read_csv(job.input.expression, sep="\t", index_col=0, converters={0: str})
    sheet = pd.DataFrame(read_sheet(job.input.samples)).set_index("sample")
    prepared = prepare(read.loc[:, read.columns.isin(sheet.index)], job.params.settings)
    prepared.matrix.save(job.output.matrix)
    write_table(sheet.loc[prepared.matrix.samples].reset_index(), job.output.samples)
    write_table(prepared.dropped, job.output.dropped)
    write_table(choices_table(prepared.choices), job.output.choices)
    write_table(prepared.distributions, job.output.distributions)
    record = {
        "features": len(prepared.matrix.features),
        "samples": len(prepared.matrix.samples),
        "features_read": read.shape[0],
        "samples_read": read.shape[1],
        "inputs": {path: hashlib.sha256(Path(path).read_bytes()).hexdigest() for path in job.input},
    }
    Path(job.output.record).write_text(json.dumps(record, indent=2), encoding="utf-8")
