"""Makes any DataFrame one that Parquet stores unchanged."""

import io

import numpy as np
import pandas as pd
import pyarrow as pa

from sweepscope.data.arrays import is_plain
from sweepscope.data.columns.names import distinct
from sweepscope.data.columns.values import as_text, is_numbered


def storable(frame: pd.DataFrame, copy: bool = True) -> pd.DataFrame:
    """The table with distinct text for column names, and plain column types."""
    if isinstance(frame.index, pd.MultiIndex):
        frame = frame.reset_index(allow_duplicates=True)
    index = storable_index(frame)
    names = distinct(map(_name, frame.columns))
    table = pd.DataFrame(frame).copy(deep=False)
    table.index, table.columns = pd.RangeIndex(len(index)), pd.Index(names, dtype=str)
    for at in (at for at, dtype in enumerate(frame.dtypes) if not is_plain(dtype)):
        table.isetitem(at, storable_column(table.iloc[:, at]))
    table = table.copy(deep=copy)
    table.index, table.attrs = index, {}
    return table


def storable_index(frame: pd.DataFrame) -> pd.Index:
    index = frame.index
    name = None if index.name is None else str(index.name)
    if is_numbered(index):
        # Parquet stores a range only as a remark, and with no column it would count no rows.
        numbers = range(len(index)) if frame.shape[1] else np.arange(len(index))
        return pd.Index(numbers, name=name)
    plain = pd.Series(index.to_numpy() if isinstance(index, pd.CategoricalIndex) else index)
    return pd.Index(storable_column(plain).array, name=name)


def storable_column(column: pd.Series) -> pd.Series:
    if isinstance(column.dtype, pd.SparseDtype):
        column = column.sparse.to_dense()
    if isinstance(column.dtype, np.dtype) and column.dtype.kind in "biuf":
        native = column.dtype.newbyteorder("=")
        return column.astype(native if is_plain(native) else float)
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
    if column.dtype.kind in "biuf":
        return column
    if column.dtype.kind in "mM":
        stored = pd.read_parquet(io.BytesIO(column.to_frame("value").to_parquet(index=False)))
        return stored["value"].set_axis(column.index)
    return _written(column.astype(object))


def _from_objects(column: pd.Series) -> pd.Series:
    kind = pd.api.types.infer_dtype(column, skipna=True)
    if kind == "string":
        return _text(column)
    present = column.dropna()
    if present.empty:
        return pd.Series(np.nan, column.index)
    if kind in ("floating", "mixed-integer-float", "decimal"):
        return pd.to_numeric(column).astype(float)
    if kind == "integer" and present.abs().max() < 2**63:
        return storable_column(column.astype("int64" if len(present) == len(column) else "Int64"))
    if kind == "boolean":
        return storable_column(column.astype("boolean"))
    return _written(column)


def _written(column: pd.Series) -> pd.Series:
    """Any values as text, with a stand-in for what UTF-8 cannot hold."""
    fields = (
        each if isinstance(each, bytes) else as_text(each).encode(errors="replace")
        for each in column
    )
    texts = pd.Series([each.decode(errors="replace") for each in fields], column.index, object)
    return _text(texts.where(column.notna().to_numpy(), None))


def _text(column: pd.Series) -> pd.Series:
    """Text in the type that pandas reads from Parquet."""
    try:
        fields = pa.array(column, pa.large_string(), from_pandas=True)
    except UnicodeEncodeError:
        return _written(column)
    return fields.to_pandas().set_axis(column.index)


def _name(column: object) -> str:
    parts = column if isinstance(column, tuple) else (column,)
    return "_".join(filter(None, map(str, parts)))
