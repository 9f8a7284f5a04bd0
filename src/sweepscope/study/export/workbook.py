"""Writes tables as the sheets of an Excel workbook. Text stays text, whatever it looks like."""

import math
from collections.abc import Mapping
from datetime import date, datetime
from numbers import Integral, Real
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import xlsxwriter

from sweepscope import limits
from sweepscope.errors import InputError

ROWS, COLUMNS, CHARACTERS = 1_048_575, 16_384, 32_767
EXACT = 10**15
"""Excel keeps fifteen digits."""
FIRST_YEAR = 1900
WIDTHS, MEASURED_ROWS = (8, 50), 200
INSTEAD = "Export to .csv or .parquet."


def write_workbook(sheets: Mapping[str, pd.DataFrame], path: Path, shares: str = "") -> None:
    """In the first sheet, the column `shares` is shown as percentages."""
    for table in sheets.values():
        limits.require_within(len(table), ROWS, "rows for an Excel sheet", INSTEAD)
        limits.require_within(table.shape[1], COLUMNS, "columns for an Excel sheet", INSTEAD)
    options = {"constant_memory": True, "use_zip64": True}
    with xlsxwriter.Workbook(path, options) as book:
        styles = {
            "header": book.add_format({"bold": True, "bottom": 1}),
            "share": book.add_format({"num_format": "0.0%"}),
            "date": book.add_format({"num_format": "yyyy-mm-dd"}),
            "time": book.add_format({"num_format": "yyyy-mm-dd hh:mm:ss"}),
        }
        for title, table in sheets.items():
            _write_sheet(book.add_worksheet(title), table, styles, shares)
            shares = ""


def _write_sheet(sheet: Any, table: pd.DataFrame, styles: dict[str, Any], shares: str) -> None:
    for at, (name, column) in enumerate(table.items()):
        longest = max(len(str(each)) for each in [name, *column.iloc[:MEASURED_ROWS]])
        longest = len(str(name)) if column.dtype.kind == "f" else longest
        sheet.set_column(
            at, at, np.clip(longest + 4, *WIDTHS), styles["share"] if name == shares else None
        )
        _write_text(sheet, 0, at, str(name), styles["header"])
    sheet.freeze_panes(1, 1)
    sheet.autofilter(0, 0, len(table), table.shape[1] - 1)
    for row, values in enumerate(table.itertuples(index=False, name=None), 1):
        for at, value in enumerate(values):
            _write_value(sheet, row, at, value, styles)


def _write_value(sheet: Any, row: int, at: int, value: Any, styles: dict[str, Any]) -> None:
    """What Excel cannot hold exactly, such as a long id or a time zone, is written as text."""
    match value:
        case _ if pd.isna(value) is True:
            pass
        case bool() | np.bool_():
            sheet.write_boolean(row, at, bool(value))
        case Real() if math.isfinite(value) and not (
            isinstance(value, Integral) and abs(int(value)) >= EXACT
        ):
            sheet.write_number(row, at, value)
        case date() if value.year >= FIRST_YEAR and getattr(value, "tzinfo", None) is None:
            timed = isinstance(value, datetime) and value.time() != datetime.min.time()
            sheet.write_datetime(row, at, value, styles["time" if timed else "date"])
        case _:
            _write_text(sheet, row, at, str(value))


def _write_text(sheet: Any, row: int, at: int, text: str, style: Any = None) -> None:
    if len(text) > CHARACTERS:
        raise InputError(
            f"Row {row:,} has a text of {len(text):,} characters, and an Excel field holds "
            f"{CHARACTERS:,}. {INSTEAD}"
        )
    sheet.write_string(row, at, text, style)
