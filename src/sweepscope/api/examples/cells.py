"""Simulated single-cell counts. No cell or gene is real."""

import numpy as np
import pandas as pd
from scipy import sparse

from sweepscope.api.examples import Example
from sweepscope.data.load import load

TYPES = {"A1": 420, "A2": 300, "B1": 330, "B2": 180, "C": 210, "rare": 60}
"""Types with the same first letter share a lineage, and so most of their marker genes."""
GENES, LINEAGE_GENES, TYPE_GENES = 800, 50, 30


def cells() -> Example:
    from anndata import AnnData

    rng = np.random.default_rng(0)
    base = rng.lognormal(-1, 1, GENES)

    def raised(count: int) -> np.ndarray:
        return np.where(rng.permutation(GENES) < count, 5.0, 1.0)

    lineages = {name[0]: raised(LINEAGE_GENES) for name in TYPES}
    profiles = [base * lineages[name[0]] * raised(TYPE_GENES) for name in TYPES]
    means = np.repeat(profiles, list(TYPES.values()), axis=0)
    means *= rng.lognormal(0, 0.3, (len(means), 1)) * rng.gamma(5, 1 / 5, means.shape)
    counts = AnnData(
        sparse.csr_array(rng.poisson(means), dtype=np.float32),
        obs=pd.DataFrame(
            {"cell_type": np.repeat(list(TYPES), list(TYPES.values()))},
            index=[f"cell{number}" for number in range(len(means))],
        ),
        var=pd.DataFrame(index=[f"gene{number}" for number in range(GENES)]),
    )
    return Example(
        about=(
            f"Simulated data: raw counts of {GENES} genes in {len(means):,} cells of "
            f"{len(TYPES)} types. The column 'cell_type' tells which is which."
        ),
        data=load(counts, label="cell_type"),
        method="kmeans",
        params={"k": range(2, 13), "n_init": 5},
        tune="umap",
    )
