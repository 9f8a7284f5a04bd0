"""Finds identical rows, so that work is done once for each and they share its result."""

from dataclasses import dataclass

import numpy as np
import pandas as pd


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
    # Adding zero turns -0.0 into 0.0.
    hashes = [pd.util.hash_pandas_object(pd.DataFrame(block + 0), index=False) for block in blocks]
    inverse, values = pd.factorize(
        pd.util.hash_pandas_object(pd.concat(hashes, axis=1), index=False)
    )
    first = np.empty(len(values), dtype=np.intp)
    first[inverse[::-1]] = np.arange(len(inverse))[::-1]
    return Distinct(first, inverse, np.bincount(inverse))
