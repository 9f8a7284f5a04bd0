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
