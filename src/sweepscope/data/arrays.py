"""Small helpers for arrays that are shared and must not change."""

from typing import Any, TypeVar

import numpy as np
from scipy import sparse

Shared = TypeVar("Shared")


def frozen(matrix: Shared) -> Shared:
    """The same array, made read-only. A sparse one is left, since SciPy sorts it in place."""
    if isinstance(matrix, np.ndarray):
        matrix.flags.writeable = False
    return matrix


def dense(matrix: Any) -> np.ndarray:
    return matrix.toarray() if sparse.issparse(matrix) else matrix


def entries(matrix: Any) -> np.ndarray:
    """The stored values of a dense or sparse matrix, without a copy."""
    return matrix.data if sparse.issparse(matrix) else matrix


def is_plain(dtype: Any) -> bool:
    """Whether a column's type is one of NumPy's ordinary numbers."""
    if not isinstance(dtype, np.dtype) or not dtype.isnative:
        return False
    return dtype.kind in "biu" or dtype in (np.float32, np.float64)


def float_type(dtype: np.dtype) -> np.dtype:
    """Float32 where that holds every value exactly, else float64."""
    return np.dtype(np.float32 if np.can_cast(dtype, np.float32) else np.float64)
