"""What a biologist asks of each module: how it changed, through which genes, and how surely."""

import numpy as np
import pandas as pd

from diffcoexpress.design.feasibility import ALPHA
from diffcoexpress.diffcoex.blocks import BETWEEN_WEIGHT, Blocks, blocks_of, orient
from diffcoexpress.diffcoex.colours import colours
from diffcoexpress.diffcoex.drivers import changes_against
from diffcoexpress.diffcoex.eigengenes import eigengene
from diffcoexpress.diffcoex.method import DiffCoEx
from diffcoexpress.stats.fisher import group_error, pair_error
from diffcoexpress.stats.parallel import serial_blas
from diffcoexpress.stats.partition import members
from diffcoexpress.stats.rediscovery import adjusted_p, critical_score
from diffcoexpress.stats.verdicts import verdict_columns

DRIVER_COLUMNS = ["module", "rank", "feature", "gene", "contribution", "orientation"]
PAIR_COLUMNS = [
    "module", "partner", "rank", "feature_a", "gene_a", "feature_b", "gene_b",
    "condition_a", "condition_b", "r_a", "r_b", "z",
]  # fmt: skip
# Two modules this strongly correlated, with one sign here and the other there, are halves of one.
MIRRORED = 0.85
EXAMPLE_SIZES = np.array([25, 50, 100, 300])


@serial_blas
def summary_tables(
    method: DiffCoEx, modules: np.ndarray, null: np.ndarray, stability: np.ndarray, names: pd.DataFrame
) -> dict[str, pd.DataFrame]:
    study, profiles = method.study, method.profiles
    orientation = orient(modules, profiles)
    blocks = blocks_of(modules, orientation, profiles)
    scores = blocks.scores()
    significant = adjusted_p(scores.max(axis=0), null) <= ALPHA
    genes_of = members(modules)
    numbered = range(1, len(study.conditions) + 1)

    kinds, drivers, pairs = [], [], []
    for module, genes in enumerate(genes_of):
        # A module's own change comes first; another module's change can raise the score against it.
        partner = module if significant[module, module] else int(scores[:, module].max(axis=0).argmax())
        first, second = blocks.contrasts[scores[:, module, partner].argmax()]
        if partner == module:
            kinds.append(_own_change(method, blocks, module, genes, first, second))
        else:
            flips = blocks.between(first)[module, partner] * blocks.between(second)[module, partner] < -(
                MIRRORED**2
            )
            kinds.append("reversed" if flips else "between")

        share, changed = changes_against(profiles, genes, genes_of[partner], first, second)
        table = names.iloc[genes].assign(
            module=module + 1, contribution=share, orientation=orientation[genes]
        )
        for number, z in zip(numbered, profiles.take(genes).conditions, strict=True):
            table[f"mean_r_{number}"] = (z @ (orientation[genes] @ z) - orientation[genes]) / (len(genes) - 1)
        table = table.sort_values("contribution", ascending=False, kind="stable")
        drivers.append(table.assign(rank=np.arange(1, len(genes) + 1)))
        pairs.append(
            changed.join(names.add_suffix("_a"), on="row_a")
            .join(names.add_suffix("_b"), on="row_b")
            .assign(module=module + 1, partner=partner + 1, rank=np.arange(1, len(changed) + 1))
            .assign(condition_a=study.conditions[first], condition_b=study.conditions[second])
        )

    gene_means = np.array([study.values[:, study.labels == number - 1].mean(axis=1) for number in numbered])
    expression = np.array([np.bincount(modules, means)[1:] / blocks.sizes for means in gene_means])
    number_of = np.arange(1, len(genes_of) + 1)
    best = scores.max(axis=(0, 2), initial=0)
    summary = pd.DataFrame(
        {"module": number_of, "colour": colours(number_of), "size": blocks.sizes}
        | verdict_columns(best, null)
        | {
            "change": kinds,
            "partners": [
                ",".join(str(other + 1) for other in np.flatnonzero(row) if other != module)
                for module, row in enumerate(significant)
            ],
            "strongest_in": study.conditions[blocks.within.argmax(axis=0)],
            "weakest_in": study.conditions[blocks.within.argmin(axis=0)],
            "score": best,
            "stability": stability,
            "expression_difference": expression[0] - expression[1:].mean(axis=0),
        }
        | {f"mean_r_{number}": blocks.within[number - 1] for number in numbered}
        | {f"mean_expression_{number}": expression[number - 1] for number in numbered}
    )
    return {
        "summary": summary,
        "drivers": _stacked(drivers, DRIVER_COLUMNS + [f"mean_r_{number}" for number in numbered]),
        "pairs": _stacked(pairs, PAIR_COLUMNS),
        "sensitivity": _sensitivity(len(modules), profiles.sizes, critical_score(null)),
    }


def _own_change(
    method: DiffCoEx, blocks: Blocks, module: int, genes: np.ndarray, first: int, second: int
) -> str:
    """A module is reversed if it stays tight, but only after other genes than before are flipped."""
    within = blocks.within[:, module]
    weak, strong = sorted((first, second), key=lambda condition: within[condition])
    z = method.profiles.take(genes).conditions[weak]
    flipped = np.sign(z @ eigengene(z)) @ z
    at_best = (flipped @ flipped - len(genes)) / (len(genes) * (len(genes) - 1))
    if at_best > 0.6 * within[strong] and at_best > 2 * within[weak]:
        return "reversed"
    return "gained" if strong == first else "lost"


def _sensitivity(genes: int, samples: np.ndarray, critical: float) -> pd.DataFrame:
    """The correlation that, against none in another condition, would be found about half of the time."""
    fewest = np.sort(samples)[:2]
    sizes = EXAMPLE_SIZES[genes > EXAMPLE_SIZES]
    ratio = np.exp(2 * critical * group_error(sizes, *fewest))
    to_pass_the_test = (ratio - 1) / (ratio + sizes - 1)
    # Below this, a typical member's odds are no better than an unrelated gene's.
    to_gather_members = 1 - (sizes / genes) ** (2 / (fewest[0] - 1))
    return pd.DataFrame(
        {
            "size": sizes,
            "within_r": np.maximum(to_pass_the_test, to_gather_members),
            "between_r": np.tanh(critical / BETWEEN_WEIGHT * pair_error(*fewest)),
        }
    )


def _stacked(tables: list[pd.DataFrame], columns: list[str]) -> pd.DataFrame:
    return pd.concat(tables, ignore_index=True)[columns] if tables else pd.DataFrame(columns=columns)
