"""Check a config against its schema, and fill in the defaults and presets that the schema holds."""

from copy import deepcopy
from functools import cache
from typing import Any

import yaml
from jsonschema import Draft202012Validator, ValidationError

from diffcoexpress.errors import InputError, suggestion
from diffcoexpress.paths import WORKFLOW_ROOT

Settings = dict[str, Any]


@cache
def load_schema(name: str = "config.schema.yaml") -> Settings:
    """A schema from `config/schemas`, with the files that it refers to put in place."""
    text = (WORKFLOW_ROOT / "config" / "schemas" / name).read_text(encoding="utf-8")
    return _inlined(yaml.load(text, Loader=getattr(yaml, "CSafeLoader", yaml.SafeLoader)))


def resolve(config: Settings) -> Settings:
    """The whole config, checked, with every key present."""
    resolved = conform(config, load_schema())
    for name, comparison in resolved["comparisons"].items():
        if comparison["dataset"] not in resolved["datasets"]:
            raise InputError(
                f"Config, comparisons.{name}.dataset: there is no data set {comparison['dataset']!r}. "
                + suggestion(comparison["dataset"], resolved["datasets"])
            )
    return resolved


def conform(value: Settings, schema: Settings) -> Settings:
    """A copy of `value` that is checked against `schema` and holds its defaults."""
    value = _with_text_keys(value)
    errors = list(Draft202012Validator(schema).iter_errors(value))
    if errors:
        # A misspelt key also leaves a required one missing; the spelling is the cause.
        raise InputError(_explain(min(errors, key=lambda error: error.validator != "additionalProperties")))
    return _with_defaults(value, schema)


def _inlined(node: Any) -> Any:
    if not isinstance(node, dict):
        return node
    own = {key: _inlined(child) for key, child in node.items() if key != "$ref"}
    return load_schema(node["$ref"]) | own if "$ref" in node else own


def _with_text_keys(value: Any) -> Any:
    if isinstance(value, dict):
        return {str(key): _with_text_keys(child) for key, child in value.items()}
    return [_with_text_keys(item) for item in value] if isinstance(value, list | tuple) else value


def _with_defaults(value: Any, schema: Settings) -> Any:
    if value is True and "presets" in schema:
        value = {}
    if not isinstance(value, dict):
        return value
    properties = schema.get("properties", {})
    defaults = {key: rules["default"] for key, rules in properties.items() if "default" in rules}
    preset = schema.get("presets", {}).get((defaults | value).get("preset"), {})
    others = schema.get("additionalProperties")
    return {
        key: _with_defaults(child, properties.get(key, others if isinstance(others, dict) else {}))
        for key, child in (deepcopy(defaults | preset) | value).items()
    }


def _explain(error: ValidationError) -> str:
    place = ".".join(str(step) for step in error.absolute_path)
    return f"Config{', ' + place if place else ''}: {_fault(error)}"


def _fault(error: ValidationError) -> str:
    given: Any = error.instance
    schema: Any = error.schema
    if error.validator == "additionalProperties":
        unknown = next(key for key in given if key not in schema["properties"])
        return f"unknown key {unknown!r}. {suggestion(unknown, schema['properties'])}"
    if error.validator == "required":
        missing = next(key for key in schema["required"] if key not in given)
        return f"the key {missing!r} is missing. {schema['properties'][missing].get('description', '')}"
    if error.validator == "enum":
        return f"{given!r} is not allowed. {suggestion(given, schema['enum'])}"
    if "expects" in schema:
        return f"{given!r} is not allowed; it must be {schema['expects']}."
    return f"{error.message}."
