"""Run both methods on simulated data, as DiffCoEx's authors set them, and score what each recovers."""

import numpy as np
import pandas as pd

from diffcoexpress.coxpress.method import CoXpress, Groups
from diffcoexpress.diffcoex.method import DiffCoEx
from diffcoexpress.notebook import NAME, study_of
from diffcoexpress.reproduce.simulation import simulate
from diffcoexpress.stats.partition import jaccard

MIN_SIZE = 21
SETTINGS = {
    "diffcoex": {
        "preset": "paper", "beta": 1, "clustering": "static", "cut_height": 0.875, "min_size": MIN_SIZE,
        "merge_height": 0,
    },
    "coxpress": {"preset": "paper", "correlation": "spearman", "absolute": True, "cut_height": 0.65},
}  # fmt: skip
# The authors judge a coXpress group by its fall in mean correlation. This is half the least planted change.
LEAST_FALL = 0.2
# Under the paper's numbers: the kind of change, and the numbers that `simulate` gives.
PLANTED = {"5": ("subtle", [1]), "6": ("lost", [2]), "7 and 8": ("module to module", [3, 4])}


def recovery_table(seed: int, replicates: int, threads: int = 1) -> pd.DataFrame:
    """For each data set, method and planted change, the Jaccard index with its best matches."""
    rows = []
    for replicate, own_seed in enumerate(np.random.SeedSequence(seed).generate_state(replicates).tolist(), 1):
        values, labels, truth = simulate(own_seed)
        for method, found in _modules(values, labels, threads).items():
            overlaps = jaccard(truth, found)
            best = np.pad(overlaps, ((1, 0), (1, 0))).argmax(axis=1)
            for modules, (change, numbers) in PLANTED.items():
                planted, matched = np.isin(truth, numbers), np.isin(found, best[numbers]) & (found > 0)
                score = (planted & matched).sum() / (planted | matched).sum()
                rows.append(
                    (replicate, method, modules, change, np.count_nonzero(np.unique(best[numbers])), score)
                )
    return pd.DataFrame(rows, columns=["replicate", "method", "planted", "change", "matches", "jaccard"])


def _modules(values: np.ndarray, labels: np.ndarray, threads: int) -> dict[str, np.ndarray]:
    as_it_is = {"values": "log", "normalise": "none", "max_genes": "all"}
    frame = pd.DataFrame(values).add_prefix("gene", axis=0).add_prefix("sample")
    study, config, _ = study_of(frame, labels, as_it_is, None, **SETTINGS)
    settings = config["comparisons"][NAME]
    coxpress = CoXpress(study, settings["coxpress"], threads)
    clusters = coxpress.find()[:1]
    groups = Groups.of(clusters)
    (first, second), _ = coxpress.measure(groups, coxpress.profiles)
    changed = groups.numbers[(groups.sizes >= MIN_SIZE) & (first - second >= LEAST_FALL)]
    return {
        "DiffCoEx": DiffCoEx(study, settings["diffcoex"], threads).find().modules,
        "coXpress": clusters[0] * np.isin(clusters[0], changed),
    }
