"""Matches the ids of a second table or of shapes to those of the rows."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from sweepscope.data.columns.values import as_text
from sweepscope.data.wording import counted, option
from sweepscope.errors import InputError, listed


def keys_of(ids: Any) -> pd.Index:
    """Ids as text to compare. A spreadsheet may have made 01001 into 1001 on one side."""
    values = pd.Series(np.asarray(ids, object))
    return pd.Index(values.map(lambda each: as_text(each).strip(), na_action="ignore"), object)


def comparable(ours: pd.Index, theirs: pd.Index) -> tuple[pd.Index, pd.Index]:
    """Both without leading zeros, if that matches more of them and merges none."""
    if ours.isin(theirs).all():
        return ours, theirs
    bare = [each.str.replace(r"^0+(?=\d+$)", "", regex=True) for each in (ours, theirs)]
    merges = bare[0].nunique() < ours.nunique() or bare[1].nunique() < theirs.nunique()
    return (ours, theirs) if merges else (bare[0], bare[1])


def best_key(ids: pd.Index, candidates: Mapping[str, Any], name: str, fix: str) -> str:
    """The candidate that holds the most of the ids. Equals must agree on which is which."""
    ours = keys_of(ids[:: len(ids) // 20_000 + 1])

    def shared(values: Any) -> int:
        keys = keys_of(values).dropna()
        left, right = comparable(ours, keys) if len(keys) else (ours, keys)
        return int(left.isin(right).sum())

    counts = {key: shared(values) for key, values in candidates.items()}
    if not any(counts.values()):
        raise InputError(
            t"Nothing in {name} matches the rows' ids, which are like {listed(ids[:3]):row}. Name "
            t"the ids of the rows with {option('id')}, and those of {name} with {option(fix)}."
        )
    best, *equals = (key for key, count in counts.items() if count == max(counts.values()))
    # A column of ranks or counts can hold the same numbers as the ids, in another order.
    if any(not keys_of(candidates[key]).equals(keys_of(candidates[best])) for key in equals):
        raise InputError(
            f"The ids in {name} could be any of {listed([best, *equals])}. "
            f"Choose with {option(fix)}."
        )
    return best


def match_ids(ids: pd.Index, others: Any, name: str) -> tuple[np.ndarray, list[str]]:
    """For each id its position among `others` or -1, and notes that name the unmatched."""
    given = keys_of(others)
    present = np.flatnonzero(given.notna())
    ours, theirs = comparable(keys_of(ids), given[present])
    if not theirs.is_unique:
        repeated = listed(theirs[theirs.duplicated()].unique(), 5)
        raise InputError(t"{name} has duplicate ids: {repeated:row}. Keep one row for each.")
    found = theirs.get_indexer(ours)
    if (found < 0).all():
        raise InputError(
            t"No id in {name} ({listed(given[:3]):row}, ...) is the id of a row "
            t"({listed(ids[:3]):row}, ...). Name the rows' ids with {option('id')}."
        )
    notes = []
    if (lacking := found < 0).any():
        rows = counted(int(lacking.sum()), "row")
        notes.append(f"{name} has no entry for {rows} of {len(ids):,}: {listed(ids[lacking], 5)}.")
    if (spare := ~theirs.isin(ours)).any():
        entries = counted(int(spare.sum()), "id")
        notes.append(f"No row matches {entries} in {name}: {listed(given[present][spare], 5)}.")
    return np.where(lacking, -1, present[found]), notes


def in_order_of(ids: pd.Index, given: Any) -> Any:
    """A table or column that holds these ids in another order, put in theirs. Others stay."""
    index = given.index if isinstance(given, pd.DataFrame | pd.Series) else None
    # A default index says nothing of which row is which.
    if index is None or isinstance(index, pd.RangeIndex) or len(index) != len(ids):
        return given
    return given.loc[ids] if ids.is_unique and ids.isin(index).all() else given
