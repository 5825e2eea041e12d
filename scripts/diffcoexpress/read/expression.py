"""What every reader gives."""

from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from diffcoexpress.choices import Choice
from diffcoexpress.read.sheet import Sheet

Technology = Literal["array", "sequencing"]


@dataclass(frozen=True)
class Expression:
    """Values as a source holds them, features by samples. Features may repeat, and values may be NaN.

    `sheet` has a row for each column of `values`, and `left_out` names the source's other samples.
    `warnings` are the decisions that the user should see on the terminal.
    """

    values: np.ndarray
    features: list[str]
    sheet: Sheet
    left_out: list[str] = field(default_factory=list)
    technology: Technology | None = None
    platform: str | None = None
    choices: list[Choice] = field(default_factory=list)
    warnings: list[Choice] = field(default_factory=list)
