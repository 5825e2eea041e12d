"""The tables of both tests, for each module and pair of modules."""

import numpy as np
import pandas as pd

from diffcoexpress.diffcoex.method import DiffCoEx
from diffcoexpress.diffcoex.published import Published, published_test
from diffcoexpress.stats.parallel import Progress
from diffcoexpress.stats.verdicts import null_table, verdict_columns


def significance_tables(
    method: DiffCoEx, modules: np.ndarray, null: np.ndarray, seed: int, progress: Progress = None
) -> dict[str, pd.DataFrame]:
    """`null` holds the best score of each rediscovery."""
    study = method.study
    blocks = method.blocks(modules)
    scores = blocks.scores()
    if modules.any():
        correlation, permutations = method.settings["correlation"], method.settings["permutations"]
        published = published_test(study, correlation, modules, permutations, seed, method.threads, progress)
    else:
        published = Published(*np.empty((2, 3, 1 + len(scores), 0, 0)))
    a, b = np.triu_indices(modules.max())

    def table(test: int, score: np.ndarray) -> pd.DataFrame:
        (dispersion, t, absolute), p = published.observed[:, test, a, b], published.p[:, test, a, b]
        return pd.DataFrame(
            {"module_a": a + 1, "module_b": b + 1, "dispersion": dispersion, "p_published": p[0]}
            | verdict_columns(score[a, b], null)
            | {"score": score[a, b], "t": t, "p_t": p[1], "mean_abs_r_change": absolute, "p_mean_abs_r": p[2]}
        )

    contrasts = []
    for index, (first, second) in enumerate(blocks.contrasts):
        contrast = table(1 + index, scores[index]).assign(
            mean_r_a=blocks.r[first][a, b], mean_r_b=blocks.r[second][a, b]
        )
        contrast.insert(0, "condition_a", study.conditions[first])
        contrast.insert(1, "condition_b", study.conditions[second])
        contrasts.append(contrast)
    return {
        "tests": table(0, scores.max(axis=0)),
        "contrasts": pd.concat(contrasts, ignore_index=True),
        "null": null_table(null),
    }
