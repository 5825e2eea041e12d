"""Eigengenes, and the merging of modules whose eigengenes are alike."""

import numpy as np

from diffcoexpress.stats.correlation import unit_rows
from diffcoexpress.stats.partition import members
from diffcoexpress.stats.trees import correlated_groups


def eigengene(z: np.ndarray) -> np.ndarray:
    """The first principal component of centred rows, of unit length and signed to agree with their mean."""
    if len(z) < z.shape[1]:
        component = np.linalg.eigh(z @ z.T)[1][:, -1] @ z
        component /= np.linalg.norm(component) or 1
    else:
        component = np.linalg.eigh(z.T @ z)[1][:, -1]
    return component if component @ z.sum(axis=0) >= 0 else -component


def merge_close(labels: np.ndarray, expression: np.ndarray, height: float) -> np.ndarray:
    """Cluster the eigengenes by 1 − r and cut at `height`, until nothing more merges."""
    z = unit_rows(expression)
    while labels.max() > 1:
        eigengenes = np.array([eigengene(z[genes]) for genes in members(labels)])
        merged = correlated_groups(eigengenes, 1 - height)
        if merged.max() == labels.max():
            break
        labels = np.append(0, merged)[labels]
    return labels
