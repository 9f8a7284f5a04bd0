"""Small operations on dense and sparse matrices that several layers need."""

from typing import Any

import numpy as np
from scipy import sparse


def frozen[Shared](matrix: Shared) -> Shared:
    """The same array, made read-only. A sparse one is left, since SciPy sorts it in place."""
    if isinstance(matrix, np.ndarray):
        matrix.flags.writeable = False
    return matrix


def dense(matrix: Any) -> np.ndarray:
    return matrix.toarray() if sparse.issparse(matrix) else matrix


def entries(matrix: Any) -> np.ndarray:
    """The stored values of a dense or sparse matrix, without a copy."""
    return matrix.data if sparse.issparse(matrix) else matrix


def compact(matrix: sparse.csr_array) -> sparse.csr_array:
    """The same matrix, with its indices made 32-bit if they fit. SciPy keeps what it is given."""
    places = matrix.indices, matrix.indptr
    kind = sparse.get_index_dtype(places, max(matrix.shape), check_contents=True)
    matrix.indices, matrix.indptr = (each.astype(kind, copy=False) for each in places)
    return matrix


def is_plain(dtype: Any) -> bool:
    """Whether a column's type is one of NumPy's ordinary numbers."""
    if not isinstance(dtype, np.dtype) or not dtype.isnative:
        return False
    return dtype.kind in "biu" or dtype in (np.float32, np.float64)


def float_type(dtype: np.dtype) -> np.dtype:
    """Float32 where that holds every value exactly, else float64."""
    return np.dtype(np.float32 if np.can_cast(dtype, np.float32) else np.float64)


def unit_rows(values: np.ndarray) -> np.ndarray:
    """Each row scaled to length 1. A row of zeros stays."""
    lengths = np.linalg.norm(values, axis=1, keepdims=True)
    return values / np.where(lengths > 0, lengths, 1)


def group_sums(values: Any, labels: np.ndarray, count: int) -> np.ndarray:
    """The sum of the rows of each of `count` groups. Rows labelled -1 take no part."""
    parts = np.ones(len(labels)), labels.astype(np.intp) + 1, np.arange(len(labels) + 1)
    members = sparse.csc_array(parts, (count + 1, len(labels)))
    return dense(members @ values)[1:]


def centroids(values: np.ndarray, labels: np.ndarray, count: int = 0) -> np.ndarray:
    """The mean row of each group, of which there are at least `count`; 0 for an empty one."""
    sizes = np.bincount(labels[labels >= 0], minlength=count)
    return group_sums(values, labels, len(sizes)) / np.maximum(sizes, 1)[:, None]


def stable_order(labels: np.ndarray) -> np.ndarray:
    """The rows by label, from -1 up, and in their own order within a label."""
    # NumPy sorts keys of up to 16 bits by radix, which is several times faster.
    return np.argsort(narrowed(labels), kind="stable")


def narrowed(codes: np.ndarray) -> np.ndarray:
    """Whole numbers from -1 up, in the smallest signed type that holds them."""
    return codes.astype(np.min_scalar_type(-int(codes.max(initial=0)) - 1))
