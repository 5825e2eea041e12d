"""The templates, with escaping on."""

import base64
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from diffcoexpress import __version__


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def in_words(items: Any) -> str:
    *others, last = map(str, items)
    return f"{', '.join(others)} and {last}" if others else last


def data_address(path: str | Path, media_type: str) -> str:
    return f"data:{media_type};base64,{base64.b64encode(Path(path).read_bytes()).decode()}"


TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
TEMPLATES.filters |= {
    "counted": counted,
    "in_words": in_words,
    "r": lambda value: f"{value:z.2f}".replace("-", "−"),
    "p": lambda value: f"{value:.2g}".replace("-", "−"),
    "thousands": lambda value: f"{int(value):,}",
}
TEMPLATES.tests["known"] = lambda value: value is not None and value == value
TEMPLATES.globals |= {"version": __version__, "data_address": data_address}


def render(template: str, **values: Any) -> str:
    return TEMPLATES.get_template(template).render(values)
