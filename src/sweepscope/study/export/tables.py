"""Writes any table as CSV, TSV or Parquet."""

import io
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from sweepscope.data.columns.formulas import defused
from sweepscope.data.readers.frames import storable
from sweepscope.execution import cores, run_slices

TABLE_FORMATS = (".csv", ".tsv", ".csv.gz", ".tsv.gz", ".parquet")
BLOCK_VALUES, FEWEST_BLOCK_ROWS, BLOCKS_PER_CORE = 2**19, 1_024, 8


def write_table(frame: pd.DataFrame, path: Path, ending: str) -> None:
    """Write a table in the format of `ending`, with its index if that is named."""
    if ending == ".parquet":
        flat = _flat(frame)
        # Fractions seldom repeat, and trying a dictionary on them takes most of the time.
        repeating = [name for name, kind in flat.dtypes.items() if kind.kind != "f"]
        flat.to_parquet(path, index=False, use_dictionary=repeating)
    else:
        with pa.output_stream(path, "gzip" if ending.endswith(".gz") else None) as file:
            _write_text(frame, file, "\t" if ".tsv" in ending else ",")


def csv_bytes(frame: pd.DataFrame) -> bytes:
    """What `write_table` would put in a .csv file."""
    buffer = io.BytesIO()
    _write_text(frame, buffer, ",")
    return buffer.getvalue()


def _flat(frame: pd.DataFrame) -> pd.DataFrame:
    named = any(name is not None for name in frame.index.names)
    if not named and frame.index.nlevels == 1:
        return storable(frame, copy=False)
    return storable(frame.reset_index(drop=not named, allow_duplicates=True), copy=False)


def _write_text(frame: pd.DataFrame, file: Any, delimiter: str) -> None:
    flat = _flat(frame)
    for name in (name for name, kind in flat.dtypes.items() if kind.kind == "m"):
        flat[name] = flat[name].map(str, na_action="ignore")
    table = pa.Table.from_pandas(flat, preserve_index=False, nthreads=cores())
    names = defused(pa.array(table.column_names, pa.string())).to_pylist()
    size = max(BLOCK_VALUES // max(len(names), 1), FEWEST_BLOCK_ROWS)

    def lines(first: int, start: int, stop: int) -> pa.Buffer:
        part, written = table[first + start : first + stop], pa.BufferOutputStream()
        safe = pa.table([_for_spreadsheets(column) for column in part.columns], names)
        options = csv.WriteOptions(include_header=first + start == 0, delimiter=delimiter)
        csv.write_csv(safe, written, options)
        return written.getvalue()

    # A few blocks at a time, so that the whole text is never in memory.
    batch = BLOCKS_PER_CORE * cores() * size
    for first in range(0, max(len(table), 1), batch):
        for block in run_slices(partial(lines, first), min(batch, len(table) - first) or 1, size):
            file.write(block)


def _for_spreadsheets(column: pa.ChunkedArray) -> pa.ChunkedArray:
    kind = column.type
    if pa.types.is_timestamp(kind):
        return pc.replace_substring_regex(column.cast(pa.string()), r"( 00:00:00)?\.0+$", "")
    is_text = pa.types.is_string(kind) or pa.types.is_large_string(kind)
    return defused(column.cast(pa.string())) if is_text or pa.types.is_dictionary(kind) else column
