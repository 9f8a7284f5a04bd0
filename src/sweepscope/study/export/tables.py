"""Writes any table as CSV, TSV or Parquet."""

import io
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from sweepscope.data.dataset import Dataset
from sweepscope.data.formulas import defused
from sweepscope.data.readers.frames import storable
from sweepscope.study.export.files import PathLike, format_of, replacing, require_not_input

TABLE_FORMATS = (".csv", ".tsv", ".csv.gz", ".tsv.gz", ".parquet")


def write_table(frame: pd.DataFrame, path: PathLike, data: Dataset | None = None) -> Path:
    """Write a table, with its index if that is named. Pass `data` to protect its input files."""
    target = Path(path).expanduser()
    ending = format_of(target, TABLE_FORMATS)
    if data is not None:
        require_not_input(data, target)
    with replacing(target) as partial:
        if ending == ".parquet":
            _flat(frame).to_parquet(partial, index=False)
        else:
            with pa.output_stream(partial) as file:
                _write_text(frame, file, "\t" if ".tsv" in ending else ",")
    return target


def csv_bytes(frame: pd.DataFrame) -> bytes:
    """What `write_table` would put in a .csv file."""
    buffer = io.BytesIO()
    _write_text(frame, buffer, ",")
    return buffer.getvalue()


def _flat(frame: pd.DataFrame) -> pd.DataFrame:
    named = any(name is not None for name in frame.index.names)
    return storable(frame.reset_index(drop=not named, allow_duplicates=True))


def _write_text(frame: pd.DataFrame, file: Any, delimiter: str) -> None:
    flat = _flat(frame)
    for name in flat.select_dtypes("timedelta"):
        flat[name] = flat[name].map(str, na_action="ignore")
    table = pa.Table.from_pandas(flat, preserve_index=False)
    names = defused(pa.array(table.column_names, pa.string())).to_pylist()
    safe = pa.table([_for_spreadsheets(column) for column in table.columns], names)
    csv.write_csv(safe, file, csv.WriteOptions(delimiter=delimiter))


def _for_spreadsheets(column: pa.ChunkedArray) -> pa.ChunkedArray:
    kind = column.type
    if pa.types.is_timestamp(kind):
        return pc.replace_substring_regex(column.cast(pa.string()), r"( 00:00:00)?\.0+$", "")
    is_text = pa.types.is_string(kind) or pa.types.is_large_string(kind)
    return defused(column.cast(pa.string())) if is_text or pa.types.is_dictionary(kind) else column
