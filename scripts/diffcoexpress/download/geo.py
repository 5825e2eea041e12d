"""GEO's addresses for an accession."""

import re

from diffcoexpress.download.source import NCBI_FILES, Source, source_of

ACCESSION = re.compile(r"(GDS|GSE|GPL)[0-9]+", re.IGNORECASE)
GEO_PAGES = "https://www.ncbi.nlm.nih.gov/geo"
KINDS = {"GDS": "datasets", "GSE": "series", "GPL": "platforms"}


def accession_of(text: str) -> str | None:
    """The accession in capitals, or None if `text` is none."""
    return text.strip().upper() if ACCESSION.fullmatch(text.strip()) else None


def folder(accession: str) -> str:
    """GEO groups its folders by the thousand: GSE5923 lies in GSE5nnn, and GPL341 in GPLnnn."""
    group = re.sub(r"\d{1,3}$", "nnn", accession)
    return f"{NCBI_FILES}/geo/{KINDS[accession[:3]]}/{group}/{accession}"


def soft(accession: str) -> Source:
    """A DataSet's SOFT file, or a series' family file, which holds all its platforms and samples."""
    suffix = "" if accession.startswith("GDS") else "_family"
    return source_of(f"{folder(accession)}/soft/{accession}{suffix}.soft.gz")


def series_matrix(series: str, platform: str | None = None) -> Source:
    """Name the platform if, and only if, the series has several: each then has a file of its own."""
    stem = f"{series}-{platform}" if platform else series
    return source_of(f"{folder(series)}/matrix/{stem}_series_matrix.txt.gz")


def platform_annotation(platform: str) -> Source:
    """GEO's own annotation, which only platforms with a DataSet have."""
    return source_of(f"{folder(platform)}/annot/{platform}.annot.gz")


def platform_table(platform: str) -> Source:
    """The submitter's table as plain SOFT, without the samples that make a platform's family file huge."""
    query = f"targ=self&acc={platform}&form=text&view=full"
    return source_of(f"{GEO_PAGES}/query/acc.cgi?{query}", name=f"{platform}.soft")


def rnaseq_counts(series: str, assembly: str = "GRCh38.p13") -> Source:
    """The counts, by Entrez id, that NCBI computes for human RNA-seq series."""
    name = f"{series}_raw_counts_{assembly}_NCBI.tsv.gz"
    return source_of(
        f"{GEO_PAGES}/download/?type=rnaseq_counts&acc={series}&format=file&file={name}", name=name
    )
