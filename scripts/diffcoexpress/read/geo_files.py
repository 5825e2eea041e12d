"""Fetch the files of a series or a platform, where only GEO's answers show which there are."""

from collections.abc import Sequence
from pathlib import Path

from diffcoexpress.config import Settings
from diffcoexpress.download.fetch import DownloadError, fetch
from diffcoexpress.download.geo import (
    GEO_PAGES,
    platform_annotation,
    platform_table,
    rnaseq_counts,
    series_matrix,
    soft,
)
from diffcoexpress.download.source import FOLDER, Source, source_of
from diffcoexpress.read.series import have_tables, is_sequencing, no_values, read_series

ASSEMBLIES = {"Homo sapiens": ("Human", "GRCh38.p13"), "Mus musculus": ("Mouse", "GRCm39")}


def fetch_series(accession: str, platform: str | None, network: Settings | None) -> Path:
    """The series matrix, which is small. A series on several platforms has it under another name."""
    named = [series_matrix(accession, platform)] if platform else []
    return _first_of([*named, series_matrix(accession), soft(accession)], network)


def fetch_counts(path: str | Path, platform: str | None, network: Settings | None) -> Path | None:
    """NCBI's counts for an RNA-seq series without tables, or None if the series needs none."""
    if not is_sequencing(path):
        return None
    series = read_series(path)
    samples = series.on(platform)
    if have_tables(samples):
        return None
    organisms = {sample.first("organism_ch1") for sample in samples}
    sources = [
        rnaseq_counts(series.accession, ASSEMBLIES[name][1]) for name in ASSEMBLIES if name in organisms
    ]
    if not sources:
        raise no_values(series, "NCBI computes no counts for its organism.")
    try:
        return _first_of(sources, network)
    except DownloadError as error:
        raise no_values(
            series, f"NCBI has counts for some series, but none could be had for this one.\n{error}\nOr else:"
        ) from None


def fetch_platform(accession: str, network: Settings | None) -> Path:
    return _first_of([platform_annotation(accession), platform_table(accession)], network)


def fetch_count_genes(counts: str, network: Settings | None) -> Path:
    """The symbols of the Entrez ids in NCBI's counts, whose file name holds the assembly."""
    name = next(
        f"{who}.{assembly}.annot.tsv.gz" for who, assembly in ASSEMBLIES.values() if assembly in counts
    )
    address = f"{GEO_PAGES}/download/?type=rnaseq_counts&format=file&file={name}"
    return fetch(source_of(address, name=name), network)


def _first_of(sources: Sequence[Source], network: Settings | None) -> Path:
    """A file that is already there wins, so that nothing is asked for offline."""
    faults = []
    for source in sorted(sources, key=lambda source: not (FOLDER / source.name).exists()):
        try:
            return fetch(source, network)
        except DownloadError as error:
            faults.append(str(error))
    raise DownloadError("\nOr else: ".join(faults))
