"""Reads numbers as people write them: decimal commas, grouped thousands, stray cells."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from sweepscope.data.wording import option
from sweepscope.errors import InputError

MISSING = (
    *("", "na", "n/a", "n.a.", "n.a", "nan", "null", "none", "nil", "missing", "unknown", "<na>"),
    *(":", "-", "--", "–", "—", "?", ".", "..", "...", "…", "\\n", "n.d.", "nd", "k.a."),
    *("#n/a", "#nv", "#div/0!", "#value!", "#ref!", "#num!", "#null!", "#name?"),
)
MOST_STRAY_SHARE = 0.2
SAMPLE = 2_000

_OTHER_MARK = {".": ",", ",": "."}
_GROUPING = r"\s\x{a0}\x{202f}\x{2009}'’"
_UNITS = r"[$€£¥₹%]"
_SPELLINGS = (
    (rf"[\s\x{{a0}}\x{{202f}}]*{_UNITS}[\s\x{{a0}}\x{{202f}}]*", ""),
    (r"^[−–]", "-"),
    (r"^\((.*)\)$", r"-\1"),
    (r"^([\d.,]*\d)-$", r"-\1"),
    (r"^\+", ""),
)
_CODE = r"^0\d+$"


def _pattern(mark: str) -> str:
    apart = f"[{_GROUPING}{_OTHER_MARK[mark]}]"
    whole = rf"(\d+|[1-9]\d{{0,2}}({apart}\d{{3}})+|[1-9]\d?(,\d\d)+,\d{{3}})"
    return rf"(?i)^-?(({whole}([{mark}]\d*)?|[{mark}]\d+)(e[-+]?\d+)?|inf(inity)?)$"


def cells_of(column: pd.Series) -> pa.ChunkedArray:
    """A column of text as Arrow strings."""
    cells = pa.chunked_array([pa.array(column.astype(object), pa.string(), from_pandas=True)])
    return pc.utf8_trim_whitespace(cells)


def blank_missing(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    """The cells, with the usual marks for a missing value made null."""
    return pc.if_else(pc.is_in(pc.utf8_lower(cells), pa.array(MISSING)), None, cells)


def _plain(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    cells = blank_missing(cells)
    if pc.any(pc.match_substring_regex(cells, r"[^\d.,e-]|-$")).as_py():
        for pattern, replacement in _SPELLINGS:
            cells = pc.replace_substring_regex(cells, pattern, replacement)
    return cells


def _count(flags: pa.ChunkedArray) -> int:
    return pc.sum(flags).as_py() or 0


def _sample(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    present = cells.drop_null()
    return present.take(np.arange(0, len(present), len(present) // SAMPLE + 1))


def holds_codes(cells: pa.ChunkedArray) -> bool:
    """Whether some cells are digits with a leading zero, such as 01001."""
    return _count(pc.match_substring_regex(cells, _CODE)) > 0


def mostly_numbers(cells: pa.ChunkedArray) -> bool:
    """Whether all but a few of the cells that are not missing are numbers."""
    some = _plain(_sample(cells)).drop_null()
    fitting = _count(pc.match_substring_regex(some, f"{_pattern('.')}|{_pattern(',')}"))
    return fitting > 0 and len(some) - fitting <= MOST_STRAY_SHARE * len(some)


def shown_mark(columns: Iterable[pa.ChunkedArray]) -> str | None:
    """The decimal mark, if some cell can be read with only one of them."""
    lead = 0
    for cells in map(_plain, columns):
        point, comma = (_count(pc.match_substring_regex(cells, _pattern(m))) for m in ".,")
        lead += point - comma
    return None if lead == 0 else "." if lead > 0 else ","


def first_with(cells: pa.ChunkedArray, marks: str) -> str | None:
    """The first number that holds one of `marks`."""
    found = cells.filter(pc.match_substring_regex(cells, rf"\d[{marks}]\d"))
    return found[0].as_py() if len(found) else None


def parse(cells: pa.ChunkedArray, mark: str) -> tuple[pa.ChunkedArray, pa.ChunkedArray]:
    """The cells in the form that a cast reads, null where they are no number; and those strays."""
    plain = _plain(cells)
    fits = pc.match_substring_regex(plain, _pattern(mark))
    kept = pc.if_else(fits, plain, None)
    digits = pc.replace_substring_regex(kept, f"[{_GROUPING}{_OTHER_MARK[mark]}]", "")
    return pc.replace_substring(digits, ",", "."), cells.filter(pc.invert(fits))


def as_numbers(column: pd.Series, decimal: str | None = None) -> np.ndarray | None:
    """A new array of floats, NaN where missing; or None if the column holds no numbers."""
    if column.dtype.kind in "biuf":
        kind = np.float32 if column.dtype == np.float32 else np.float64
        return column.to_numpy(kind, na_value=np.nan, copy=True)
    if column.dtype.kind in "mM":
        return ((column - column.min()) / pd.Timedelta(days=1)).to_numpy(float)
    if not is_numeric_text(column):
        return None
    cells = cells_of(column)
    mark = decimal or shown_mark([cells])
    if mark is None and (example := first_with(cells, ".,")):
        raise InputError(
            f"In column {column.name!r}, {example!r} could have a decimal mark or a thousands "
            f"separator. Name the decimal mark: {option('decimal', '.')} or "
            f"{option('decimal', ',')}."
        )
    return np.array(parse(cells, mark or ".")[0].cast(pa.float64()))


def is_numeric_text(column: pd.Series) -> bool:
    """Whether a column of text is meant as numbers. Categories and codes are not."""
    if column.dtype.kind != "O" or isinstance(column.dtype, pd.CategoricalDtype):
        return False
    cells = cells_of(column.iloc[:: len(column) // (10 * SAMPLE) + 1])
    return mostly_numbers(cells) and not holds_codes(cells)
