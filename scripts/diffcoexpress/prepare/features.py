"""Which rows are features worth analysing, judged by their names and their gaps."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from diffcoexpress.choices import Choice
from diffcoexpress.errors import listing

# htseq-count's rows, with and without the underscores of later versions; STAR's; a spreadsheet's.
SUMMARY_ROW = re.compile(
    r"__.*|no_feature|ambiguous|too_low_aQual|not_aligned|alignment_not_unique"
    r"|N_(unmapped|multimapping|noFeature|ambiguous)|(?i:(grand )?totals?:?)|Sum|Mean|Average"
)
# Affymetrix's, the ERCC spike-ins, and Agilent's.
CONTROL_PROBE = re.compile(
    r"AFFX.*|hum_alu_at|ERCC-\d{5}.*|DarkCorner\d*|(GE_)?BrightCorner|NegativeControl|\([-+]\).+|ETG\d+_\d+"
)
MONTH = "(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)"
DATE = re.compile(
    rf"\d\d?[-. ]{MONTH}(-\d+)?|{MONTH}-\d\d|\d{{4}}-\d\d-\d\d( 00:00:00)?|\d\d?[/.]\d\d?[/.]\d{{4}}"
)
MOST_MISSING = 0.2

REASONS = {
    "unnamed": "rows have no name",
    "summary row": "rows are totals or a counting program's summary",
    "control probe": "features are control probes",
    "missing values": f"features lack a value in more than {MOST_MISSING:.0%} of the samples",
    "duplicate": "rows repeat the id of a row with a higher mean",
    "not positive": "features are not positive in every sample",
    "low expression": "features are too weakly expressed",
    "constant": "features are constant",
    "max_genes": "features vary less than those that `max_genes` keeps",
}


class Features:
    """The rows of a table, and why each that is gone was dropped. `kept` holds the others' numbers."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names = np.array(names, dtype=object)
        self.kept = np.arange(len(names))
        self.dropped: dict[str, np.ndarray] = {}

    def drop(self, reason: str, flags: np.ndarray) -> None:
        """`flags` has an entry for each kept row."""
        if flags.any():
            self.dropped[reason] = self.kept[flags]
            self.kept = self.kept[~flags]

    def matching(self, pattern: re.Pattern[str]) -> np.ndarray:
        return np.array([pattern.fullmatch(name) is not None for name in self.names[self.kept]], dtype=bool)

    def counts(self) -> Iterator[Choice]:
        for reason, rows in self.dropped.items():
            sentence = f"{len(rows):,} {REASONS[reason]}, and were dropped."
            yield Choice(f"dropped: {reason}", str(len(rows)), sentence)


def screen(features: Features, values: np.ndarray, drop_controls: bool) -> None:
    """Drop the rows that are no measurement of one feature."""
    features.drop("unnamed", features.names[features.kept] == "")
    features.drop("summary row", features.matching(SUMMARY_ROW))
    if drop_controls:
        features.drop("control probe", features.matching(CONTROL_PROBE))
    features.drop("missing values", (~np.isfinite(values)).mean(axis=1)[features.kept] > MOST_MISSING)
    features.drop("duplicate", _lesser_duplicates(features, values))


def dates_among(features: Features) -> list[Choice]:
    dates = features.names[features.kept][features.matching(DATE)]
    if not len(dates):
        return []
    reason = (
        f"{len(dates)} feature names look like dates, as when Excel has rewritten symbols such as MARCH1 "
        f"or SEPT2: {listing(dates)}. They match no gene until they are mended in the table."
    )
    return [Choice("names like dates", str(len(dates)), reason)]


def _lesser_duplicates(features: Features, values: np.ndarray) -> np.ndarray:
    names = features.names[features.kept]
    counts = Counter(names)
    lesser = np.array([counts[name] > 1 for name in names], dtype=bool)
    repeated = np.flatnonzero(lesser)
    means = np.ma.masked_invalid(values[features.kept[repeated]]).mean(axis=1).filled()
    best = {names[row]: row for row in repeated[np.argsort(-means, kind="stable")][::-1]}
    lesser[list(best.values())] = False
    return lesser
