"""Finds the table in a sheet: its header below any titles, and its end above any footnotes."""

import re
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from sweepscope.data.columns.fields import Fields, trimmed
from sweepscope.data.columns.numbers import are_numbers
from sweepscope.data.readers.header import are_years, floats, is_data, merged
from sweepscope.data.wording import counted, option
from sweepscope.errors import InputError

HEAD_ROWS = 100
HEAD_COLUMNS = 100
MARGIN_ROWS = 20
FOOTNOTE = re.compile(r"[^\W\d]+( \w+)? ?(:\s|：|:$)|[*#©]\s|```")

Rows = list[list[str]]


@dataclass(frozen=True)
class Top:
    names: list[str] | None
    """None if the table has no header."""
    start: int
    """The first row of data."""
    notes: tuple[str, ...] = ()
    rows: tuple[list[str], ...] = ()
    """A header of several rows, as it was written."""


def find_top(rows: Rows, header: int | None, prose_first: bool = False) -> Top:
    """Where the table starts among the first rows of a sheet.

    `prose_first` says that the first line is punctuated as a sentence, and the next ones are not.
    """
    if header is not None:
        if header > len(rows):
            raise InputError(f"header is {header}, but the table has only {len(rows):,} rows.")
        return Top(rows[header - 1] if header else None, header)
    used = [at for at, row in enumerate(rows) if any(map(str.strip, row))]
    if not used:
        return Top(None, len(rows))
    fields = _padded([rows[at] for at in used])
    filled, (numbers, words) = fields != "", _kinds(fields)
    body = slice(len(used) // 2, None)
    numeric = numbers[body].sum(axis=0) > words[body].sum(axis=0)
    wordy = (words[:, numeric].sum(axis=1) > 0) & (numbers[:, numeric].sum(axis=1) == 0)
    wide = 2 * filled.sum(axis=1) > np.median(filled[body].sum(axis=1))
    # A column of row names has no name of its own.
    wide |= (fields.shape[1] == 2) & filled[:, -1]
    top = int(np.argmax(wide))
    adjoins = np.r_[False, np.diff(used) == 1] & [
        not row[0].startswith("#") for row in np.roll(fields, 1, 0)
    ]
    adjoins[1:2] &= not (prose_first and used[0] == 0)
    for at in range(top + 1, min(top + MARGIN_ROWS, len(used) - 1)):
        if numbers[at, numeric].any() and filled[at].sum() >= filled[top].sum():
            break
        if wordy[at] and _variety(fields[at]) + (not adjoins[at]) > _variety(fields[top]):
            top = at
    fix = f"If that is wrong, give {option('header')}."
    headless = not words[top, numeric].any() and is_data(fields[top:], numeric, used[top] + 1)
    start, stop = top, top + 1
    while not headless and adjoins[start] and filled[start - 1, 1:].any() and top - start < 2:
        start -= 1
    while not headless and stop + 1 < len(used):
        if not _goes_on(fields[start:stop], fields[stop:], numeric, numbers[stop], words[stop]):
            break
        stop += 1
    notes = [f"Skipped {counted(used[start], 'row')} above the table. {fix}"] if start else []
    if headless:
        notes.append(f"The first row holds data, so the columns are numbered. {fix}")
        return Top(None, used[top], tuple(notes))
    if stop - start == 1:
        return Top(rows[used[top]], used[top] + 1, tuple(notes))
    notes.append(f"Rows {used[start] + 1} to {used[stop - 1] + 1} are the header. {fix}")
    judged = fields[start:stop, numeric] if numeric.any() else fields[start:stop]
    main = max(range(len(judged)), key=lambda at: (_variety(judged[at]), sum(judged[at] != "")))
    own = [rows[at] for at in used[start:stop]]
    return Top(merged(own, main), used[stop - 1] + 1, tuple(notes), tuple(own))


def _goes_on(
    header: np.ndarray,
    rows: np.ndarray,
    numeric: np.ndarray,
    numbers: np.ndarray,
    words: np.ndarray,
) -> bool:
    """Whether the first of `rows`, with these `numbers` and `words`, belongs to the header."""
    row, named = rows[0], (header != "").any(axis=0)
    same = rows[1:] == row
    if (same & words)[~same.all(axis=1)].any():
        return False
    if not numeric.any():
        return (~named & words)[1:].sum() > 1 and _variety(row) == len(row)
    if numbers[numeric].any():
        vague = max(_variety(each[numeric]) for each in header) < numeric.sum()
        return vague and are_years(floats(row[numeric])) and not are_years(floats(rows[1, numeric]))
    said = set(row[numeric & words])
    if not (words & named & ~numeric).any():
        # Units, or the name that pandas writes above the row names of a header with levels.
        return bool(said) or (len(header) > 1 and not row[named].any())
    # A row of data may say "withheld" in place of all its numbers.
    return 2 * words[numeric].sum() > numeric.sum() and (
        len(said) > 1 or not min(said)[0].isalpha()
    )


def _variety(row: np.ndarray) -> int:
    return len(set(row) - {""})


def footnotes(columns: list[Fields], blank: np.ndarray) -> np.ndarray:
    """Positions of the last rows, if they are notes: set apart or marked, and with no numbers."""
    start = max(len(blank) - 2 * MARGIN_ROWS, 0)
    used = start + np.flatnonzero(~blank[start:])
    if len(used) < 2:
        return used[:0]
    texts = (each.take(used).cast(pa.string()).fill_null("") for each in columns)
    fields = np.array([each.to_pylist() for each in texts], object).T
    thin = ((fields != "").sum(axis=1) <= len(columns) / 2) & ~_kinds(fields)[0].any(axis=1)
    marked = np.array([bool(FOOTNOTE.match(each)) for each in fields[:, 0]])
    first = len(used)
    for at in range(len(used) - 1, 0, -1):
        if not thin[at]:
            break
        set_apart = used[at] > used[at - 1] + 1 and not thin[at - 1]
        if set_apart or (marked[at] and not marked[:at][~thin[:at]].any()):
            first = at
    return used[first:]


def _padded(rows: Rows) -> np.ndarray:
    """The first columns of the rows, without those that are empty throughout."""
    width = min(max(map(len, rows)), HEAD_COLUMNS)
    padded = [[field.strip()[:80] for field in (row + [""] * width)[:width]] for row in rows]
    fields = np.array(padded, object)
    used = (fields != "").any(axis=0)
    return fields[:, used] if used.any() else fields


def _kinds(fields: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Which fields are numbers, and which are words. The rest are missing."""
    flags = [are_numbers(trimmed(pa.array(each, pa.string()))).to_pylist() for each in fields.T]
    kinds = np.array(flags, object).T
    return np.equal(kinds, True), np.equal(kinds, False)
