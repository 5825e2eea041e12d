"""The text of the config that `init` writes."""

import sys
from typing import Any

import yaml

from diffcoexpress.config import load_schema


def quoted(value: str | list[str]) -> str:
    """YAML on one line, which reads back as the same text whatever it holds."""
    style: dict[str, Any] = {"default_style": '"', "default_flow_style": True, "allow_unicode": True}
    return yaml.safe_dump(value, width=sys.maxsize, **style).strip()


def config_text(config: dict[str, Any], other_columns: dict[str, list[str]], organism: str | None) -> str:
    """`config`, of one data set and one comparison, with the keys that users most often want as comments."""
    ((dataset_name, dataset),) = config["datasets"].items()
    ((comparison_name, comparison),) = config["comparisons"].items()
    max_genes = load_schema("dataset.schema.yaml")["properties"]["max_genes"]["default"]
    lines = [
        "# Every key is explained in docs/config.md. Paths start at the folder in which you run.",
        "datasets:",
        "  # An organism brings GO and KEGG enrichment, for which over 1 GB is downloaded once.",
        *_section(
            dataset_name,
            dataset,
            organism=organism or "human  # or mouse, rat, yeast, ...",
            max_genes=f"{max_genes}  # how many of the most variable genes to analyse, or all",
            exclude_samples="[s1, s2]",
        ),
        "",
        "comparisons:",
        "  # Changes are stated for the first condition against the others, so put the reference last.",
        *_section(
            comparison_name,
            comparison,
            pair_by="patient  # if samples come in pairs",
            adjust_for="[batch]  # effects to remove first",
        ),
    ]
    if other_columns:
        lines.append("    # Columns that could stand after `by`, with their conditions:")
        lines += [f"    #   {quoted(column)}: {quoted(values)}" for column, values in other_columns.items()]
    if "downloads" in config:
        lines += ["", "downloads:", f"  mirror: {quoted(config['downloads']['mirror'])}"]
    return "\n".join(lines) + "\n"


def _section(name: str, settings: dict[str, Any], **hints: str) -> list[str]:
    return [
        f"  {quoted(name)}:",
        *(f"    {key}: {quoted(value)}" for key, value in settings.items()),
        *(f"    # {key}: {hint}" for key, hint in hints.items() if key not in settings),
    ]
