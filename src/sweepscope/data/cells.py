"""Columns of text as Arrow arrays, on which patterns run without a Python loop."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

type Cells = pa.Array | pa.ChunkedArray

MISSING = (
    *("", "na", "n/a", "n.a.", "n.a", "nan", "null", "none", "nil", "missing", "unknown", "<na>"),
    *(":", "-", "--", "–", "—", "?", ".", "..", "...", "…", "\\n", "n.d.", "nd", "k.a."),
    *("#n/a", "#nv", "#div/0!", "#value!", "#ref!", "#num!", "#null!", "#name?"),
)
SAMPLE = 1_000


def cells_of(column: pd.Series) -> Cells:
    return trimmed(pa.array(column, from_pandas=True).cast(pa.string()))


def trimmed(cells: Cells) -> Cells:
    """The cells without the spaces around them, and null where nothing is left."""
    cells = pc.utf8_trim(cells, " \t\r\n\0\xa0\u3000\u200b\ufeff")
    empty = pc.equal(pc.binary_length(cells), 0)
    return pc.if_else(empty, None, cells) if count(empty) else cells


def blank_missing(cells: Cells) -> Cells:
    """The cells, with the usual marks for a missing value made null."""
    return pc.if_else(pc.is_in(pc.ascii_lower(cells), pa.array(MISSING)), None, cells)


def matching(cells: Cells, pattern: str) -> Cells:
    return pc.match_substring_regex(cells, pattern)


def count(flags: Cells) -> int:
    return pc.sum(flags).as_py() or 0


def sample(cells: Cells) -> Cells:
    """Evenly spaced cells that are not null."""
    present = cells.drop_null()
    return present.take(np.arange(0, len(present), len(present) // SAMPLE + 1))
