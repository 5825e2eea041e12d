"""Each published figure beside the one that a run obtained, with a verdict."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd

from diffcoexpress.config import Settings
from diffcoexpress.errors import listing
from diffcoexpress.reproduce.claims import Claim, Estimate, NoFigureError, shown
from diffcoexpress.reproduce.coxpress_paper import golub_claims, yeoh_claims
from diffcoexpress.reproduce.diffcoex_paper import RatResults, rat_claims, simulation_claims
from diffcoexpress.reproduce.provenance import is_verified
from diffcoexpress.reproduce.results import Results

COLUMNS = ["paper", "claim", "published", "obtained", "verdict", "tolerance", "comparison", "note"]
STUDIES: dict[str, tuple[str, Callable[[], Iterator[Claim]], type[Results]]] = {
    "rat": ("DiffCoEx", rat_claims, RatResults),
    "golub": ("coXpress", golub_claims, Results),
    "yeoh": ("coXpress", yeoh_claims, Results),
}
NEEDS = ("expression", "annotation", "gene_sets")


def scorecard(
    studies: Mapping[str, list[str]], runs: Mapping[str, Settings], failed: set[str], recovery: pd.DataFrame
) -> pd.DataFrame:
    """`studies` lists each study's comparisons, and `failed` names the downloads that could not be had.

    `runs` has each comparison's `settings`, its result `files`, and its `sources` by need.
    """
    facts = {name: _facts(run, failed) for name, run in runs.items()}
    rows = [("DiffCoEx", "simulation", *_judged(claim, recovery)) for claim in simulation_claims()]
    for study, (paper, claims, kind) in STUDIES.items():
        for name in studies[study]:
            results = kind(**facts.get(name, _absent(name)))
            rows += [(paper, name, *_judged_run(claim, results)) for claim in claims()]
    for name, run in runs.items():
        results = Results(**facts[name])
        rows += [(paper, name, *_judged_run(claim, results)) for paper, claim in _calibrated(run["settings"])]
    table = pd.DataFrame(
        rows,
        columns=["paper", "comparison", "claim", "published", "tolerance", "obtained", "verdict", "note"],
    )
    return table.assign(claim=table["comparison"] + ": " + table["claim"])[COLUMNS]


def _absent(name: str) -> dict[str, Any]:
    failures = dict.fromkeys(NEEDS, f"The config has no comparison {name!r}.")
    return {"settings": {}, "files": {}, "failures": failures, "unverified": {}}


def _facts(run: Settings, failed: set[str]) -> dict[str, Any]:
    # Each need rests on those before it.
    failures, unverified = {}, {}
    failure, doubtful = "", [] if run["sources"]["expression"] else ["the GEO series"]
    for need in NEEDS:
        files = run["sources"][need]
        if not failure and (lacking := [Path(file).name for file in files if Path(file).name in failed]):
            failure = f"Could not download {listing(lacking)}."
        arrived = (file for file in files if Path(file).exists())
        doubtful = doubtful + [Path(file).name for file in arrived if not is_verified(file)]
        failures[need], unverified[need] = failure, doubtful
    return {
        "settings": run["settings"],
        "files": run["files"],
        "failures": failures,
        "unverified": unverified,
    }


def _judged_run(claim: Claim, results: Results) -> tuple[str, ...]:
    # With some of the gene sets missing, the others still answer for their own terms.
    failure = results.failures["annotation" if claim.needs == "gene_sets" else claim.needs]
    return _judged(claim, results, failure, results.unverified.get(claim.needs))


def _judged(
    claim: Claim, subject: Any, failure: str = "", unverified: list[str] | None = None
) -> tuple[str, ...]:
    stated = claim.text, claim.published, claim.tolerance.text if claim.tolerance else ""
    try:
        if failure:
            raise NoFigureError(failure)
        figure = claim.measure(subject)
    except NoFigureError as lack:
        return *stated, "", lack.verdict, str(lack)
    notes = [claim.note]
    if isinstance(figure, Estimate):
        notes.append(f"Sampling error allows {figure.low:.3g} to {figure.high:.3g}.")
    verdict = "for information"
    if claim.tolerance:
        agrees = claim.tolerance.holds(claim.published, figure)
        verdict = "reproduced" if agrees else "differs"
    if unverified:
        verdict = "unverified input"
        outcome = (
            f" The figure is {'inside' if agrees else 'outside'} the tolerance." if claim.tolerance else ""
        )
        notes.insert(0, f"The checksum of {listing(unverified, most=2)} is not a known one.{outcome}")
    return *stated, shown(figure), verdict, " ".join(filter(None, notes))


def _calibrated(settings: Settings) -> Iterator[tuple[str, Claim[Results]]]:
    """What is left when the test accounts for the search. Neither paper has such a figure."""

    def modules(run: Results) -> str:
        summary = run.filled("diffcoex/summary", "significant")
        return f"{summary['significant'].sum()} of {len(summary)}"

    def groups(called: bool, run: Results) -> str:
        rows = run.filled("coxpress/groups", "significant")
        rows = rows[rows["called_published"] == called]
        return f"{rows['significant'].sum()} of {len(rows)}"

    if settings["diffcoex"]:
        yield "DiffCoEx", Claim("modules that survive the calibrated test", "", modules, None)
    if settings["coxpress"]:
        for text, called in (("called groups that survive", True), ("other groups that pass", False)):
            note = "Clustered in either condition."
            yield "coXpress", Claim(f"{text} the calibrated test", "", partial(groups, called), None, note)
