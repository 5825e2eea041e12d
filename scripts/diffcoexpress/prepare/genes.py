"""Give each feature its gene, from the config's annotation or else from what the source offers."""

from collections import Counter
from collections.abc import Sequence

from diffcoexpress.choices import Choice
from diffcoexpress.config import Settings
from diffcoexpress.errors import InputError
from diffcoexpress.read.annotation import SEVERAL, Gene, read_annotation, unversioned
from diffcoexpress.read.soft import geo_format


def own_genes(
    features: Sequence[str], expression: str, counts: str | None, platform: str | None, network: Settings
) -> tuple[list[Gene], list[Choice]]:
    """The genes without an `annotation`, and a warning if a GEO source's could not be had."""
    themselves = [Gene(unversioned(name), name if counts else "") for name in features]
    if not (platform or counts):
        return themselves, []
    from diffcoexpress.read.geo_files import fetch_count_genes, fetch_platform

    # The analysis can do without, so an offline machine should not wait for retries.
    network = network | {"retries": min(network["retries"], 1)}
    try:
        if counts:
            path = str(fetch_count_genes(counts, network))
        elif platform and geo_format(expression) == "matrix":
            path = str(fetch_platform(platform, network))
        else:
            path = expression
        return read_annotation(path, features, platform), []
    except InputError as error:
        reason = (
            "The features keep their ids, since no symbols could be had. To get them, set the data set's "
            f"`annotation` to {platform + ' or to ' if platform else ''}a table of features and genes. "
            + " ".join(str(error).split())
        )
        return themselves, [Choice("annotation", "none", reason)]


def counted(genes: Sequence[Gene]) -> list[Choice]:
    """How many features have no gene, several genes, or a gene that others have too."""
    names = Counter(gene.name for gene in genes)
    facts = {
        "features without a gene": (names.pop("", 0), "features have no known gene."),
        "features of several genes": (
            sum(count for name, count in names.items() if SEVERAL in name),
            "features measure several genes.",
        ),
        "genes with several features": (
            sum(count > 1 for count in names.values()),
            "genes have several features. Each is analysed on its own, and enrichment counts the gene once.",
        ),
    }
    return [Choice(name, str(count), f"{count:,} {text}") for name, (count, text) in facts.items() if count]
