"""Finds identical rows, so that work is done once for each and they share its result."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from sweepscope.data.source import Matrix

BLOCK_VALUES = 2**18


@dataclass(frozen=True, eq=False)
class Distinct:
    first: np.ndarray
    """The first row of each distinct value, ascending."""
    inverse: np.ndarray
    """For each row, its position in `first`."""
    counts: np.ndarray

    def __len__(self) -> int:
        return len(self.first)


def distinct_rows(*blocks: np.ndarray) -> Distinct:
    """The distinct rows of numeric arrays laid side by side, compared by a 64-bit hash."""
    hashes = np.zeros(len(blocks[0]), np.uint64)
    for block in blocks:
        hashes = mixed(hashes) + row_hashes(block[:, None] if block.ndim == 1 else block)
    inverse, values = pd.factorize(hashes)
    first = np.empty(len(values), dtype=np.intp)
    first[inverse[::-1]] = np.arange(len(inverse))[::-1]
    return Distinct(first, inverse, np.bincount(inverse))


def mixed(bits: np.ndarray) -> np.ndarray:
    """Scramble 64-bit values in place, so that sums of them hardly ever collide."""
    bits ^= bits >> np.uint64(32)
    bits *= np.uint64(0x9E3779B97F4A7C15)
    bits ^= bits >> np.uint64(29)
    return bits


def row_hashes(matrix: Matrix) -> np.ndarray:
    rows, width = matrix.shape
    weights = np.asarray(np.random.default_rng(0).integers(2**63, size=width, dtype=np.uint64))
    weights = weights * 2 + 1
    step = max(BLOCK_VALUES * rows // max(matrix.size, 1), 1)
    hashes = np.empty(rows, np.uint64)
    for start in range(0, rows, step):
        block = matrix[start : start + step]
        values = block.data if sparse.issparse(block) else block
        # Adding zero turns -0.0 into 0.0.
        bits = mixed(np.add(values, 0.0, dtype=float, order="C").view(np.uint64))
        if isinstance(block, np.ndarray):
            hashes[start : start + step] = bits @ weights
        else:
            running = np.insert(np.cumsum(bits * weights.take(block.indices)), 0, 0)
            hashes[start : start + step] = np.diff(running[block.indptr])
    return hashes
