"""Match names: a sheet's samples to a table's columns, and one table's features to another's."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence

# What scanners, aligners and counters add to a sample's name.
MEASURE = re.compile(r"[ ._](avg[ ._]diff|avg_signal|signal)$", re.IGNORECASE)
FILE_ENDING = re.compile(
    r"([._]?Aligned\..*|([._](sorted|markdup|dedup|htseq|counts?))*(\.(bam|sam|cram|cel|txt|tsv|csv|tab|out))?"
    r"(\.gz)?)$",
    re.IGNORECASE,
)


def plain_name(column: str) -> str:
    """`T-ALL-R7 Avg Diff` gives `T-ALL-R7`."""
    return MEASURE.sub("", column)


def file_stem(name: str) -> str:
    """`bams/s1.sorted.bam` gives `s1`."""
    return FILE_ENDING.sub("", re.split(r"[/\\]", name)[-1], count=1)


def _as_r_writes(name: str) -> str:
    return re.sub(r"^x(?=[\d.])", "", re.sub(r"[\W_]", ".", name.casefold()))


def _loosest(name: str) -> str:
    return _as_r_writes(file_stem(plain_name(name)))


SPELLINGS: tuple[Callable[[str], str], ...] = (str, str.casefold, _as_r_writes, _loosest)


def match(columns: Sequence[str], wanted: Mapping[str, str]) -> dict[int, str]:
    """The sample of each column that has one. `wanted` maps each name that a sample may go by to it.

    A looser spelling is tried only for what is left, and only where it fits one sample.
    Two columns may get the same sample: the caller reports that.
    """
    found: dict[int, str] = {}
    for spelling in SPELLINGS:
        taken = set(found.values())
        candidates: dict[str, set[str]] = {}
        for name, sample in wanted.items():
            if sample not in taken:
                candidates.setdefault(spelling(name), set()).add(sample)
        if not candidates:
            break
        for index, column in enumerate(columns):
            if column and index not in found and len(samples := candidates.get(spelling(column), set())) == 1:
                (found[index],) = samples
    return found


def occurrences(names: Sequence[str]) -> Iterator[tuple[str, int]]:
    """Each name with how often it has come up, which tells repeated names apart."""
    seen: Counter[str] = Counter()
    for name in names:
        seen[name] += 1
        yield name, seen[name]
