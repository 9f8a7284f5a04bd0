"""Makes a source from a table and matrices, within the limits on size."""

import hashlib
import json
from collections.abc import Iterable
from itertools import groupby
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from sweepscope import limits
from sweepscope.data.arrays import compact, frozen, is_plain
from sweepscope.data.readers.frames import storable, storable_index
from sweepscope.data.source import Matrix, Source
from sweepscope.errors import InputError


def require_size(rows: int, columns: int, *, is_dense: bool = True) -> None:
    limits.require_within(rows, limits.ROWS, "rows", "Take a sample of them.")
    limits.require_within(columns, limits.COLUMNS, "columns", "Keep fewer of them.")
    if is_dense:
        require_stored(rows * columns)


def require_stored(values: int) -> None:
    limits.require_within(values, limits.DENSE_VALUES, "values", "Keep fewer rows or columns.")


def own_matrix(matrix: Any, name: str, copy: bool) -> Matrix:
    """A C-ordered array or a canonical CSR matrix of real numbers. `copy` spares the original."""
    if matrix.ndim not in (1, 2):
        raise InputError(
            f"{name} has shape {matrix.shape}, but a matrix of rows and columns is needed. "
            "Flatten each item first, as with array.reshape(len(array), -1)."
        )
    matrix = matrix.reshape(-1, 1) if matrix.ndim == 1 else matrix
    require_size(*matrix.shape, is_dense=not sparse.issparse(matrix))
    if matrix.dtype.kind not in "biuf":
        raise InputError(f"{name} holds {matrix.dtype} values, but real numbers are needed.")
    dtype = np.float32 if matrix.dtype == np.float16 else matrix.dtype.newbyteorder("=")
    if not sparse.issparse(matrix):
        if np.ma.isMaskedArray(matrix):
            return frozen(np.ascontiguousarray(np.ma.filled(matrix.astype(float), np.nan)))
        return frozen(np.array(matrix, dtype, order="C", copy=copy or None))
    result = compact(sparse.csr_array(matrix, dtype=dtype, copy=copy))
    result.check_format()
    result.sum_duplicates()
    return result


def assemble(
    name: str,
    table: pd.DataFrame,
    matrices: dict[str, Matrix] | None = None,
    notes: Iterable[str] = (),
    from_arrow: bool = False,
    **fields: Any,
) -> Source:
    """A table `from_arrow` is taken over, since its columns are storable as they are."""
    require_size(*table.shape)
    matrices = {key: each for key, each in (matrices or {}).items() if each.shape[1]}
    if not len(table) or not (matrices or len(table.columns)):
        raise InputError(f"{name} has no {'columns' if len(table) else 'rows'} of data.")
    if from_arrow:
        table.index = storable_index(table)
    else:
        table = storable(table)
    mark = fingerprint_of(table, matrices, fields.get("variables", ()))
    return Source(name, mark, table, matrices, notes=tuple(notes), **fields)


def fingerprint_of(table: pd.DataFrame, matrices: dict[str, Matrix], variables: Any) -> str:
    shapes = {key: matrices[key].shape for key in sorted(matrices)}
    digest = hashlib.sha256(json.dumps([list(table), shapes, variables]).encode())
    digest.update(_bytes_of(table.index.to_series()))
    start = 0
    for dtype, run in groupby(table.dtypes):
        block = table.iloc[:, start : start + len(list(run))]
        start += block.shape[1]
        # Plain columns come as one array, since a Series for each is slow in a wide table.
        for column in block.to_numpy().T if is_plain(dtype) else (c for _, c in block.items()):
            digest.update(_bytes_of(column))
    for matrix in (matrices[key] for key in shapes):
        if isinstance(matrix, np.ndarray):
            digest.update(matrix.data)
            continue
        for part in (matrix.data, matrix.indices, matrix.indptr):
            digest.update(np.ascontiguousarray(part).data)
    return digest.hexdigest()


def _bytes_of(column: Any) -> memoryview:
    if is_plain(column.dtype):
        return np.ascontiguousarray(column).data
    column = column.dt.as_unit("us") if column.dtype.kind in "mM" else column
    # Categorising is slow, and changes only the hash of a missing value.
    return (
        pd.util.hash_pandas_object(column, index=False, categorize=column.hasnans).to_numpy().data
    )
