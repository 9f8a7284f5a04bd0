"""Reads a column as ids or as categories."""

import re

import numpy as np
import pandas as pd

NO_CATEGORY = ("", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "<NA>", "NULL", "null")


def as_text(value: object) -> str:
    """A value as people write it: a gap in a column of whole numbers does not make 3 into 3.0."""
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value)


def is_numbered(index: pd.Index) -> bool:
    """Whether an index only counts the rows from 0, and so holds no ids."""
    return index.dtype.kind in "iu" and index.equals(pd.RangeIndex(len(index)))


def as_categories(column: pd.Series) -> pd.Categorical:
    """Categories that are text, all in use, in their own order or else in natural order."""
    found = pd.Categorical(column).remove_unused_categories()
    names = [as_text(each).strip() for each in found.categories]
    # Among two-letter codes, NA is Namibia or North America.
    codes_only = all(len(name) == 2 and name.isalpha() and name.isupper() for name in names)
    kept = list(dict.fromkeys(name for name in names if codes_only or name not in NO_CATEGORY))
    if column.dtype.kind == "O" and not isinstance(column.dtype, pd.CategoricalDtype):
        kept.sort(key=_natural)
    order = pd.Index(kept, dtype=str)
    return pd.Categorical.from_codes(np.append(order.get_indexer(names), -1)[found.codes], order)


def _natural(name: str) -> list[tuple[int, str]]:
    parts = re.split(r"([0-9]{1,18})", name)
    return [(int(part), "") if at % 2 else (-1, part) for at, part in enumerate(parts)]
