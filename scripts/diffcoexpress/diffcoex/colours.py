"""A name for each module that is also its colour in figures."""

import numpy as np

# CSS colours. The first eight follow Okabe and Ito's palette, which colour-blind readers can tell apart.
NAMES = (
    "steelblue", "orange", "seagreen", "palevioletred", "skyblue", "chocolate", "gold", "black",
    "navy", "darkkhaki", "purple", "turquoise", "maroon", "pink", "darkolivegreen", "slateblue",
    "wheat", "teal", "crimson", "palegreen",
)  # fmt: skip
NO_MODULE = "grey"


def colours(modules: np.ndarray) -> np.ndarray:
    """When the names run out they come round again, as `steelblue2` and so on."""
    laps = (divmod(index, len(NAMES)) for index in range(modules.max(initial=0)))
    return np.array([NO_MODULE, *(f"{NAMES[name]}{lap + 1 if lap else ''}" for lap, name in laps)])[modules]
