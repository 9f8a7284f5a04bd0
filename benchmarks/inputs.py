"""Generated inputs that several benchmarks share."""

import numpy as np


def blobs(rows: int, columns: int, centres: int = 12, seed: int = 0) -> np.ndarray:
    """Gaussian groups of unequal size and spread, some of them overlapping."""
    rng = np.random.default_rng(seed)
    group = rng.choice(centres, rows, p=rng.dirichlet(np.full(centres, 4.0)))
    values = rng.normal(size=(rows, columns))
    values *= rng.uniform(0.7, 1.5, centres)[group, None]
    values += rng.normal(scale=9 / np.sqrt(columns), size=(centres, columns))[group]
    return values
