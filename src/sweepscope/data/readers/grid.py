"""Turns the text fields of a CSV file or a worksheet into a table with types."""

import unicodedata
from collections.abc import Callable
from contextlib import suppress
from itertools import chain, islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sweepscope.data.columns import numbers
from sweepscope.data.columns.fields import SAMPLE, Fields, sample, trimmed
from sweepscope.data.columns.formulas import restored
from sweepscope.data.columns.names import distinct
from sweepscope.data.readers.assemble import assemble, require_size
from sweepscope.data.readers.layout import Top, footnotes
from sweepscope.data.readers.options import Reading
from sweepscope.data.readers.totals import summary_rows
from sweepscope.data.source import Source
from sweepscope.data.wording import counted, option
from sweepscope.errors import InputError, listed
from sweepscope.execution import run_slices

COLUMNS_FOR_MARK = 50
MOST_SLICES = 64
COLUMNS_FOR_TOTALS = 30
VALUES_FOR_TOTALS = 2_000_000


def from_grid(
    name: str, top: Top, columns: list[Fields], reading: Reading, usual: str | None = None
) -> Source:
    """`columns` are the fields below the header: text, or floats where they were stored so.

    `usual` is the decimal mark if neither the user nor the fields show one.
    """
    require_size(len(columns[0]) if columns else 0, len(columns))
    names, *written = (
        [*map(_clean, row), *[""] * (len(columns) - len(row))]
        for row in (top.names or [], *top.rows)
    )
    columns = _for_each(_trimmed, columns)
    kept = [at for at, each in enumerate(columns) if names[at] or each.null_count < len(each)]
    columns = [columns[at] for at in kept]
    rows, notes = _data_rows(columns, [[row[at] for at in kept] for row in written or [names]])
    if not rows.any():
        raise InputError(f"{name} has no rows of data.")
    columns = columns if rows.all() else [each.filter(rows) for each in columns]
    mark = reading.decimal or _file_mark(columns) or usual
    typed = _for_each(lambda fields: _typed(fields, mark), columns)
    if not reading.keep_totals and len(totals := _totals(typed, mark)):
        others = ~np.isin(np.arange(len(typed[0])), totals)
        typed = _for_each(lambda fields: _typed(fields.filter(others), mark), columns)
        notes.append(
            f"Skipped {counted(len(totals), 'row')} of totals or averages: row "
            f"{listed(top.start + 1 + np.flatnonzero(rows)[totals], 5)}. To keep such rows: "
            f"{option('keep_totals', True)}."
        )
    labels = distinct(names[at] or f"column {place + 1}" for place, at in enumerate(kept))
    table = pa.table(typed, labels).to_pandas(deduplicate_objects=any(map(_repeats, typed)))
    if top.names is not None and not names[kept[0]] and len(kept) > 1:
        row_names = table[labels[0]]
        if row_names.is_unique and not row_names.hasnans and row_names.dtype.kind != "f":
            table = table.set_index(labels[0]).rename_axis(None)
    if mark == "," and reading.decimal is None:
        notes.append(
            f"Numbers were read with a decimal comma. To change that: {option('decimal')}."
        )
    return assemble(name, table, notes=(*top.notes, *notes), from_arrow=True, decimal=mark)


