"""The most features that an analysis takes."""

from diffcoexpress.errors import InputError

MOST_FEATURES = 60_000
# No filter is expected to bring a table of more rows within the limit, so reading stops there.
MOST_ROWS_UNSELECTED = 250_000
BYTES_PER_SQUARED_FEATURE = 6


def most_rows(max_genes: int | str) -> int | None:
    return None if isinstance(max_genes, int) and max_genes <= MOST_FEATURES else MOST_ROWS_UNSELECTED


def too_many_features(fact: str) -> InputError:
    gigabytes = BYTES_PER_SQUARED_FEATURE * MOST_FEATURES**2 / 1e9
    return InputError(
        f"{fact}, and the limit is {MOST_FEATURES:,} features: memory grows with their square, to "
        f"{gigabytes:.0f} GB at the limit. Set `max_genes` to {MOST_FEATURES} or less, such as 5000."
    )
