import json
from pathlib import Path

import pandas as pd

from diffcoexpress.download.check import sha256_of
from diffcoexpress.prepare.pipeline import prepare_expression
from diffcoexpress.read.confirm import confirm_groups
from diffcoexpress.read.dataset import File, read_dataset
from diffcoexpress.read.links import followed, linked
from diffcoexpress.tables import choices_table, write_table
from job import announce, running

with running() as job:
    settings = job.params.settings
    files, sheets = (
        [
            File(followed(path), part, label, linked(job.input.counts))
            for path, (part, label) in zip(job.input[key], job.params[key], strict=True)
        ]
        for key in ("expression", "samples")
    )
    read = read_dataset(
        files,
        sheets[0] if sheets else job.params.groups,
        settings["platform"],
        settings["exclude_samples"],
        settings["max_genes"],
    )
    if job.params.confirm_by:
        confirm_groups(read.sheet, job.params.groups, job.params.confirm_by, job.wildcards.dataset)
    prepared = prepare_expression(read, settings)
    print(*(choice.reason for choice in prepared.choices), sep="\n")
    for warning in prepared.warnings:
        announce(f"Data set {job.wildcards.dataset}: {warning.reason}")

    prepared.matrix.save(job.output.matrix)
    write_table(pd.DataFrame(prepared.sheet), job.output.samples)
    write_table(prepared.dropped, job.output.dropped)
    write_table(choices_table(prepared.choices), job.output.choices)
    write_table(prepared.distributions, job.output.distributions)
    paths = filter(None, [*(file.path for file in files + sheets), files[0].counts])
    record = {
        "features": len(prepared.matrix.features),
        "samples": len(prepared.matrix.samples),
        "features_read": len(read.features),
        "samples_read": read.values.shape[1] + len(read.left_out),
        "platform": read.platform,
        "inputs": {path: sha256_of(Path(path)) for path in paths},
    }
    Path(job.output.record).write_text(json.dumps(record, indent=2), encoding="utf-8")
