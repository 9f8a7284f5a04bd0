"""Finds the table in a sheet of cells: below titles and above totals and footnotes."""

import re
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pyarrow as pa

from sweepscope.data.cells import Cells, trimmed
from sweepscope.data.numbers import are_numbers
from sweepscope.data.wording import counted, option
from sweepscope.errors import InputError

HEAD_ROWS = 100
HEAD_COLUMNS = 100
MOST_FOOTER_ROWS = 20
FOOTNOTE = re.compile(r"(sources?|notes?|quelle|fuente)\s*:|[*#©]\s|```", re.IGNORECASE)

Rows = list[list[str]]


@dataclass(frozen=True)
class Top:
    names: list[str] | None
    """None if the table has no header."""
    start: int
    """The first row of data."""
    notes: tuple[str, ...] = ()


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
    cells = _padded([rows[at] for at in used])
    filled, (numbers, words) = cells != "", _kinds(cells)
    body = slice(len(used) // 2, None)
    numeric = numbers[body].sum(axis=0) > words[body].sum(axis=0)
    wordy = (words[:, numeric].sum(axis=1) > 0) & (numbers[:, numeric].sum(axis=1) == 0)
    wide = 2 * filled.sum(axis=1) > np.median(filled[body].sum(axis=1))
    # A column of row names has no name of its own.
    wide |= (cells.shape[1] == 2) & filled[:, -1]
    top = int(np.argmax(wide))
    variety = [len(set(row) - {""}) for row in cells]
    for at in range(top + 1, min(top + MOST_FOOTER_ROWS, len(used) - 1)):
        if numbers[at, numeric].any() and filled[at].sum() >= filled[top].sum():
            break
        apart = used[at] > used[at - 1] + 1 or cells[top, 0].startswith("#")
        apart |= prose_first and used[top] == 0
        if wordy[at] and variety[at] + apart > variety[top]:
            top = at
    fix = f"If that is wrong, give {option('header')}."
    notes = [f"Skipped {counted(used[top], 'row')} above the table. {fix}"] if top else []
    if numeric.any() and not words[top, numeric].any() and _is_data(cells[top:], numeric):
        notes.append(f"The first row holds data, so the columns are numbered. {fix}")
        return Top(None, used[top], tuple(notes))
    below = top + 1
    if below + 1 < len(used) and _are_units(numbers[below], words[below], numeric):
        notes.append(f"Skipped row {used[below] + 1}, which holds units and no numbers.")
        return Top(rows[used[top]], used[below] + 1, tuple(notes))
    return Top(rows[used[top]], used[top] + 1, tuple(notes))


def footnotes(columns: list[Cells], blank: np.ndarray) -> np.ndarray:
    """Positions of the last rows, if they are notes: set apart or marked, and with no numbers."""
    start = max(len(blank) - 2 * MOST_FOOTER_ROWS, 0)
    used = start + np.flatnonzero(~blank[start:])
    if len(used) < 2:
        return used[:0]
    texts = (each.take(used).cast(pa.string()).fill_null("") for each in columns)
    cells = np.array([each.to_pylist() for each in texts], object).T
    thin = ((cells != "").sum(axis=1) <= len(columns) / 2) & ~_kinds(cells)[0].any(axis=1)
    first = len(used)
    for at in range(len(used) - 1, 0, -1):
        if not thin[at]:
            break
        set_apart = used[at] > used[at - 1] + 1 and not thin[at - 1]
        if set_apart or FOOTNOTE.match(cells[at, 0]):
            first = at
    return used[first:]


def _padded(rows: Rows) -> np.ndarray:
    """The first columns of the rows, without those that are empty throughout."""
    width = min(max(map(len, rows)), HEAD_COLUMNS)
    padded = [[cell.strip()[:80] for cell in (row + [""] * width)[:width]] for row in rows]
    cells = np.array(padded, object)
    used = (cells != "").any(axis=0)
    return cells[:, used] if used.any() else cells


def _kinds(cells: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Which cells are numbers, and which are words. The rest are missing."""
    flags = [are_numbers(trimmed(pa.array(each, pa.string()))).to_pylist() for each in cells.T]
    kinds = np.array(flags, object).T
    return np.equal(kinds, True), np.equal(kinds, False)


def _are_units(numbers: np.ndarray, words: np.ndarray, numeric: np.ndarray) -> bool:
    """Whether a row has no number, and no name either."""
    if not numeric.any() or numbers.any() or words[~numeric].any():
        return False
    return bool(words.any() or not numeric.all())


def _is_data(cells: np.ndarray, numeric: np.ndarray) -> bool:
    """Whether a first row with numbers is data. As names, numbers rise: 2019, 2020 or 0, 1, 2."""
    if any(cells[0, at] in cells[1:, at] for at in np.flatnonzero(~numeric) if cells[0, at]):
        return True
    first, *others = (_floats(row[numeric]) for row in cells[:10])
    rises = [all(a < b for a, b in pairwise(row)) for row in (first, *others)]
    counting = first == list(range(len(first))) and len(first) > 1
    years = all(1900 <= each <= 2100 and each.is_integer() for each in first)
    if not rises[0] or not first:
        return bool(first) and not (years and len(set(first)) == len(first))
    if years and not all(1900 <= each <= 2100 for row in others for each in row):
        return False
    if counting and any(not each.is_integer() for row in others for each in row):
        return False
    return all(rises) or (len(first) < 6 and not (counting and len(first) > 2))


def _floats(row: np.ndarray) -> list[float]:
    plain = (cell.replace(",", ".") for cell in row)
    return [float(cell) for cell in plain if re.fullmatch(r"-?\d+\.?\d*([eE][-+]?\d+)?", cell)]
