"""Reads a sheet of an Excel or OpenDocument workbook."""

import logging
from dataclasses import replace
from pathlib import Path
from typing import Any

import fastexcel
import pyarrow as pa
import pyarrow.compute as pc

from sweepscope.data.cells import Cells, matching
from sweepscope.data.names import alike, find
from sweepscope.data.readers.assemble import require_size
from sweepscope.data.readers.grid import from_grid
from sweepscope.data.readers.layout import HEAD_ROWS, find_top
from sweepscope.data.readers.options import Reading
from sweepscope.data.source import Source
from sweepscope.data.wording import option
from sweepscope.errors import InputError, listed

# It logs a warning for each empty column.
logging.getLogger("fastexcel").setLevel(logging.ERROR)

ROUNDED = r"^-?(0|\d+\.\d{4,})$"
NOTES_SHARE = 0.2
"""A sheet with less than this share of the largest one's cells is taken for notes."""


def read_workbook(path: Path, reading: Reading) -> Source:
    try:
        book = fastexcel.read_excel(path)
        sheet, notes = _choose_sheet(book, reading.sheet, path.name)
        require_size(sheet.height, sheet.width)
        columns = sheet.to_arrow().columns
        head = [each[: max(reading.header or 0, HEAD_ROWS)].fill_null("") for each in columns]
        rows = [list(row) for row in zip(*(each.to_pylist() for each in head), strict=True)]
        top = find_top(rows, reading.header)
        columns = [each[top.start :] for each in columns]
        if top.start < sheet.height:
            columns = _with_numbers(book, sheet.name, top.start, columns)
    except fastexcel.FastExcelError as error:
        raise ValueError(str(error).splitlines()[0]) from error
    top = replace(top, notes=(*notes, *top.notes))
    return from_grid(path.name, top, columns, reading.decimal)


def _as_text(book: Any, name: str) -> Any:
    return book.load_sheet(name, header_row=None, skip_rows=0, dtypes="string")


def _choose_sheet(book: Any, wanted: str | int | None, file: str) -> tuple[Any, list[str]]:
    names = book.sheet_names
    if wanted is not None:
        by_number = not alike(wanted, names) and str(wanted) in map(str, range(1, len(names) + 1))
        return _as_text(
            book, names[int(wanted) - 1] if by_number else find(wanted, names, "sheet")
        ), []
    sheets = [_as_text(book, name) for name in names]
    sheets = [each for each in sheets if each.visible == "visible"] or sheets
    largest = max(each.height * each.width for each in sheets)
    tables = [each for each in sheets if each.height * each.width >= NOTES_SHARE * largest]
    tables = [each for each in tables if each.width > 1] or tables
    if len(tables) > 1 and largest:
        raise InputError(
            f"{file} has tables on several sheets: {listed(each.name for each in tables)}. "
            f"Choose one, as in {option('sheet', tables[0].name)}."
        )
    note = f"Read the sheet {tables[0].name!r} of {listed(names)}. For another: {option('sheet')}."
    return tables[0], [note] if len(names) > 1 else []


def _with_numbers(book: Any, name: str, start: int, texts: list[Cells]) -> list[Cells]:
    """The columns with their numbers as stored. As text, those come rounded to nine decimals."""
    options = {"header_row": None, "skip_rows": start, "schema_sample_rows": None}
    typed = book.load_sheet(name, **options).to_arrow().columns
    floats = book.load_sheet(name, dtypes="float", **options).to_arrow().columns

    def exact(text: Cells, own: Cells, numbers: Cells) -> Cells:
        if own.type in (pa.float64(), pa.int64()):
            return own
        rounded = pc.and_(matching(text, ROUNDED), numbers.is_valid())
        return pc.if_else(rounded, numbers.cast(pa.string()), text)

    return [exact(*each) for each in zip(texts, typed, floats, strict=True)]
