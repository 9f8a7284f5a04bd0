"""Finds rows that repeat an earlier row."""

import numpy as np
import pandas as pd

from sweepscope.data.dataset import Dataset
from sweepscope.data.hashes import mixed, row_hashes


def repeats(data: Dataset) -> np.ndarray:
    """A mask of the rows whose features and text equal those of an earlier row."""
    basis = data.basis
    block = data.matrix(basis.key) if basis.key else data.plain_block() if basis.columns else None
    hashes = np.zeros(len(data), np.uint64) if block is None else row_hashes(block)
    said = np.full(len(data), block is not None)
    for column in map(data.column, (basis.columns if block is None else ()) + data.roles.text):
        hashes = mixed(mixed(hashes) + pd.factorize(column)[0].astype(np.uint64))
        said |= column.notna().to_numpy()
    return pd.Index(hashes).duplicated() & said
