"""Overlap and average linkage against PyWGCNA's, on the change matrix of the race against R.

    python benchmarks/peer.py PYTHON

PYTHON is an interpreter that has PyWGCNA, which is no dependency of ours.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from diffcoexpress.diffcoex.change import change_matrix
from diffcoexpress.stats.correlation import Pool
from measure import measure, shared_data

TIMED = """
import time, numpy as np
{imports}
change = np.load("change.npy")
started = time.perf_counter()
{work}
print(time.perf_counter() - started)
np.save("{name}.npy", tree[:, 2])
"""
OURS = TIMED.format(
    name="ours",
    imports="from diffcoexpress.diffcoex.linkage import average_linkage\n"
    "from diffcoexpress.diffcoex.similarity import overwrite_with_overlap\n"
    "from diffcoexpress.stats.parallel import serial_blas",
    work="serial_blas(overwrite_with_overlap)(change, 2)\ntree = average_linkage(change)",
)
THEIRS = TIMED.format(
    name="theirs",
    imports="from PyWGCNA import WGCNA\nfrom scipy.spatial.distance import squareform",
    work="overlap = WGCNA.TOMsimilarity(change, TOMType='unsigned').to_numpy()\ndel change\n"
    "tree = WGCNA.hclust(squareform(1 - overlap, checks=False), method='average')",
)

if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    sheet = pd.read_table(shared_data() / "all/b_vs_t.samples.tsv", index_col=0)
    values = pd.read_table(shared_data() / "all/all.tsv.gz", index_col=0)[sheet.index].to_numpy()
    labels = pd.factorize(sheet["condition"])[0]
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        np.save(
            folder / "change.npy",
            change_matrix(Pool(values, labels, "spearman").profiles(labels), 4, "standard", 2),
        )
        for name, python, code in (("diffcoexpress", sys.executable, OURS), ("PyWGCNA", sys.argv[1], THEIRS)):
            usage = measure([python, "-c", code], folder)
            print(f"{name}: {float(usage.printed.split()[-1]):.1f} s, {usage.peak_mb / 1000:.2f} GB")
        np.testing.assert_allclose(np.load(folder / "ours.npy"), np.load(folder / "theirs.npy"), atol=1e-4)
