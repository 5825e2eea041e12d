"""Read and prepare files as the rule does, and write GEO's formats."""

import pandas as pd

from diffcoexpress.config import conform, load_schema
from diffcoexpress.prepare.pipeline import prepare_expression
from diffcoexpress.read.dataset import File, read_dataset

AS_IT_IS = {"values": "log", "normalise": "none", "max_genes": "all"}


def settings(**given):
    return conform({"expression": "unused"} | given, load_schema("dataset.schema.yaml"))


def read(path, sheet=None, **options):
    return read_dataset([File(str(path))], File(str(sheet)) if sheet else None, **options)


def prepared(path, sheet=None, **given):
    return prepare_expression(read(path, sheet), settings(**given))


def frame_of(result):
    """The values of an `Expression` or a `Prepared`, with their names."""
    matrix = getattr(result, "matrix", result)
    return pd.DataFrame(matrix.values, list(matrix.features), result.sheet["sample"])


def decided(result):
    return {choice.setting: choice.value for choice in result.choices}


def series_matrix(frame, fields, accession="GSE1", platform="GPL1", kind="array", organism="Homo sapiens"):
    """`fields` are the lines of characteristics, each with a cell for every sample."""
    count = frame.shape[1]
    sample_fields = [
        ("title", [f"title {name}" for name in frame]),
        ("geo_accession", frame.columns),
        ("type", ["RNA" if kind == "array" else "SRA"] * count),
        ("organism_ch1", [organism] * count),
        *(("characteristics_ch1", cells) for cells in fields),
        ("platform_id", [platform] * count),
        ("data_row_count", [len(frame)] * count),
    ]
    lines = [
        '!Series_title\t"A series"',
        f'!Series_geo_accession\t"{accession}"',
        f'!Series_type\t"Expression profiling by {kind}"',
        '!Series_supplementary_file\t"ftp://example.org/counts.csv.gz"',
        "",
        *("\t".join([f"!Sample_{key}", *(f'"{cell}"' for cell in cells)]) for key, cells in sample_fields),
        "!series_matrix_table_begin",
        frame.to_csv(sep="\t", index_label="ID_REF", quoting=2).strip(),
        "!series_matrix_table_end\n",
    ]
    return "\n".join(lines)


def platform_soft(accession, genes):
    rows = "".join(f"{probe}\t{symbol}\t{entrez}\n" for probe, (symbol, entrez) in genes.items())
    return (
        f"^PLATFORM = {accession}\n!Platform_title = Array {accession}\n!platform_table_begin\n"
        f"ID\tGene Symbol\tENTREZ_GENE_ID\n{rows}!platform_table_end\n"
    )


def family_soft(platforms, accession="GSE1"):
    """`platforms` maps each accession to a frame of its samples."""
    samples = [(platform, name, frame[name]) for platform, frame in platforms.items() for name in frame]
    text = f"^DATABASE = GeoMiame\n!Database_name = GEO\n^SERIES = {accession}\n!Series_type = array\n"
    text += "".join(f"!Series_sample_id = {name}\n" for _, name, _ in samples)
    for platform, frame in platforms.items():
        text += platform_soft(platform, {probe: (f"{platform}{probe}", 1) for probe in frame.index})
    for platform, name, column in samples:
        rows = "".join(f"{probe}\tP\t{value}\n" for probe, value in column.dropna().items())
        text += (
            f"^SAMPLE = {name}\n!Sample_title = title {name}\n!Sample_platform_id = {platform}\n"
            f"!Sample_data_row_count = {len(column)}\n"
            f"!sample_table_begin\nID_REF\tABS_CALL\tVALUE\n{rows}!sample_table_end\n"
        )
    return text


def dataset_soft(frame, subsets):
    """`subsets` maps each level of the subset type `agent` to its samples."""
    text = "^DATABASE = Geo\n!Database_name = GEO\n^DATASET = GDS1\n!dataset_platform = GPL1\n"
    for number, (level, samples) in enumerate(subsets.items()):
        text += (
            f"^SUBSET = GDS1_{number}\n!subset_description = {level}\n"
            f"!subset_sample_id = {','.join(samples)}\n!subset_type = agent\n"
        )
    text += "^DATASET = GDS1\n#ID_REF = Platform reference identifier\n#IDENTIFIER = identifier\n"
    text += "".join(f"#{name} = Value for {name}: title {name}; src: liver\n" for name in frame)
    table = frame.copy()
    table.insert(0, "IDENTIFIER", [f"gene{probe}" for probe in frame.index])
    rows = table.to_csv(sep="\t", index_label="ID_REF", na_rep="null")
    return f"{text}!dataset_table_begin\n{rows}!dataset_table_end\n"
