"""Makes any DataFrame one that Parquet stores unchanged."""

import io
from decimal import Decimal

import numpy as np
import pandas as pd
import pyarrow as pa

from sweepscope.data.names import distinct
from sweepscope.data.values import as_text, is_numbered


def storable(frame: pd.DataFrame) -> pd.DataFrame:
    """A copy with distinct text for column names, and plain column types."""
    if isinstance(frame.index, pd.MultiIndex):
        frame = frame.reset_index(allow_duplicates=True)
    index = frame.index
    name = None if index.name is None else str(index.name)
    if is_numbered(index):
        # Parquet stores a range only as a remark, and with no column it would count no rows.
        numbers = range(len(index)) if frame.shape[1] else np.arange(len(index))
        index = pd.Index(numbers, name=name)
    else:
        plain = pd.Series(index.to_numpy() if isinstance(index, pd.CategoricalIndex) else index)
        index = pd.Index(storable_column(plain).array, name=name)
    names = distinct(map(_name, frame.columns))
    columns = [storable_column(frame.iloc[:, at]).array for at in range(len(names))]
    table = pd.DataFrame(dict(zip(names, columns, strict=True)), index=index, copy=True)
    return table.set_axis(pd.Index(names, dtype=str), axis=1) if not names else table


def storable_column(column: pd.Series) -> pd.Series:
    if isinstance(column.dtype, pd.SparseDtype):
        column = column.sparse.to_dense()
    if isinstance(column.dtype, np.dtype) and column.dtype.kind in "biuf":
        odd_float = column.dtype.kind == "f" and column.dtype.itemsize not in (4, 8)
        return column.astype(float if odd_float else column.dtype.newbyteorder("="))
    if isinstance(column.dtype, pd.CategoricalDtype):
        if not column.notna().any():
            return pd.Series(np.nan, column.index)
        names = pd.Index(distinct(map(as_text, column.cat.categories)), dtype=str)
        return column.cat.rename_categories(names)
    if isinstance(column.dtype, pd.ArrowDtype):
        plain = pa.chunked_array([pa.array(column)]).to_pandas()
        return storable_column(plain.set_axis(column.index))
    if column.dtype == object:
        return _from_objects(column)
    if pd.api.types.is_string_dtype(column.dtype):
        return _text(column)
    if column.dtype.kind in "biufmM":
        stored = pd.read_parquet(io.BytesIO(column.to_frame("value").to_parquet(index=False)))
        return stored["value"].set_axis(column.index)
    return _text(column.astype(object).map(str, na_action="ignore"))


def _from_objects(column: pd.Series) -> pd.Series:
    kind = pd.api.types.infer_dtype(column, skipna=True)
    if kind == "string":
        return _text(column)
    present = column.dropna()
    if present.empty:
        return pd.Series(np.nan, column.index)
    if kind in ("floating", "mixed-integer-float") or isinstance(present.iloc[0], Decimal):
        return pd.to_numeric(column, errors="coerce").astype(float)
    if kind == "integer" and present.abs().max() < 2**63:
        return storable_column(column.astype("int64" if len(present) == len(column) else "Int64"))
    if kind == "boolean":
        return storable_column(column.astype("boolean"))
    return _text(column.map(_cell_text, na_action="ignore"))


def _cell_text(value: object) -> str:
    return value.decode(errors="replace") if isinstance(value, bytes) else as_text(value)


def _text(column: pd.Series) -> pd.Series:
    """Text in the type that this version of pandas reads from Parquet."""
    try:
        cells = pa.array(column, pa.large_string(), from_pandas=True)
    except UnicodeEncodeError:
        return _text(column.str.encode("utf-8", "replace").str.decode("utf-8"))
    return cells.to_pandas().set_axis(column.index)


def _name(column: object) -> str:
    parts = column if isinstance(column, tuple) else (column,)
    return "_".join(filter(None, map(str, parts)))
