"""What the rules need to know of coXpress's settings before any job starts."""

DATA_KEYS = ("correlation", "drop_outliers")
SEARCH_KEYS = (*DATA_KEYS, "absolute", "linkage", "cut_height")
TEST_KEYS = (*DATA_KEYS, "absolute", "min_size", "random_groups", "bootstraps")
