"""Finds rows that repeat an earlier row."""

import numpy as np
import pandas as pd
from scipy import sparse

from sweepscope.data.dataset import Dataset
from sweepscope.data.source import Matrix

BLOCK_VALUES = 2**20


def repeats(data: Dataset) -> np.ndarray:
    """A mask of the rows whose features and text equal those of an earlier row."""
    columns = [data.column(name) for name in (*data.basis.columns, *data.roles.text)]
    hashes = _row_hashes(data.matrix(data.basis.key)) if data.basis.key else None
    if hashes is None and not columns:
        return np.zeros(len(data), bool)
    hashes = np.zeros(len(data), np.uint64) if hashes is None else hashes
    for column in columns:
        column = column + 0.0 if column.dtype.kind == "f" else column  # -0.0 is 0.0
        own = pd.util.hash_pandas_object(column, index=False).to_numpy()
        hashes = _mixed(hashes + own)
    return pd.Index(hashes).duplicated()


def _mixed(bits: np.ndarray) -> np.ndarray:
    """Scramble 64-bit values in place, so that sums of them hardly ever collide."""
    bits ^= bits >> np.uint64(32)
    bits *= np.uint64(0x9E3779B97F4A7C15)
    bits ^= bits >> np.uint64(29)
    return bits


def _row_hashes(matrix: Matrix) -> np.ndarray:
    rows, width = matrix.shape
    weights = np.random.default_rng(0).integers(2**63, size=width, dtype=np.uint64) * 2 + 1
    step = max(BLOCK_VALUES * rows // max(matrix.size, 1), 1)
    hashes = np.empty(rows, np.uint64)
    for start in range(0, rows, step):
        block = matrix[start : start + step]
        values = block.data if sparse.issparse(block) else block
        bits = _mixed(np.add(values, 0.0, dtype=float).view(np.uint64))
        if isinstance(block, np.ndarray):
            hashes[start : start + step] = bits @ weights
        else:
            running = np.insert(np.cumsum(bits * weights[block.indices]), 0, 0)
            hashes[start : start + step] = np.diff(running[block.indptr])
    return hashes
