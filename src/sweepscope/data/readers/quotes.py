"""Splits delimited text into rows where quotes are not always what the CSV standard says.

A quote that opens a field by mistake runs on to the next one, which may be lines later and
perfectly valid CSV. It shows in the lines between: each of them is a whole row.
"""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

LINE = re.compile(rb"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
NUMERAL = re.compile(r"\W*\d")


@dataclass(frozen=True)
class RowForm:
    delimiter: str
    width: int
    numeric: tuple[int, ...]
    """The columns whose first fields all start as numbers do."""

    def fits(self, line: str) -> bool:
        fields = line.split(self.delimiter)
        if len(fields) != self.width:
            fields = next(csv.reader([line], delimiter=self.delimiter))
        if len(fields) != self.width:
            return False
        return not self.numeric or any(NUMERAL.match(fields[at]) for at in self.numeric)

    def are_rows(self, lines: list[str]) -> bool:
        """Whether the lines that one record spans are rather rows, but for the odd one."""
        lines = [line for line in lines if line.strip()]
        # Two lines of prose may each hold a comma.
        least = 2 if self.numeric or self.delimiter != "," else 4
        if self.width < 2 or len(lines) < least:
            return False
        return sum(map(self.fits, lines[:100])) >= 0.75 * len(lines[:100])


def is_regular(text: bytes, quotes: np.ndarray, breaks: np.ndarray, form: RowForm) -> bool:
    """Whether the quotes at these positions enclose whole fields, and none encloses rows."""
    if len(quotes) % 2:
        return False
    codes, opens, closes = np.frombuffer(text, np.uint8), quotes[::2], quotes[1::2]
    beside = np.r_[codes[opens[opens > 0] - 1], codes[closes[closes < len(text) - 1] + 1]]
    if not np.isin(beside, list(f'{form.delimiter}"\r\n'.encode())).all():
        return False
    first, last = np.searchsorted(breaks, opens), np.searchsorted(breaks, closes)
    edges = np.r_[0, breaks + 1, len(text)]
    spans = zip(edges[first[first < last]], edges[last[first < last] + 1], strict=True)
    return not any(form.are_rows(list(lines_of(text[start:stop]))) for start, stop in spans)


def lines_of(text: bytes | memoryview) -> Iterator[str]:
    return (line[0].decode() for line in LINE.finditer(text))


def records(lines: list[str], form: RowForm) -> Iterator[tuple[int, list[str] | None]]:
    """Each row with its first line, counted from 0. None where a quote leaves it unclear."""
    at = 0

    def rest() -> Iterator[str]:
        nonlocal at
        while True:
            at += 1
            yield lines[at - 1] if at <= len(lines) else '"'

    reader = csv.reader(rest(), delimiter=form.delimiter, skipinitialspace=True)
    while (start := at) < len(lines):
        row = next(reader)
        if at > len(lines) or (at > start + 1 and form.are_rows(lines[start:at])):
            row, at = lines[start].rstrip("\r\n").split(form.delimiter), start + 1
            # With other quotes in the line, there is no telling which of them is the stray one.
            if len(row) != form.width or (lines[start].count('"') > 1 and form.delimiter != "\t"):
                yield start, None
        yield start, row
