"""A comparison's report: one file that needs nothing else."""

import platform
from functools import cached_property
from importlib.metadata import distribution, version
from pathlib import Path

import pandas as pd

from diffcoexpress.figures.captions import CAPTIONS
from diffcoexpress.report.bundle import Bundle
from diffcoexpress.report.listings import (
    FOR_TEMPLATES,
    GROUP_TESTS,
    PUBLISHED,
    Listing,
    contrast_table,
    gene_table,
    group_table,
    listing,
    module_table,
    module_tests,
    sign_changes,
    term_table,
)
from diffcoexpress.report.pages import counted, data_address, in_words, render
from diffcoexpress.report.results import Results
from diffcoexpress.report.subjects import Subject, called_groups, groups_of, modules_of

PACKAGES = ("numpy", "scipy", "pandas", "numba", "matplotlib")
# Mail servers refuse much more. Views that no longer fit keep their tables, and point to their figures.
MOST_BYTES = 13_000_000


class Report:
    """`results.settings` is the comparison's own section of the config, and `run` all else that was used."""

    def __init__(self, results: Results, run: dict) -> None:
        self.results = results
        self.run = run
        self.modules, self.groups = modules_of(results), groups_of(results)

    @cached_property
    def tables(self) -> dict[str, Listing]:
        """Those of the workbook, by sheet."""
        results, tables = self.results, {}
        if results.has("diffcoex_summary"):
            tables["Modules"] = module_table(results)
            tables["Module tests"] = contrast_table(results["diffcoex_contrasts"])
            tables["Published tests"] = module_tests(results["diffcoex_tests"], PUBLISHED)
            tables["Module enrichment"] = term_table(self.modules, "Module")
        if results.has("coxpress_groups"):
            tables["Groups"] = group_table(results, called_groups(results), GROUP_TESTS)
            enriched = [group for group in self.groups if len(group.terms)]
            tables["Group enrichment"] = term_table(enriched, "Group")
            tables["Sign changes"] = sign_changes(results)
        return tables | {"Genes": gene_table(results, self.groups)}

    @property
    def headline(self) -> str:
        settings, found, absent = self.results.settings, [], []
        for method, subjects, noun in (
            ("diffcoex", self.modules, "DiffCoEx module"),
            ("coxpress", self.groups, "coXpress group"),
        ):
            if settings[method] and settings[method]["rediscoveries"]:
                count = sum(subject.significant for subject in subjects)
                found += [counted(count, noun)] if count else []
                absent += [] if count else [noun]
        if found:
            return f"{in_words(found)} changed significantly in correlation."
        if absent:
            return f"No {' or '.join(absent)} changed significantly in correlation."
        return "The calibrated test was not run, so no change can be called significant."

    def page(self, figure_folders: list[str]) -> str:
        files = sorted(file for folder in figure_folders for file in Path(folder).glob("*.svg"))
        figures = {file.stem: file for file in sorted(files, key=lambda file: len(file.stem))}
        subjects = self.modules + self.groups
        values = self._values() | {"drawn": figures}
        bundle = Bundle(figures)
        body = render("report.html", bundle=bundle, **values)
        links = {
            subject.slug: {"title": subject.title, "colour": subject.colour, "order": _order(subject)}
            for subject in subjects
        }
        library = Path(str(distribution("itables").locate_file("itables/html")))
        shell = {
            "name": self.run["name"],
            "body": body,
            "packed": bundle.packed(links=links),
            "table_script": data_address(library / "dt_bundle.js", "text/javascript"),
            "table_style": data_address(library / "dt_bundle.css", "text/css"),
        }
        room = MOST_BYTES - sum(map(len, shell.values()))
        views: dict[str, str] = {}
        for place in sorted(range(len(subjects)), key=lambda place: not subjects[place].significant):
            later = len(subjects) - len(views)
            # About 4 kB is kept back for the tables of each view still to come.
            bundle = Bundle(figures if room > 4000 * later else {})
            neighbours = subjects[place - 1], subjects[(place + 1) % len(subjects)]
            html = render(
                "view.html", bundle=bundle, subject=subjects[place], neighbours=neighbours, **values
            )
            views[subjects[place].slug] = bundle.packed(html=html)
            room -= len(views[subjects[place].slug])
        return render("shell.html", views=views, **shell)

    def _values(self) -> dict:
        results = self.results
        stages = {
            "dataset": "Data set",
            "genes": "Annotation",
            "comparison": "Comparison",
            "diffcoex": "DiffCoEx",
        }
        choices = pd.concat(
            results[f"{stage}_choices"].assign(stage=name)
            for stage, name in stages.items()
            if results.has(f"{stage}_choices")
        )
        dropped = pd.concat([results["dataset_dropped"], results["dropped"]])
        packages = [*PACKAGES, *(["gseapy"] if results.has("gsea") else [])]
        return self.run | {
            "report": self,
            "results": results,
            "settings": results.settings,
            "conditions": results.conditions,
            "sizes": results["samples"]["condition"].value_counts().to_dict(),
            "outliers": results.study.samples[results.study.outlying].tolist(),
            "choices": choices,
            "chosen": {(row.stage, row.setting): row for row in choices.itertuples()},
            "dropped": dropped,
            "collections": results["collections"].fillna("").to_dict("records")
            if results.has("collections")
            else [],
            "versions": {"Python": platform.python_version()}
            | self.run["versions"]
            | {package: version(package) for package in packages},
            "listings": FOR_TEMPLATES,
            "listing": listing,
            "captions": CAPTIONS,
        }


def _order(subject: Subject) -> int:
    """Links sort by their module's or group's number."""
    return int(subject.slug.rsplit("-", 1)[1])
