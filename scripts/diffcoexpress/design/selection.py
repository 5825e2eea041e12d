"""Which samples a comparison uses, in which condition, and among which their labels may be permuted."""

from collections import Counter
from dataclasses import dataclass

from diffcoexpress.choices import Choice
from diffcoexpress.design.cells import column, is_missing, levels
from diffcoexpress.errors import InputError, listing
from diffcoexpress.read.sheet import Sheet

FEWEST_SAMPLES = 4
# Whole numbers with no more values than this, each shared by several samples, are read as batch numbers.
MOST_NUMBERED_BATCHES = 8


@dataclass(frozen=True)
class Selection:
    """All but `conditions` and `choices` have an entry for each sample."""

    samples: list[str]
    conditions: list[str]
    labels: list[int]
    blocks: list[str]
    categories: dict[str, list[str]]
    numbers: dict[str, list[float]]
    choices: list[Choice]


def design_settings(comparison: dict) -> dict:
    """Those of a comparison's settings that shape its study."""
    settings = {
        key: comparison[key] for key in ("where", "by", "conditions", "pair_by", "adjust_for", "drop_floored")
    }
    if settings["drop_floored"] == "auto":
        methods = filter(None, (comparison["diffcoex"], comparison["coxpress"]))
        settings["drop_floored"] = all(method["preset"] != "paper" for method in methods)
    return settings


def select(sheet: Sheet, settings: dict, name: str) -> Selection:
    """`name` says in errors whose settings these are."""
    try:
        return _select(sheet, settings)
    except InputError as error:
        raise InputError(f"Comparison {name!r}, {error}") from None


def _select(sheet: Sheet, settings: dict) -> Selection:
    conditions = levels(column(sheet, settings["by"], "by"), settings["conditions"], "conditions")
    wanted = [(column(sheet, settings["by"], "by"), conditions)]
    for header, values in settings["where"].items():
        cells = column(sheet, header, "where")
        wanted.append(
            (cells, levels(cells, values if isinstance(values, list) else [values], f"where.{header}"))
        )
    keep = [all(cells[row] in values for cells, values in wanted) for row in range(len(sheet["sample"]))]
    choices = []
    if not all(keep):
        names = listing(_rows(sheet, [not kept for kept in keep])["sample"])
        reason = f"These samples are in no listed condition, or do not match `where`: {names}."
        choices.append(Choice("samples not compared", str(keep.count(False)), reason))
    sheet = _rows(sheet, keep)

    for header in settings["adjust_for"]:
        lacking = [is_missing(cell) for cell in column(sheet, header, "adjust_for")]
        if any(lacking):
            names = listing(_rows(sheet, lacking)["sample"])
            reason = f"These samples have no {header!r} and are left out: {names}."
            choices.append(Choice("samples without a covariate", str(sum(lacking)), reason))
            sheet = _rows(sheet, [not lacks for lacks in lacking])

    labels = [conditions.index(cell) for cell in column(sheet, settings["by"], "by")]
    for label, condition in enumerate(conditions):
        if labels.count(label) < FEWEST_SAMPLES:
            raise InputError(
                f"conditions: too few samples. {condition!r} has {labels.count(label)}, and a correlation "
                f"needs at least {FEWEST_SAMPLES} in each condition; finding a change takes about 15."
            )

    categories, numbers = _covariates(sheet, settings["adjust_for"], choices)
    blocks = [" / ".join(cells[row] for cells in categories.values()) for row in range(len(labels))]
    if settings["pair_by"]:
        blocks = _pairs(sheet, settings["pair_by"], labels, blocks, choices)
    return Selection(sheet["sample"], conditions, labels, blocks, categories, numbers, choices)


def _rows(sheet: Sheet, keep: list[bool]) -> Sheet:
    return {
        header: [cell for cell, kept in zip(cells, keep, strict=True) if kept]
        for header, cells in sheet.items()
    }


def _covariates(
    sheet: Sheet, headers: list[str], choices: list[Choice]
) -> tuple[dict[str, list[str]], dict[str, list[float]]]:
    categories, numbers = {}, {}
    for header in headers:
        cells = column(sheet, header, "adjust_for")
        words = [cell for cell in cells if _number(cell) is None]
        values = [_number(cell) or 0.0 for cell in cells]
        if not words and not _are_batch_numbers(values):
            numbers[header] = values
            choices.append(
                Choice(f"adjust_for {header}", "number", "Its linear effect on each gene is removed.")
            )
        elif len(set(cells)) > len(cells) / 2 or 0 < len(words) < len(cells) / 4:
            raise InputError(
                f"adjust_for: {header!r} is neither all numbers (see {words[0]!r}) nor a few batches. "
                "Leave a cell empty where the value is unknown; for patients or pairs, use `pair_by`."
            )
        else:
            categories[header] = cells
            reason = (
                "Each gene's mean in each category is removed, and labels are permuted within categories."
            )
            choices.append(Choice(f"adjust_for {header}", f"{len(set(cells))} categories", reason))
    return categories, numbers


def _number(cell: str) -> float | None:
    try:
        value = float(cell.replace(",", "."))
    except ValueError:
        return None
    return value if abs(value) < float("inf") and "_" not in cell else None


def _are_batch_numbers(values: list[float]) -> bool:
    distinct = set(values)
    counted = min(distinct) <= 1 and max(distinct) - min(distinct) < 1.5 * len(distinct)
    return (
        all(value.is_integer() for value in distinct)
        and 3 * len(distinct) <= len(values)
        and (counted or len(distinct) <= MOST_NUMBERED_BATCHES)
    )


def _pairs(
    sheet: Sheet, header: str, labels: list[int], strata: list[str], choices: list[Choice]
) -> list[str]:
    """Samples without a partner are independent of all others, so they form one block."""
    cells = column(sheet, header, "pair_by")
    sizes = Counter(cells)
    alone = [is_missing(cell) or sizes[cell] == 1 for cell in cells]
    seen = {(cell, label) for cell, label, single in zip(cells, labels, alone, strict=True) if not single}
    spanned = Counter(cell for cell, _ in seen)
    mixed = sum(count > 1 for count in spanned.values())
    if not mixed:
        raise InputError(f"pair_by: no value of {header!r} occurs in two conditions, so nothing is paired.")
    choices.append(Choice("pairs or blocks", str(mixed), f"Labels are permuted within each {header!r}."))
    if any(alone):
        names = listing(_rows(sheet, alone)["sample"])
        reason = f"These samples have no partner; they are kept, and permuted among themselves: {names}."
        choices.append(Choice("incomplete pairs", str(sum(alone)), reason))
    if fixed := [cell for cell, count in spanned.items() if count == 1]:
        reason = f"These blocks lie within one condition, so their labels never move: {listing(fixed)}."
        choices.append(Choice("blocks in one condition", str(len(fixed)), reason))
    return [
        f"(unpaired) {stratum}".strip() if single else cell
        for cell, stratum, single in zip(cells, strata, alone, strict=True)
    ]
