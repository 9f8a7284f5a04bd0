"""Simulated single cells."""

import anndata
import numpy as np
import pandas as pd
from scipy import sparse


def counted_cells(cells, genes):
    rng = np.random.default_rng(0)
    rates = rng.lognormal(-2, 1, genes) * rng.lognormal(0, 0.7, (6, genes))
    counts = rng.poisson(rates[rng.integers(6, size=cells)] * rng.uniform(0.5, 2, (cells, 1)))
    var = pd.DataFrame(index=[f"gene{at}" for at in range(genes)])
    return anndata.AnnData(sparse.csr_matrix(counts, dtype=np.float32), var=var)


def log_normalised(cells):
    counts, logged = cells.X.toarray(), cells.copy()
    logged.X = np.log1p(1e4 * counts / counts.sum(axis=1, keepdims=True))
    return logged


def batched_cells(cells):
    """Three types from three donors, who shift X_pca by more. Also the values without the shift."""
    rng = np.random.default_rng(0)
    kind, donor = rng.integers(3, size=cells), np.arange(cells) % 3
    clean = 8 * np.eye(20)[kind] + rng.normal(size=(cells, 20))
    obs = {"type": [f"t{each}" for each in kind], "donor": [f"d{each}" for each in donor]}
    obs = pd.DataFrame(obs, [f"c{at}" for at in range(cells)], dtype="category")
    shifted = (clean + 10 * np.eye(20)[10 + donor]).astype(np.float32)
    return anndata.AnnData(counted_cells(cells, 60).X, obs, obsm={"X_pca": shifted}), clean
