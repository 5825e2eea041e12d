"""Fetch files on the submitting host."""

from dataclasses import asdict
from types import SimpleNamespace

from diffcoexpress.download.record import edition
from diffcoexpress.download.source import FOLDER, Source, is_url, source_of

DOWNLOADS = {}
CHECKED = f"{FOLDER}/checked"
# Snakemake does not compare parameters that are objects, so another mirror or timeout reruns nothing.
NETWORK = SimpleNamespace(**SETTINGS["downloads"])

# The link to a file that was deleted would stop Snakemake.
for link in Path(CHECKED).glob("*"):
    if not link.exists():
        link.unlink(missing_ok=True)


def local_file(source, fallbacks=(), checksum=None, name=None):
    """What a rule takes as input for a path, a URL or a `Source`."""
    if not isinstance(source, Source):
        if not is_url(source):
            return source
        with plain_errors():
            source = source_of(source, fallbacks, checksum, name)
    known = DOWNLOADS.setdefault(source.name, source)
    if known.addresses[0] != source.addresses[0]:
        sys.exit(f"Error: {known.addresses[0]} and {source.addresses[0]} are both saved as {source.name}.")
    DOWNLOADS[source.name] = Source(
        source.name,
        tuple(dict.fromkeys(known.addresses + source.addresses)),
        tuple(dict.fromkeys(known.checksums + source.checksums)),
    )
    return f"{CHECKED}/{source.name}"


def tried(files):
    """For each download among `files`, a file that is empty if it arrived and else holds the reason."""
    return [f"{FOLDER}/tried/{Path(file).name}.txt" for file in files if file.startswith(f"{CHECKED}/")]


@cache
def edition_at_start(name):
    return edition(FOLDER / name)


# Snakemake deletes an output before it runs the rule, and after a failure. So the file in
# resources/downloads/, which may be the user's, is no output: the output is a link to it.
rule download:
    output:
        CHECKED + "/{download}",
    log:
        "logs/download/{download}.log",
    localrule: True
    conda:
        ENV
    threads: 1
    resources:
        **by_input(memory_mb=200, minutes=120),
    params:
        code=code_of("download.py"),
        source=lambda wildcards: asdict(DOWNLOADS[wildcards.download]),
        edition=lambda wildcards: edition_at_start(wildcards.download),
        network=NETWORK,
    script:
        "../scripts/download.py"


rule try_download:
    output:
        f"{FOLDER}/tried/" + "{download}.txt",
    log:
        "logs/try_download/{download}.log",
    localrule: True
    conda:
        ENV
    threads: 1
    resources:
        **by_input(memory_mb=200, minutes=120),
    params:
        code=code_of("try_download.py"),
        source=lambda wildcards: asdict(DOWNLOADS[wildcards.download]),
        edition=lambda wildcards: edition_at_start(wildcards.download),
        network=NETWORK,
    script:
        "../scripts/try_download.py"
