"""Sources from DataFrames, arrays and lists."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from sweepscope.data.readers.assemble import assemble, own_matrix, require_size
from sweepscope.data.source import MAIN, Source
from sweepscope.errors import InputError


def from_frame(frame: pd.DataFrame, name: str = "table", notes: Iterable[str] = ()) -> Source:
    require_size(*frame.shape)
    notes = list(notes)
    if not frame.index.is_unique and frame.index.nlevels == 1:
        numbered = frame.index.name is None and frame.index.dtype.kind in "iu"
        frame = frame.reset_index(drop=numbered, allow_duplicates=True)
        notes.append("The table's index repeats itself, so its rows are numbered afresh.")
    vectors = {at: _vectors(frame.iloc[:, at]) for at in np.flatnonzero(frame.dtypes == "object")}
    vectors = {at: values for at, values in vectors.items() if values is not None}
    matrices = {str(frame.columns[at]): own_matrix(v, name, False) for at, v in vectors.items()}
    if vectors:
        frame = frame.iloc[:, [at for at in range(frame.shape[1]) if at not in vectors]]
    return assemble(name, frame, matrices, notes)


def from_array(array: Any, name: str = "array", copy: bool = True) -> Source:
    if array.dtype.names:
        return from_frame(pd.DataFrame(array), name)
    if array.dtype.kind in "OUT" and array.ndim in (1, 2):
        frame = pd.DataFrame(array).infer_objects()
        if not all(dtype.kind in "biuf" for dtype in frame.dtypes):
            return from_frame(frame.set_axis(["text"], axis=1) if array.ndim == 1 else frame, name)
        array = frame.to_numpy(float)
    matrix = own_matrix(array, name, copy)
    return assemble(name, pd.DataFrame(index=range(matrix.shape[0])), {MAIN: matrix}, kind="array")


def from_object(value: Any) -> Source:
    if isinstance(value, pd.Series):
        is_text = value.name is None and value.dtype.kind == "O"
        return from_frame(value.to_frame("text") if is_text else value.to_frame())
    if isinstance(value, pd.DataFrame):
        return from_frame(value)
    if sparse.issparse(value) or isinstance(value, np.ndarray):
        return from_array(value)
    if hasattr(value, "to_pandas"):
        return from_object(value.to_pandas())
    listing = isinstance(value, list | tuple)
    if not (listing or isinstance(value, dict) or hasattr(value, "__array__")):
        raise InputError(
            f"Cannot load a {type(value).__name__}. Give a path, DataFrame, array, sparse matrix, "
            "AnnData or list of documents."
        )
    try:
        if isinstance(value, dict) or (listing and value and isinstance(value[0], dict)):
            value = pd.DataFrame(value)
        elif listing and any(isinstance(each, str) for each in value):
            value = pd.Series(value, dtype=object)
        else:
            value = np.asarray(value)
    except ValueError as error:
        raise InputError(f"The rows or columns are not all of one length ({error}).") from None
    return from_object(value)


def _vectors(column: pd.Series) -> np.ndarray | None:
    """A matrix, if the column holds lists of numbers that are all of one length."""
    if not len(column) or isinstance(column.iloc[0], str):
        return None
    present = column.notna().to_numpy()
    fields = column[present].tolist()
    if not fields or not all(isinstance(field, list | tuple | np.ndarray) for field in fields):
        return None
    if len({len(field) for field in fields}) != 1 or np.ndim(fields[0]) != 1:
        return None
    values = np.array(fields)
    if values.dtype.kind not in "iuf" or not values.shape[1]:
        return None
    if present.all():
        return values
    matrix = np.full((len(column), values.shape[1]), np.nan)
    matrix[present] = values
    return matrix
