"""Reads CSV and other delimited text."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice, zip_longest
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
from pyarrow import csv as arrow_csv

from sweepscope.data.columns.fields import Fields
from sweepscope.data.columns.numbers import EITHER_MARK
from sweepscope.data.readers.assemble import assemble, require_size
from sweepscope.data.readers.content import ending, utf8_of
from sweepscope.data.readers.grid import from_grid
from sweepscope.data.readers.layout import HEAD_ROWS, Rows, Top, find_top
from sweepscope.data.readers.options import Reading
from sweepscope.data.readers.quotes import LINE, NUMERAL, RowForm, is_regular, lines_of, records
from sweepscope.data.source import Source
from sweepscope.data.wording import counted, option
from sweepscope.errors import InputError, listed
from sweepscope.execution import cores, run_slices

DELIMITERS = "\t;|,"
USUAL_MARK = {",": ".", ";": EITHER_MARK, "\t": EITHER_MARK, "|": EITHER_MARK}
HEAD_BYTES = 2**21
SEARCHED_BYTES = 2**19
NO_NUMBER = ("", "NA", "n/a", ":")
_FRACTION = re.compile(r"-?(0\.\d*[1-9]|[1-9]\d*\.(\d?|\d{3,})[1-9])(e-?\d+)?")
_WHOLE = re.compile(r"0|-?[1-9][0-9]{0,11}")


def read_delimited(path: Path, reading: Reading) -> Source:
    text, notes = utf8_of(path, reading.encoding)
    if not text or text.isspace():
        raise InputError(f"{path.name} is empty.")
    quotes, breaks = _positions(text, '"'), _positions(text, "\n" if b"\n" in text else "\r")
    require_size(len(breaks) - len(quotes), 1)
    csv.field_size_limit(2**31 - 1)
    delimiter = reading.delimiter or _delimiter(text, ending(path) == ".txt")
    if delimiter is None:
        lines = pd.DataFrame({"text": [line.strip() for line in lines_of(text)]})
        return assemble(path.name, lines, notes=[*notes, "Each line is one document."])
    head, ends = _head(text, delimiter, max(reading.header or 0, HEAD_ROWS))
    spaced = [f"{delimiter} " in line for line in islice(lines_of(text), 3)]
    top = find_top(head, reading.header, prose_first=spaced == [True, False, False])
    first_line = len(LINE.findall(text, 0, ends[top.start])) + 1
    body, quotes = memoryview(text)[ends[top.start] :], quotes[quotes >= ends[top.start]]
    widths = Counter(len(row) for row in head[top.start :] if any(row))
    width = max(widths, key=widths.__getitem__, default=0)
    top = _with_row_names(top, head[top.start :], width)
    width = max(width, len(top.names or ()))
    require_size(len(head) - top.start, width)
    floats = _plain_floats(head[top.start :]) if reading.decimal != "," else set()
    digits = [at for at, own in _first_fields(head[top.start :]) if all(map(NUMERAL.match, own))]
    form, columns = RowForm(delimiter, width, tuple(at for at in digits if at < width)), None
    if width and delimiter != " " and is_regular(text, quotes, breaks, form):
        types = dict.fromkeys(floats, pa.float64())
        if (whole := _whole_numbers(head[top.start :])) and not _pads_digits(text, delimiter):
            types |= dict.fromkeys(whole, pa.int64())
        columns = _regular_columns(body, delimiter, width, types, len(quotes) > 0)
    if columns is None:
        columns = _irregular_columns(body, form, path.name, first_line, notes)
    del text, body
    top = replace(top, notes=(*notes, *top.notes))
    usual = "." if floats else USUAL_MARK.get(delimiter)
    return from_grid(path.name, top, columns, reading, usual)


def _positions(text: bytes, character: str) -> np.ndarray:
    codes = np.frombuffer(text, np.uint8)

    def search(start: int, stop: int) -> np.ndarray:
        return start + np.flatnonzero(codes[start:stop] == ord(character))

    return np.concatenate(run_slices(search, len(codes), SEARCHED_BYTES))


def _head(text: bytes, delimiter: str, count: int) -> tuple[Rows, list[int]]:
    """The first rows, and the position in the text at which each starts and the last ends."""
    rows: Rows = []
    ends, position = [0], 0

    def lines() -> Iterator[str]:
        nonlocal position
        for line in LINE.finditer(text):
            position = line.end()
            yield line[0].decode().strip() if delimiter == " " else line[0].decode()

    for row in islice(csv.reader(lines(), delimiter=delimiter, skipinitialspace=True), count):
        rows.append(row)
        ends.append(position)
        if position > HEAD_BYTES and len(rows) > 10:
            break
    return rows, ends


def _delimiter(text: bytes, may_be_prose: bool) -> str | None:
    """The mark that gives the most rows the same number of fields. None for lines of prose."""
    if declared := re.match(r'"?sep=(.)"?[\r\n]', next(lines_of(text))):
        return declared[1]
    lines = [line.strip() for line in islice(lines_of(text), 1, 20) if line.strip()]
    if lines and all(re.fullmatch(r"-?\d+,\d+", line) for line in lines):
        return "," if "," in next(lines_of(text)) else ";"

    def agreement(delimiter: str) -> float:
        rows = [row for row in _head(text, delimiter, HEAD_ROWS)[0] if "".join(row).strip()]
        widths = Counter(len(row) for row in rows if len(row) > 1)
        return max(widths.values(), default=0) / max(len(rows), 1)

    shares = {delimiter: agreement(delimiter) for delimiter in DELIMITERS}
    best = max(shares, key=shares.__getitem__)
    if shares[best] > (0.8 if may_be_prose else 0.3):
        return best
    if lines and all(re.search(r"(^|\s)[-+]?\.?\d[-+\d.eE]*(\s|$)", line) for line in lines):
        return " " if agreement(" ") > 0.8 else ","
    return None if may_be_prose else "\t"


def _with_row_names(top: Top, body: Rows, width: int) -> Top:
    """R writes no header field above the row names."""
    rows = [row for row in body if any(row)]
    if top.names is None or len(top.names) != width - 1 or not any(row[-1] for row in rows):
        return top
    if len({row[0] for row in rows}) < len(rows) or any(len(row) != width for row in rows):
        return top
    return replace(top, names=["", *top.names])


def _plain_floats(body: Rows) -> set[int]:
    """The columns that start with fractions whose point cannot be a thousands separator."""
    return {at for at, fields in _first_fields(body) if any(map(_FRACTION.fullmatch, fields))}


def _whole_numbers(body: Rows) -> set[int]:
    return {at for at, fields in _first_fields(body) if all(map(_WHOLE.fullmatch, fields))}


def _first_fields(body: Rows) -> Iterator[tuple[int, tuple[str, ...]]]:
    return enumerate(zip(*(row for row in body[:10] if any(row)), strict=False))


def _pads_digits(text: bytes, delimiter: str) -> bool:
    """Whether a field may start as 007 or 0x1F does, which reading it as a number would lose."""
    codes = np.frombuffer(text, np.uint8)

    def search(start: int, stop: int) -> bool:
        before, own, after = (codes[start + step : stop + step] for step in range(3))
        opens = (before == ord(delimiter)) | (before <= ord('"'))
        goes_on = (after >= ord("0")) & (after != ord(delimiter))
        return bool((opens & (own == ord("0")) & goes_on).any())

    return any(run_slices(search, max(len(codes) - 2, 0), SEARCHED_BYTES))


def _regular_columns(
    body: memoryview, delimiter: str, width: int, numbers: dict[int, pa.DataType], quoted: bool
) -> list[Fields] | None:
    """The columns by Arrow's fast reader, or None if the text needs more care."""
    content, names = pa.py_buffer(body), [str(at) for at in range(width)]
    layout = arrow_csv.ParseOptions(
        delimiter=delimiter, newlines_in_values=quoted, ignore_empty_lines=width == 1
    )
    reading = arrow_csv.ReadOptions(column_names=names, block_size=2**24, use_threads=cores() > 1)
    # Reading numbers at once is several times as fast, but a stray field among them stops it.
    floats = {at: kind for at, kind in numbers.items() if kind == pa.float64()}
    for typed in {len(each): each for each in (numbers, floats, {})}.values():
        types = {name: typed.get(at, pa.string()) for at, name in enumerate(names)}
        convert = arrow_csv.ConvertOptions(column_types=types, null_values=list(NO_NUMBER))
        with suppress(pa.ArrowInvalid):
            return arrow_csv.read_csv(content, reading, layout, convert).columns
    return None


def _irregular_columns(
    text: memoryview, form: RowForm, name: str, first_line: int, notes: list[str]
) -> list[Fields]:
    delimiter, width = form.delimiter, form.width
    lines = [line.strip() if delimiter == " " else line for line in lines_of(text)]
    rows: Rows = []
    short: list[int] = []
    for at, row in records(lines, form):
        line = first_line + at
        if row is None:
            raise InputError(
                f"A quote that opens in line {line:,} of {name} is not closed in that row. Close "
                "it, and double any quote within a quoted field."
            )
        if "".join(row[width:]).strip():
            raise InputError(
                f"Line {line:,} of {name} has {len(row):,} fields, but the table has {width:,} "
                f"columns. Put quotes around a field that holds {delimiter!r}, or give "
                f"{option('delimiter')} or {option('header')}."
            )
        if 1 < len(row) < width:
            short.append(line)
        if row or width > 1:
            rows.append(row[:width])
    if short:
        notes.append(
            f"Fields were missing at the end of {counted(len(short), 'row')}, and count as empty: "
            f"line {listed(short, 5)}."
        )
    columns = zip_longest([""] * width, *rows, fillvalue="")
    return [pa.array(fields[1:], pa.string()) for fields in columns]
