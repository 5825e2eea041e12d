"""`diffcoexpress init`: look at a user's data, settle what to compare, and write the config."""

import os
import re
import shlex
import shutil
import sys
from argparse import Namespace
from collections import Counter
from itertools import filterfalse

from diffcoexpress.cli.template import config_text, quoted
from diffcoexpress.config import resolve
from diffcoexpress.design.cells import is_missing
from diffcoexpress.design.selection import FEWEST_SAMPLES
from diffcoexpress.download.geo import accession_of
from diffcoexpress.enrich.organisms import known_organism
from diffcoexpress.errors import InputError, suggestion
from diffcoexpress.paths import DEFAULT_CONFIG, WORKFLOW_ROOT
from diffcoexpress.read.describe import describe

MOST_CONDITIONS = 12


def init(options: Namespace) -> None:
    target = options.configfile
    if target.exists():
        raise InputError(f"{target} exists and is left as it is. Name another file with --configfile.")
    text, ready = (_copy_example(), True) if options.example else _config_for(options)
    target.parent.mkdir(parents=True, exist_ok=True)
    with target.open("x", encoding="utf-8") as file:
        file.write(text)
    command = os.environ.get("DIFFCOEXPRESS_RUN", "diffcoexpress run")  # a clone's ./run names itself
    if target != DEFAULT_CONFIG:
        command += f" --configfile {shlex.quote(str(target))}"
    first = "Next" if ready else "Fill in its `by` and `conditions`, then"
    print(f"Wrote {target}. {first}: {command}")


def _copy_example() -> str:
    """Copy the example's data, and return its config."""
    files = {file: file.relative_to(WORKFLOW_ROOT) for file in (WORKFLOW_ROOT / "config/example").iterdir()}
    for file, copy in files.items():
        if copy.exists() and copy.read_bytes() != file.read_bytes():
            raise InputError(f"{copy} exists and is left as it is. Write the example in another folder.")
    for file, copy in files.items():
        if not copy.exists():
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)
    return (WORKFLOW_ROOT / DEFAULT_CONFIG).read_text(encoding="utf-8")


def _config_for(options: Namespace) -> tuple[str, bool]:
    """The config's text, and whether it is ready to run."""
    downloads = {"mirror": options.mirror} if options.mirror else {}
    platform = options.platform
    data = describe(options.expression, options.samples, platform, downloads)
    if platform is None and len(data.platforms) > 1:
        platform = _choose("platform", data.platforms)
        if platform is None:
            raise InputError(f"{options.expression} has several platforms. Choose one with --platform.")
        data = describe(options.expression, options.samples, platform, downloads)

    counts = {
        column: Counter(filterfalse(is_missing, cells))
        for column, cells in data.sheet.items()
        if column != "sample"
    }
    candidates = {
        column: tally for column, tally in counts.items() if 2 <= len(_usable(tally)) <= MOST_CONDITIONS
    }
    print(f"{options.expression} has {len(data.sheet['sample'])} samples.")
    if not counts:
        raise InputError(
            "Nothing describes them. Give a sample sheet after the table, with a column `sample` and a "
            "column for the condition."
        )
    for column in filter(None, (options.by, options.pair_by)):
        if column not in counts:
            raise InputError(f"The samples have no column {column!r}. {suggestion(column, counts)}")
    if not (candidates or options.by):
        raise InputError(
            f"No column of the samples has from 2 to {MOST_CONDITIONS} values with {FEWEST_SAMPLES} or more "
            f"samples each. The columns are {', '.join(map(quoted, counts))}."
        )
    if options.by:
        by = options.by
        print(f"{quoted(by)}: {_tally_text(counts[by])}")
    else:
        by = _choose("column that holds the conditions", {c: _tally_text(t) for c, t in candidates.items()})

    name = options.name or _name_from(options.expression, "data")
    # A file at hand is analysed without the downloads that an organism brings, unless they are asked for.
    known = known_organism(data.organism) if data.organism else None
    organism = options.organism or (known.name if known and accession_of(options.expression) else None)
    dataset = {"expression": options.expression, "samples": options.samples}
    dataset |= {"platform": platform, "organism": organism}
    comparison = {
        "dataset": name,
        "by": by or "CHOOSE_A_COLUMN",
        "conditions": _conditions(options.conditions, by, counts[by]) if by else ["CHOOSE", "TWO_OR_MORE"],
        "pair_by": options.pair_by,
    }
    config = {
        "datasets": {name: {key: value for key, value in dataset.items() if value}},
        "comparisons": {_name_from(by or "", "comparison"): {k: v for k, v in comparison.items() if v}},
        **({"downloads": downloads} if downloads else {}),
    }
    resolve(config)
    if by:
        print(f"Comparing {quoted(comparison['conditions'])}.")
    others = {column: _usable(tally) for column, tally in candidates.items() if column != by}
    return config_text(config, others, known.name if known else None), by is not None


def _usable(tally: Counter[str]) -> list[str]:
    return [value for value, count in tally.items() if count >= FEWEST_SAMPLES]


def _tally_text(tally: Counter[str]) -> str:
    shown = [f"{quoted(value)} ({count})" for value, count in tally.most_common(MOST_CONDITIONS)]
    return ", ".join(shown + ["..."] * (len(tally) > MOST_CONDITIONS))


def _conditions(given: list[str] | None, by: str, tally: Counter[str]) -> list[str]:
    for value in given or []:
        if value not in tally:
            raise InputError(f"The column {by!r} has no value {value!r}. {suggestion(value, tally)}")
    if given:
        return given
    values = _usable(tally)
    if len(values) < 2:
        raise InputError(f"The column {by!r} needs two values with {FEWEST_SAMPLES} or more samples each.")
    if not sys.stdin.isatty():
        return values
    _show("Conditions", {value: f"{tally[value]} samples" for value in values})
    return _ask("Which to compare, the reference last? As in `2 1`; Enter takes all", values, several=True)


def _choose(what: str, choices: dict[str, str]) -> str | None:
    """Show the choices. Take the only one, or else ask; a script gets none."""
    _show(f"Choices for the {what}", choices)
    if len(choices) == 1:
        return next(iter(choices))
    return _ask("Which one?", list(choices))[0] if sys.stdin.isatty() else None


def _show(title: str, choices: dict[str, str]) -> None:
    print(f"{title}:")
    for number, (choice, details) in enumerate(choices.items(), 1):
        print(f"  {number}  {quoted(choice)}: {details}")


def _ask(question: str, choices: list[str], several: bool = False) -> list[str]:
    numbered = {str(number): choice for number, choice in enumerate(choices, 1)}
    while True:
        answer = list(dict.fromkeys(input(f"{question} > ").replace(",", " ").split()))
        if several and not answer:
            return choices
        if answer and set(answer) <= numbered.keys() and (len(answer) > 1) == several:
            return [numbered[number] for number in answer]
        print(f"Give {'two or more numbers' if several else 'one number'} from 1 to {len(choices)}.")


def _name_from(text: str, otherwise: str) -> str:
    """A name that can be a folder's, from a path or a column."""
    stem = text.rpartition("/")[2].partition(".")[0].removesuffix("_series_matrix").removesuffix("_family")
    return "_".join(re.findall(r"[A-Za-z0-9]+", stem))[:60] or otherwise
