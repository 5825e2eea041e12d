"""Settle the modules that the tree gave.

The tree glues some modules together, cuts others in two and lets unrelated genes ride along. So its
branches are broken into pieces; each gene, clustered or not, goes to the piece that it follows best, or
to none; and pieces that behave alike are joined again.
"""

import numpy as np

from diffcoexpress.diffcoex.blocks import Blocks, blocks_of, orient
from diffcoexpress.stats.correlation import Profiles
from diffcoexpress.stats.partition import by_size
from diffcoexpress.stats.trees import groups_of

HALVINGS = 3
ROUNDS = 3
SMALLEST_PIECE = 8
# Halving is quadratic in a branch's size; the genes beyond this number come back when all are reassigned.
LARGEST_BRANCH = 2000
# Without a cap, a tight core would shed every member that is a little noisier than itself.
TIGHTEST = 0.8
# Two pieces are one if, in every condition, their own mean correlations are this close ...
OWN_GAP = 0.3
# ... and that between them is within this much of their own, and somewhere this share of it.
CROSS_GAP = 0.2
CROSS_SHARE = 0.7
# They are also one if both clearly change, and the change between them is within this ratio of their own.
CLEAR_CHANGE = 3
CHANGE_RATIO = 0.6
# That is for pieces whose lasting coexpression, at least this strong, hides the factor that they share.
# Any others would be joined by genes that happen to follow them in a few samples.
LASTING = 0.15


def refine(labels: np.ndarray, clustered: np.ndarray, profiles: Profiles, min_size: int) -> np.ndarray:
    """`clustered` lists the genes that were in the tree, the most changed first."""
    smallest = min(SMALLEST_PIECE, min_size)
    pieces = [clustered[labels[clustered] == label][:LARGEST_BRANCH] for label in range(labels.max() + 1)]
    for _ in range(HALVINGS):
        pieces = [half for genes in pieces for half in _halves(genes, profiles)]
    labels = np.zeros_like(labels)
    for number, genes in enumerate(pieces, start=1):
        labels[genes] = number
    labels = by_size(labels, smallest)
    orientation = orient(labels, profiles)
    for rounds_left in reversed(range(ROUNDS)):
        if labels.any():
            labels, orientation = _reassigned(labels, orientation, profiles)
            labels = by_size(labels, smallest)
        if labels.any():
            labels, orientation = _joined(labels, orientation, profiles, min_size, last=not rounds_left)
    return by_size(labels, min_size)


def _halves(genes: np.ndarray, profiles: Profiles) -> list[np.ndarray]:
    """Split by the main contrast in who is correlated with whom, whatever the sign or the condition."""
    if len(genes) < 2 * SMALLEST_PIECE:
        return [genes]
    shared = np.sum([np.square(z @ z.T) for z in profiles.take(genes).conditions], axis=0)
    np.fill_diagonal(shared, 0)
    shared -= shared.mean(axis=0)
    shared -= shared.mean(axis=1, keepdims=True)
    contrast = shared[np.einsum("ij,ij->i", shared, shared).argmax()]
    for _ in range(10):
        contrast = shared @ contrast
        contrast /= np.linalg.norm(contrast) or 1
    halves = [genes[contrast > 0], genes[contrast <= 0]]
    return halves if min(map(len, halves)) >= SMALLEST_PIECE else [genes]


def _reassigned(
    labels: np.ndarray, orientation: np.ndarray, profiles: Profiles
) -> tuple[np.ndarray, np.ndarray]:
    """Give each gene to the module with the best odds, if they are better than those of being unrelated.

    A member is taken to share one normal factor with its module, as strongly as the others do in
    each condition. The prior odds are the module's share of all genes.
    """
    blocks = blocks_of(labels, orientation, profiles)
    within = np.clip(blocks.within, 0, TIGHTEST)
    freedom = profiles.sizes[:, None] - 1
    weight = freedom / (1 - within)
    # Each gene's mean correlation with each module's genes, weighted and summed over the conditions.
    lean = profiles.z @ (blocks.means.z.T * np.repeat(weight, profiles.sizes, axis=0)).astype(
        profiles.z.dtype
    )
    inside = np.flatnonzero(labels)
    own = labels[inside] - 1
    size = blocks.sizes[own]
    lean[inside, own] = (lean[inside, own] * size - orientation[inside] * weight.sum(axis=0)[own]) / (
        size - 1
    )
    cost = (weight * within + freedom * np.log1p(-within) / 2).sum(axis=0) - np.log(
        blocks.sizes / len(labels)
    )
    best = (np.abs(lean) - cost).argmax(axis=1)
    lean = lean[np.arange(len(labels)), best]
    return np.where(np.abs(lean) > cost[best], best + 1, 0), np.where(lean < 0, -1, 1).astype(np.int8)


def _joined(
    labels: np.ndarray, orientation: np.ndarray, profiles: Profiles, min_size: int, last: bool
) -> tuple[np.ndarray, np.ndarray]:
    """Only the last round may join pieces that one factor with fixed signs could not hold together."""
    blocks = blocks_of(labels, orientation, profiles)
    sign = np.where(blocks.r.sum(axis=0) < 0, -1, 1).astype(np.int8)
    alike = _coexpressed_alike(blocks, blocks.r * sign)
    if last:
        # Genes whose sign flips are a module of their own, unless they are too few.
        too_few = np.minimum.outer(blocks.sizes, blocks.sizes) < min_size
        alike |= _coexpressed_alike(blocks, np.abs(blocks.r)) & too_few
        alike |= _changed_alike(blocks)
    np.fill_diagonal(alike, True)
    group = groups_of(alike.argmax(axis=1), len(alike))
    leader = np.unique(group, return_index=True)[1][group - 1]
    turn = np.append(1, sign[leader, np.arange(len(group))]).astype(np.int8)
    return np.append(0, group)[labels], orientation * turn[labels]


def _coexpressed_alike(blocks: Blocks, between: np.ndarray) -> np.ndarray:
    within = np.maximum(blocks.within, 0)
    own = np.sqrt(within[:, :, None] * within[:, None])
    close = (own - between < CROSS_GAP) & (np.abs(within[:, :, None] - within[:, None]) < OWN_GAP)
    return close.all(axis=0) & (np.abs(between) > CROSS_SHARE * own).any(axis=0)


def _changed_alike(blocks: Blocks) -> np.ndarray:
    alike = np.zeros(blocks.r.shape[1:], dtype=bool)
    for first, second in blocks.contrasts:
        difference = blocks.r[first] - blocks.r[second]
        clear = blocks.change(first, second).diagonal() > CLEAR_CHANGE
        own = np.sqrt(np.maximum(np.outer(difference.diagonal() * clear, difference.diagonal() * clear), 0))
        alike |= (np.abs(difference) > CHANGE_RATIO * own) & (CHANGE_RATIO * np.abs(difference) < own)
    lasting = blocks.within.min(axis=0) > LASTING
    return alike & (lasting[:, None] | lasting)
