"""Reads numbers as people write them: decimal commas, grouped thousands, stray fields."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import ArrayLike

from sweepscope.data.columns.fields import Fields, count, fields_of, matching, sample
from sweepscope.data.columns.notation import BOUND, currencies, plain
from sweepscope.data.wording import counted, option
from sweepscope.errors import InputError, listed

EITHER_MARK = "?"
"""Stands for the decimal mark of a file in which even a point may group thousands."""
MOST_STRAY_SHARE = 0.25

_OTHER_MARK = {".": ",", ",": "."}
_GROUPING = " '’"


def _pattern(mark: str) -> str:
    apart = f"[{_GROUPING}{_OTHER_MARK[mark]}]"
    lakhs = r"|[1-9]\d?(,\d\d)+,\d{3}" if mark == "." else ""
    whole = rf"(\d+|[1-9]\d{{0,2}}({apart}\d{{3}})+{lakhs})"
    return rf"(?i)^-?(({whole}([{mark}]\d*)?|[{mark}]\d+)(e[-+]?\d+)?|inf(inity)?)$"


def are_numbers(fields: Fields) -> Fields:
    """A flag for each field: whether it is a number with either mark. Null where missing."""
    return matching(plain(fields), f"{_pattern('.')}|{_pattern(',')}")


def holds_codes(fields: Fields) -> bool:
    """Whether some fields are digits that a number would change: 01001, 01.10 or very many."""
    lengths = pc.binary_length(fields)
    padded = pc.and_(pc.starts_with(fields, "0"), pc.greater(lengths, 1))
    suspects = fields.filter(pc.or_(padded, pc.greater_equal(lengths, 19)))
    return len(suspects) > 0 and count(matching(suspects, r"^(0\d+(\.\d+)?|\d{19,})$")) > 0


def mostly_numbers(fields: Fields) -> bool:
    """Whether all but a few of the fields that are not missing are numbers."""
    flags = are_numbers(pc.utf8_slice_codeunits(sample(fields), 0, 40)).drop_null()
    return count(flags) > 0 and len(flags) - count(flags) <= MOST_STRAY_SHARE * len(flags)


def shown_mark(columns: Iterable[Fields]) -> str | None:
    """The decimal mark, if some fields can be read with only one of the two."""
    lead = 0
    for fields in map(plain, columns):
        lead += count(matching(fields, _pattern("."))) - count(matching(fields, _pattern(",")))
    return None if lead == 0 else "." if lead > 0 else ","


def mark_for(fields: Fields, assumed: str | None) -> str | None:
    """The decimal mark of a column, which may differ from its file's. None if it is ambiguous."""
    if mark := shown_mark([fields]) or (assumed if assumed in _OTHER_MARK else None):
        return mark
    return None if _doubtful(fields, assumed) else "."


def _doubtful(fields: Fields, assumed: str | None) -> str | None:
    marks = ".," if assumed == EITHER_MARK else ","
    found = fields.filter(matching(plain(fields), rf"^-?[1-9]\d{{0,2}}[{marks}]\d{{3}}$"))
    return found[0].as_py() if len(found) else None


def digits(fields: Fields, mark: str) -> tuple[Fields, int]:
    """The fields as a cast reads them, null where they are no number; and how many say more.

    Those are strays, bounds and other currencies, for which a reader keeps the column as text.
    """
    bare = plain(fields)
    result = pa.nulls(len(bare), pa.string())
    for each in (mark, _OTHER_MARK[mark]):
        if result.null_count > bare.null_count:
            fitting = pc.if_else(matching(bare, _pattern(each)), bare, None)
            ungrouped = pc.replace_substring_regex(fitting, f"[{_GROUPING}{_OTHER_MARK[each]}]", "")
            result = pc.coalesce(result, pc.replace_substring(ungrouped, ",", "."))
    strays = result.null_count - bare.null_count
    return result, strays + count(matching(fields, BOUND)) + len(currencies(fields))


def notation_notes(column: pd.Series) -> list[str]:
    """What `as_numbers` passes over in a column of text."""
    if not is_numeric_text(column):
        return []
    fields, notes = fields_of(column), []
    if len(bounds := fields.filter(matching(fields, BOUND))):
        notes.append(
            f"Taken at their bound: {counted(len(bounds), 'value')} of {column.name}, such as "
            f"{bounds[0].as_py()[:20]!r}."
        )
    if signs := currencies(fields):
        notes.append(f"Column {column.name!r} mixes {listed(signs)}. No amount was converted.")
    return notes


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
    fields = fields_of(column)
    if (mark := mark_for(fields, decimal)) is None:
        raise InputError(
            t"In column {column.name!r}, {_doubtful(fields, decimal)!r:row} is ambiguous: it could "
            t"have a decimal mark or a thousands separator. Name the decimal mark: "
            t"{option('decimal', '.')} or {option('decimal', ',')}."
        )
    return np.array(digits(fields, mark)[0].cast(pa.float64()))


def is_coded(values: np.ndarray, codes: ArrayLike) -> np.ndarray:
    """Which values are among the codes, also after a time in single precision."""
    exact = np.asarray(codes, float)
    fractions = exact[exact % 1 != 0].astype(np.float32)
    return np.isin(values, np.concatenate([exact.astype(np.result_type(values, "f4")), fractions]))


def is_numeric_text(column: pd.Series) -> bool:
    """Whether a column of text is meant as numbers. Categories and codes are not."""
    if column.dtype.kind != "O" or isinstance(column.dtype, pd.CategoricalDtype):
        return False
    some = fields_of(column.iloc[:: len(column) // 5_000 + 1])
    return mostly_numbers(some) and not holds_codes(fields_of(column))
