import json
from pathlib import Path

import numpy as np
import pandas as pd

from diffcoexpress.choices import Choice
from diffcoexpress.prepare.genes import counted, own_genes
from diffcoexpress.read.annotation import read_annotation
from diffcoexpress.read.links import followed, linked
from diffcoexpress.tables import choices_table, write_table
from job import announce, running

with running() as job:
    features = np.load(job.input.matrix)["features"].tolist()
    platform = json.loads(Path(job.input.record).read_text(encoding="utf-8"))["platform"]
    network = vars(job.params.network)
    warnings: list[Choice] = []
    if job.params.accession:
        from diffcoexpress.read.geo_files import fetch_platform

        genes = read_annotation(fetch_platform(job.params.accession, network), features)
    elif job.input.annotation:
        worksheet, _ = job.params.annotation[0]
        genes = read_annotation(followed(job.input.annotation[0]), features, platform, worksheet)
    else:
        expression, counts = followed(job.input.expression[0]), linked(job.input.counts)
        genes, warnings = own_genes(features, expression, counts, platform, network)
    for warning in warnings:
        announce(f"Data set {job.wildcards.dataset}: {warning.reason}")
    table = pd.DataFrame(genes, index=pd.Index(features, name="feature"), columns=["gene", "entrez"])
    write_table(table.reset_index(), job.output.genes)
    write_table(choices_table(warnings + counted(genes)), job.output.choices)
