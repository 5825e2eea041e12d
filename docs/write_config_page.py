"""Write docs/config.md from the schemas: `./run dev python docs/write_config_page.py`."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from diffcoexpress.config import Settings, load_schema

PAGE = Path(__file__).with_name("config.md")
OPENING = """<!-- Written by write_config_page.py from config/schemas. Do not edit. -->
# Config keys

[config/README.md](../config/README.md) shows a whole config. An unknown key is an error.
"""
TYPES = {
    "string": "text",
    "integer": "a whole number",
    "number": "a number",
    "boolean": "`true` or `false`",
    "array": "a list",
    "object": "a mapping",
}
BOUNDS = {"minimum": "from", "exclusiveMinimum": "above", "maximum": "up to"}


def code(value: Any) -> str:
    return "`" + json.dumps(value, ensure_ascii=False).replace('"', "") + "`"


def takes(rules: Settings) -> str:
    if "expects" in rules:
        return rules["expects"]
    if "enum" in rules:
        return ", ".join(map(code, rules["enum"]))
    if "enum" in rules.get("items", {}):
        return f"a list of {takes(rules['items'])}"
    types = rules.get("type", [])
    kinds = " or ".join(
        TYPES[kind] for kind in ([types] if isinstance(types, str) else types) if kind in TYPES
    )
    return " ".join([kinds, *(f"{word} {rules[bound]}" for bound, word in BOUNDS.items() if bound in rules)])


def sections(schema: Settings, path: str) -> Iterator[str]:
    """A table of the keys of `schema`, then one for each key that has keys of its own."""
    presets = schema.get("presets", {})
    columns = ["Key", "Takes", "Default", *(f"Preset `{name}`" for name in presets), "Meaning"]
    rows, nested = [columns, ["---"] * len(columns)], []
    for key, rules in schema["properties"].items():
        named = rules.get("additionalProperties")
        if rules.get("properties") and "expects" not in rules:
            nested.append((rules, f"{path}{key}."))
        elif isinstance(named, dict) and "properties" in named:
            nested.append((named | {"description": rules.get("description", "")}, f"{path}{key}.NAME."))
        else:
            default = "" if rules.get("default") is None else code(rules["default"])
            default = "required" if key in schema.get("required", []) else default
            in_presets = [code(preset[key]) if key in preset else "" for preset in presets.values()]
            rows.append([f"`{key}`", takes(rules), default, *in_presets, rules.get("description", "")])
            if rules.get("properties") and "string" not in rules["type"]:
                nested.append((rules, f"{path}{key}."))
    table = "\n".join(
        "| " + " | ".join(cell.strip().replace("|", r"\|") for cell in row) + " |" for row in rows
    )
    title = f"`{path.removesuffix('.')}`" if path else "Top level"
    yield f"## {title}\n\n{schema.get('description', '').strip()}\n\n{table}\n"
    for rules, inner_path in nested:
        yield from sections(rules, inner_path)


def page() -> str:
    source = load_schema("source.schema.yaml")
    source = source | {
        "description": "A mapping that stands for a file under `expression`, `samples` or `annotation`."
    }
    return "\n".join([OPENING, *sections(load_schema(), ""), *sections(source, "{source: ...}")])


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
