"""Take one organism's rows from NCBI Gene's tables, which hold gigabytes for all organisms."""

import csv
import gzip
import io
from pathlib import Path

import pandas as pd

from diffcoexpress.errors import InputError, listing

BLOCK = 1 << 20


def rows_of_taxon(path: str | Path, taxon: int, columns: list[str]) -> pd.DataFrame:
    """The named columns as text, with NCBI's `-` for no value left as it is."""
    start = b"%d\t" % taxon
    with gzip.open(path) as file:
        header = file.readline()
        names = header.decode(errors="replace").rstrip().split("\t")
        if missing := [name for name in ("#tax_id", *columns) if name not in names]:
            raise InputError(f"{path} is not in NCBI's layout: its first line lacks {listing(missing)}.")
        kept = [header]
        while block := file.read(BLOCK) + file.readline():
            if block.startswith(start) or b"\n" + start in block:
                kept += [line for line in block.splitlines(keepends=True) if line.startswith(start)]
    if len(kept) == 1:
        raise InputError(
            f"{path} has no gene of taxon {taxon}. NCBI files some species under a strain's taxon: "
            "look up one of its genes at NCBI Gene, or give the gene sets as a GMT file."
        )
    rows = io.BytesIO(b"".join(kept))
    return pd.read_csv(rows, sep="\t", usecols=columns, dtype=str, na_filter=False, quoting=csv.QUOTE_NONE)
