"""What the rules need to know of coXpress's settings before any job starts."""

COXPRESS_DATA_KEYS = ("correlation", "drop_outliers")
COXPRESS_SEARCH_KEYS = (*COXPRESS_DATA_KEYS, "absolute", "linkage", "cut_height")
COXPRESS_TEST_KEYS = (*COXPRESS_DATA_KEYS, "absolute", "min_size", "random_groups", "bootstraps")
