"""Write the page that lists the comparisons, and the scorecard's page where there is one."""

import csv
from pathlib import Path

from diffcoexpress.report.pages import render
from job import running

with running() as job:
    headlines = {Path(file).parts[-3]: Path(file).read_text(encoding="utf-8") for file in job.input.headlines}
    scorecard = []
    if job.input.scorecard:
        with Path(job.input.scorecard).open(encoding="utf-8", newline="") as file:
            scorecard = list(csv.DictReader(file, delimiter="\t"))
    for page, template in zip(job.output, ("index.html", "scorecard.html"), strict=False):
        values = {"comparisons": job.params.comparisons, "headlines": headlines, "figures": job.input.figures}
        Path(page).write_text(render(template, scorecard=scorecard, **values), encoding="utf-8")
