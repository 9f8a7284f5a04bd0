"""Finds rows that repeat an earlier row."""

import numpy as np
import pandas as pd

from sweepscope.data.dataset import Dataset
from sweepscope.data.hashes import mixed, row_hashes


def repeats(data: Dataset) -> np.ndarray:
    """A mask of the rows whose features and text equal those of an earlier row."""
    key = data.basis.key
    hashes = row_hashes(data.matrix(key)) if key else np.zeros(len(data), np.uint64)
    said = np.full(len(data), bool(key))
    for column in map(data.column, (*data.basis.columns, *data.roles.text)):
        if column.dtype.kind == "f":
            own = row_hashes(column.to_numpy(float, na_value=np.nan)[:, None])
        else:
            own = pd.factorize(column)[0].astype(np.uint64)
        hashes = mixed(mixed(hashes) + own)
        said |= column.notna().to_numpy()
    return pd.Index(hashes).duplicated() & said
