"""Write a comparison's report and its exports."""

import json
from pathlib import Path

from diffcoexpress.download.check import sha256_of
from diffcoexpress.report.exports import write_gmt, write_networks, write_workbook
from diffcoexpress.report.report import Report
from diffcoexpress.report.results import Results
from job import running

with running() as job:
    record = json.loads(Path(job.input.record).read_text(encoding="utf-8"))
    checksums = record["inputs"] | {path: sha256_of(Path(path)) for path in job.input.sources}
    results = Results(dict(job.input.items()), job.params.settings)
    run = job.params.run | {"name": job.wildcards.comparison, "record": record, "checksums": checksums}
    report = Report(results, run)
    Path(job.output.page).write_text(report.page(job.input.figures), encoding="utf-8")
    Path(job.output.headline).write_text(report.headline, encoding="utf-8")
    write_workbook(job.output.workbook, results, report.tables, report.modules, report.groups)
    write_gmt(job.output.modules, report.modules)
    write_gmt(job.output.groups, report.groups)
    write_networks(Path(job.output.networks), report.modules, report.groups)