def _for_each(work: Callable[[Fields], Fields], columns: list[Fields]) -> list[Fields]:
    def some(start: int, stop: int) -> list[Fields]:
        return list(map(work, columns[start:stop]))

    return list(chain(*run_slices(some, len(columns), len(columns) // MOST_SLICES + 1)))


def _repeats(fields: Fields) -> bool:
    """Sharing equal texts saves memory, and on ids only costs time."""
    first = fields[:SAMPLE]
    return fields.type == pa.string() and len(first.unique()) < len(first)


def _trimmed(fields: Fields) -> Fields:
    return trimmed(fields) if fields.type == pa.string() else fields


def _clean(name: str) -> str:
    (plain,) = restored(trimmed(pa.array([name]))).to_pylist() if "'" in name else [name]
    return " ".join(unicodedata.normalize("NFC", plain).removeprefix("# ").split())


def _data_rows(columns: list[Fields], headers: list[list[str]]) -> tuple[np.ndarray, list[str]]:
    """A mask without empty rows, footnotes and repeats of the header, and notes on them."""
    if len(columns) < 2 or not len(columns[0]):
        # In a lone column, an empty field is a missing value or an empty document.
        return np.ones(len(columns[0]) if columns else 0, bool), []
    blank = np.ones(len(columns[0]), bool)
    header = np.full((len(headers), len(blank)), all(each.type == pa.string() for each in columns))
    for fields, *names in zip(columns, *headers, strict=True):
        if blank.any():
            blank &= np.asarray(fields.is_null())
        if header.any():
            header &= np.array([pc.equal(fields.fill_null(""), name) for name in names])
    header = header.any(axis=0) & ~blank
    rows, below = ~(blank | header), footnotes(columns[:20], blank)
    rows[below] = False
    notes = []
    if rows.any() and (between := int(blank[: np.flatnonzero(rows)[-1]].sum())):
        notes.append(f"Skipped {counted(between, 'empty row')}.")
    if header.any():
        notes.append(f"Skipped {counted(int(header.sum()), 'repeat')} of the header.")
    if len(below):
        notes.append(f"Skipped {counted(len(below), 'row')} of notes below the table.")
    return rows, notes


def _file_mark(columns: list[Fields]) -> str | None:
    samples = [sample(each) for each in columns[:COLUMNS_FOR_MARK] if each.type == pa.string()]
    return numbers.shown_mark(each for each in samples if numbers.mostly_numbers(each))


def _typed(fields: Fields, mark: str | None) -> Fields:
    """Numbers where nothing is lost by that, and text otherwise."""
    if fields.type == pa.int64():
        return fields
    if fields.type != pa.string():
        # A failing cast is slow, which tells in a table of many columns.
        fraction = (fields[0].as_py() or 0) % 1
        return fields if fraction else _cast(fields, pa.int64()) or fields
    if fields.null_count == len(fields):
        return pa.nulls(len(fields), pa.float64())
    point_is_safe = mark not in (",", numbers.EITHER_MARK)
    if (read := _as_number(fields)) is not None and (point_is_safe or read.type == pa.int64()):
        suspects = fields if _only_digits(read) else sample(fields)
        return fields if numbers.holds_codes(suspects) else read
    numeric = numbers.mostly_numbers(fields) and not numbers.holds_codes(fields)
    if numeric and (own_mark := numbers.mark_for(fields, mark)):
        digits, strays = numbers.digits(fields, own_mark)
        if not strays and (read := _as_number(digits)) is not None:
            return read
    return _text(fields)


def _as_number(fields: Fields) -> Fields | None:
    if "x" in "".join(fields[:100].drop_null().to_pylist()).lower():  # A cast would read 0x1F.
        return None
    return _cast(fields, pa.int64()) or _cast(fields, pa.float64())


def _cast(fields: Fields, kind: pa.DataType) -> Fields | None:
    with suppress(pa.ArrowInvalid):
        fields[:100].cast(kind)  # A failing cast takes as long as a whole one.
        return fields.cast(kind)
    return None


def _only_digits(read: Fields) -> bool:
    return read.type == pa.int64() or pc.all(pc.equal(pc.floor(read), read)).as_py()


def _text(fields: Fields) -> Fields:
    if not pc.all(pc.string_is_ascii(fields)).as_py():
        composed = [each and unicodedata.normalize("NFC", each) for each in fields.to_pylist()]
        fields = pa.array(composed, pa.string())
    return restored(fields)


def _totals(columns: list[Fields], mark: str | None) -> np.ndarray:
    """Positions of the rows of totals, judged by the first numeric columns."""
    count = len(columns[0])
    first = columns[: 2 * COLUMNS_FOR_TOTALS]
    numeric = (each for each in first if each.type != pa.string() or numbers.mostly_numbers(each))
    figures = [
        numbers.digits(each, "," if mark == "," else ".")[0] if each.type == pa.string() else each
        for each in islice(numeric, np.clip(VALUES_FOR_TOTALS // count, 5, COLUMNS_FOR_TOTALS))
    ]
    if count < 3 or not figures:
        return np.zeros(0, int)
    values = np.array([each.cast(pa.float64(), safe=False) for each in figures])
    empty = np.array([each.is_null() for each in first if each.null_count], bool)
    return summary_rows(values.T, empty.reshape(-1, count).T)
