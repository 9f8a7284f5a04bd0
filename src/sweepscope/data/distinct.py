"""Finds identical rows, so that work is done once for each and they share its result."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from sweepscope.data.hashes import mixed, row_hashes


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
