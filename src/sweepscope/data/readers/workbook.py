"""Reads a sheet of an Excel or OpenDocument workbook."""

import logging
import re
import zipfile
from dataclasses import replace
from functools import reduce
from pathlib import Path
from typing import IO, Any

import fastexcel
import pyarrow as pa
import pyarrow.compute as pc

from sweepscope import limits
from sweepscope.data.columns.fields import Fields, matching
from sweepscope.data.columns.names import alike, find
from sweepscope.data.readers.assemble import require_size
from sweepscope.data.readers.content import require_unpacked
from sweepscope.data.readers.grid import from_grid
from sweepscope.data.readers.layout import HEAD_ROWS, find_top
from sweepscope.data.readers.options import Reading
from sweepscope.data.source import Source
from sweepscope.data.wording import option
from sweepscope.errors import InputError, listed

# It logs a warning for each empty column.
logging.getLogger("fastexcel").setLevel(logging.ERROR)

ROUNDED = r"^-?(0|\d+\.\d{4,})$"
DECLARED = re.compile(rb'<dimension ref="\w+:([A-Z]+)(\d+)"')
FILLED = re.compile(rb'<c r="([A-Z]+)(\d+)"[^>/]*>')
NOTES_SHARE = 0.2
"""A sheet with less than this share of the largest one's fields is taken for notes."""


def read_workbook(path: Path, reading: Reading) -> Source:
    _require_small(path)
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
    return from_grid(path.name, top, columns, reading)


def _require_small(path: Path) -> None:
    require_unpacked(path.stat().st_size, path.name)
    if not zipfile.is_zipfile(path):
        return
    with zipfile.ZipFile(path) as archive:
        require_unpacked(sum(each.file_size for each in archive.infolist()), path.name)
        for sheet in (name for name in archive.namelist() if re.search(r"sheets/[^/]+xml$", name)):
            with archive.open(sheet) as file:
                # The reader makes room for the whole rectangle, even for one stray value far out.
                fix = f"Clear what lies outside the table in {path.name}, or save it as CSV."
                limits.require_within(_extent(file), limits.SHEET_FIELDS, "fields in a sheet", fix)


def _extent(sheet: IO[bytes]) -> int:
    """Rows times columns. Formats alone inflate the declared size, so a large one is checked."""
    block = sheet.read(2**20)
    if (declared := DECLARED.findall(block)) and _area(declared) <= limits.SHEET_FIELDS:
        return _area(declared)
    corners = []
    while block:
        if found := FILLED.findall(block):
            corners += [found[-1], max(found, key=lambda each: (len(each[0]), each[0]))]
        block = (more := sheet.read(2**20)) and block[-100:] + more
    return _area(corners)


def _area(addresses: list[tuple[bytes, bytes]]) -> int:
    columns = (reduce(lambda n, letter: 26 * n + letter - 64, name, 0) for name, _ in addresses)
    return max(columns, default=0) * max((int(row) for _, row in addresses), default=0)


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


def _with_numbers(book: Any, name: str, start: int, texts: list[Fields]) -> list[Fields]:
    """The columns with their numbers as stored. As text, those come rounded to nine decimals."""
    options = {"header_row": None, "skip_rows": start, "schema_sample_rows": None}
    typed = book.load_sheet(name, **options).to_arrow().columns
    floats = book.load_sheet(name, dtypes="float", **options).to_arrow().columns

    def exact(text: Fields, own: Fields, numbers: Fields) -> Fields:
        if own.type in (pa.float64(), pa.int64()):
            return own
        rounded = pc.and_(matching(text, ROUNDED), numbers.is_valid())
        return pc.if_else(rounded, numbers.cast(pa.string()), text)

    return [exact(*each) for each in zip(texts, typed, floats, strict=True)]
