"""Columns of text as Arrow arrays, on which patterns run without a Python loop."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

type Fields = pa.Array | pa.ChunkedArray

MISSING = (
    *("", "na", "n/a", "n.a.", "n.a", "nan", "null", "none", "nil", "missing", "unknown", "<na>"),
    *(":", "-", "--", "–", "—", "?", ".", "..", "...", "…", "\\n", "n.d.", "nd", "k.a."),
    *("#n/a", "#nv", "#div/0!", "#value!", "#ref!", "#num!", "#null!", "#name?"),
)
SAMPLE = 1_000


def fields_of(column: pd.Series) -> Fields:
    return trimmed(pa.array(column, from_pandas=True).cast(pa.string()))


def trimmed(fields: Fields) -> Fields:
    """The fields without the spaces around them, and null where nothing is left."""
    fields = pc.utf8_trim(fields, " \t\r\n\0\xa0\u3000\u200b\ufeff")
    empty = pc.equal(pc.binary_length(fields), 0)
    return pc.if_else(empty, None, fields) if count(empty) else fields


def blank_missing(fields: Fields) -> Fields:
    """The fields, with the usual marks for a missing value made null."""
    return pc.if_else(pc.is_in(pc.ascii_lower(fields), pa.array(MISSING)), None, fields)


def matching(fields: Fields, pattern: str) -> Fields:
    return pc.match_substring_regex(fields, pattern)


def count(flags: Fields) -> int:
    return pc.sum(flags).as_py() or 0


def sample(fields: Fields) -> Fields:
    """Evenly spaced fields that are not null."""
    present = fields.drop_null()
    return present.take(np.arange(0, len(present), len(present) // SAMPLE + 1))
