"""What the rules need to know of DiffCoEx's settings before any job starts."""

DIFFCOEX_DATA_KEYS = ("correlation", "drop_outliers")
DIFFCOEX_SEARCH_KEYS = (
    *DIFFCOEX_DATA_KEYS, "variant", "overlap", "search_genes", "beta", "clustering", "cut_height",
    "deep_split", "assign", "medoids", "min_size", "merge_height", "refine",
)  # fmt: skip


def clustered_count(genes: int, search_genes: int | str) -> int:
    """How many of the genes go through the cubic step."""
    if search_genes == "auto":
        return min(genes, max(1000, min(genes // 4, 4000)))
    return genes if search_genes == "all" else min(genes, int(search_genes))
