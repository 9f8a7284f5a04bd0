"""Reads numbers as people write them: decimal commas, grouped thousands, stray cells."""

import re
import unicodedata
from collections.abc import Iterable

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from sweepscope.data.cells import Cells, blank_missing, cells_of, count, matching, sample
from sweepscope.data.wording import option
from sweepscope.errors import InputError

EITHER_MARK = "?"
"""Stands for the decimal mark of a file in which even a point may group thousands."""
MOST_STRAY_SHARE = 0.25

_OTHER_MARK = {".": ",", ",": "."}
_GROUPING = " '’"
_SPELLINGS = (
    (r" ?[$€£¥₹%] ?", ""),
    (r"^[−–]", "-"),
    (r"^\((.*)\)$", r"-\1"),
    (r"^([\d.,]*\d)-$", r"-\1"),
    (r"^\+", ""),
)
_UNIT = re.compile(r"[-\d.,]+( [^\W\d][^\d\s]{0,5}| ?°[CF]?|[kcm]?[gm])")


def _pattern(mark: str) -> str:
    apart = f"[{_GROUPING}{_OTHER_MARK[mark]}]"
    lakhs = r"|[1-9]\d?(,\d\d)+,\d{3}" if mark == "." else ""
    whole = rf"(\d+|[1-9]\d{{0,2}}({apart}\d{{3}})+{lakhs})"
    return rf"(?i)^-?(({whole}([{mark}]\d*)?|[{mark}]\d+)(e[-+]?\d+)?|inf(inity)?)$"


def _plain(cells: Cells) -> Cells:
    """The cells without units and with ordinary signs and digits; null where missing."""
    cells = blank_missing(cells)
    if not count(matching(cells, r"[^\d.,e-]|-$")):
        return cells
    if not pc.all(pc.string_is_ascii(cells)).as_py():
        cells = pa.array([c and unicodedata.normalize("NFKC", c) for c in cells.to_pylist()])
    if unit := _UNIT.fullmatch(cells.drop_null()[0].as_py()):
        bare = pc.replace_substring_regex(cells, rf"(\d)\Q{unit[1]}\E$", r"\1")
        # On a few cells only, it is more likely a multiplier, as in 3 k.
        cells = bare if 2 * count(pc.not_equal(bare, cells)) > count(cells.is_valid()) else cells
    for pattern, replacement in _SPELLINGS:
        cells = pc.replace_substring_regex(cells, pattern, replacement)
    return cells


def are_numbers(cells: Cells) -> Cells:
    """A flag for each cell: whether it is a number with either mark. Null where missing."""
    return matching(_plain(cells), f"{_pattern('.')}|{_pattern(',')}")


def holds_codes(cells: Cells) -> bool:
    """Whether some cells are digits that a number would change: 01001, 01.10 or very many."""
    lengths = pc.binary_length(cells)
    padded = pc.and_(pc.starts_with(cells, "0"), pc.greater(lengths, 1))
    suspects = cells.filter(pc.or_(padded, pc.greater_equal(lengths, 19)))
    return len(suspects) > 0 and count(matching(suspects, r"^(0\d+(\.\d+)?|\d{19,})$")) > 0


def mostly_numbers(cells: Cells) -> bool:
    """Whether all but a few of the cells that are not missing are numbers."""
    flags = are_numbers(pc.utf8_slice_codeunits(sample(cells), 0, 40)).drop_null()
    return count(flags) > 0 and len(flags) - count(flags) <= MOST_STRAY_SHARE * len(flags)


def shown_mark(columns: Iterable[Cells]) -> str | None:
    """The decimal mark, if some cells can be read with only one of the two."""
    lead = 0
    for cells in map(_plain, columns):
        lead += count(matching(cells, _pattern("."))) - count(matching(cells, _pattern(",")))
    return None if lead == 0 else "." if lead > 0 else ","


def mark_for(cells: Cells, assumed: str | None) -> str | None:
    """The decimal mark of a column, which may differ from its file's. None if it is ambiguous."""
    if mark := shown_mark([cells]) or (assumed if assumed in _OTHER_MARK else None):
        return mark
    return None if _doubtful(cells, assumed) else "."


def _doubtful(cells: Cells, assumed: str | None) -> str | None:
    marks = ".," if assumed == EITHER_MARK else ","
    found = cells.filter(matching(cells, rf"\d[{marks}]\d"))
    return found[0].as_py() if len(found) else None


def digits(cells: Cells, mark: str) -> tuple[Cells, int]:
    """The cells as a cast reads them, null where they are no number; and how many are strays."""
    plain = _plain(cells)
    result = pa.nulls(len(plain), pa.string())
    for each in (mark, _OTHER_MARK[mark]):
        if result.null_count > plain.null_count:
            fitting = pc.if_else(matching(plain, _pattern(each)), plain, None)
            ungrouped = pc.replace_substring_regex(fitting, f"[{_GROUPING}{_OTHER_MARK[each]}]", "")
            result = pc.coalesce(result, pc.replace_substring(ungrouped, ",", "."))
    return result, result.null_count - plain.null_count


def as_numbers(column: pd.Series, decimal: str | None = None) -> np.ndarray | None:
    """A new array of floats, NaN where missing; or None if the column holds no numbers."""
    if column.dtype.kind in "biuf":
        kind = np.float32 if column.dtype == np.float32 else np.float64
        return column.to_numpy(kind, na_value=np.nan, copy=True)
    if column.dtype.kind in "mM":
        zero = pd.Timestamp(0, tz=column.dt.tz) if column.dtype.kind == "M" else pd.Timedelta(0)
        return ((column - zero) / pd.Timedelta(days=1)).to_numpy(float, copy=True)
    if not is_numeric_text(column):
        return None
    cells = cells_of(column)
    if (mark := mark_for(cells, decimal)) is None:
        raise InputError(
            f"In column {column.name!r}, {_doubtful(cells, decimal)!r} is ambiguous: it could have "
            f"a decimal mark or a thousands separator. Name the decimal mark: "
            f"{option('decimal', '.')} or {option('decimal', ',')}."
        )
    return np.array(digits(cells, mark)[0].cast(pa.float64()))


def is_numeric_text(column: pd.Series) -> bool:
    """Whether a column of text is meant as numbers. Categories and codes are not."""
    if column.dtype.kind != "O" or isinstance(column.dtype, pd.CategoricalDtype):
        return False
    some = cells_of(column.iloc[:: len(column) // 5_000 + 1])
    return mostly_numbers(some) and not holds_codes(cells_of(column))
