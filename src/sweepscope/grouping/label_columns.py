"""Finds the columns that hold groupings made elsewhere, and the settings that their names tell."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from sweepscope import limits
from sweepscope.data.columns import names
from sweepscope.data.columns.values import as_categories
from sweepscope.data.dataset import Dataset
from sweepscope.data.wording import option
from sweepscope.errors import InputError, listed
from sweepscope.grouping.records import Setting
from sweepscope.parameters import tidy

MOST_GROUPS = 10_000
NOISE_NAME = "-1"
HOW_TO_NAME = f"Name them with {option('prefix')} or {option('label_columns')}."

_POINT_NUMBER = re.compile(r"([0-9]+(?:\.[0-9]+)?(?:e-[0-9]+)?)")
_SPELLED_NUMBER = re.compile(r"([0-9]+(?:[_p,][0-9]+)?)")
"""Where a name cannot hold a point, as in leiden_res0_25."""
_SPELLED_FRACTION = re.compile(r"(?<![0-9.])0[_p,][0-9]")
_OF_GROUPINGS = re.compile(
    r"leiden|louvain|clust|kmeans|dbscan|optics|snn|topic|group|label|"
    r"(?<![a-z])(res|resolution|k|eps)(?![a-z])",
    re.IGNORECASE,
)


def find_label_columns(data: Dataset, given: Sequence[str] | None, prefix: str | None) -> list[str]:
    """The columns given, or those with the prefix, or else the largest numbered family."""
    table = data.whole_table
    if given:
        return list(names.find_all(given, list(table)))
    if prefix:
        found = [name for name in table if name.casefold().startswith(prefix.casefold())]
        if not (found := [name for name in found if _holds_labels(table[name])]):
            raise InputError(
                f"No column of labels begins with {prefix!r}. The columns are: {listed(table, 30)}."
            )
        return found
    families: dict[str, list[str]] = {}
    for name in table:
        if _OF_GROUPINGS.search(name) and _family(name) != name and _holds_labels(table[name]):
            families.setdefault(_family(name), []).append(name)
    if len(found := max(families.values(), key=len, default=[])) < 2:
        raise InputError(f"It is not clear which columns hold the groupings. {HOW_TO_NAME}")
    return found


def with_siblings(columns: Sequence[str], known: Sequence[str]) -> list[str]:
    """The columns, and the other groupings of their families, which are no features either."""
    families = {_family(name) for name in columns if _OF_GROUPINGS.search(name)}
    return [name for name in known if name in columns or _family(name) in families]


def settings_of(columns: Sequence[str]) -> dict[Setting, str]:
    """Columns by the one number in which their names differ, ascending, or else by name."""
    patterns = [_POINT_NUMBER, _SPELLED_NUMBER]
    if any(map(_SPELLED_FRACTION.search, columns)):
        patterns.reverse()
    for pattern in patterns:
        if len(set(numbers := _numbers_in(columns, pattern))) == len(columns):
            return dict(sorted(zip(numbers, columns, strict=True)))
    return {name: name for name in columns}


def read_grouping(column: pd.Series) -> pd.Categorical:
    """A column's categories, numbers in their order. A missing label or -1 has no category."""
    if not _holds_labels(column):
        raise InputError(f"Column {column.name!r} holds measurements, not labels. {HOW_TO_NAME}")
    grouping = as_categories(column)
    kept = [name for name in grouping.categories if name != NOISE_NAME]
    limits.require_within(len(kept), MOST_GROUPS, f"groups in {column.name}", HOW_TO_NAME)
    if all(name.isdecimal() for name in kept):
        kept.sort(key=int)
    return grouping.set_categories(kept)


def _holds_labels(column: pd.Series) -> bool:
    return column.dtype.kind != "f" or bool(np.all(column.dropna() % 1 == 0))


def _family(name: str) -> str:
    return re.sub(r"[0-9]+([._p,][0-9]+)?", "#", name)


def _numbers_in(columns: Sequence[str], pattern: re.Pattern[str]) -> Sequence[int | float]:
    parts = [pattern.split(name) for name in columns]
    if len({tuple(each[::2]) for each in parts}) > 1:
        return []
    places = list(zip(*(each[1::2] for each in parts), strict=True))
    varying = [texts for texts in places if len(set(texts)) == len(columns)]
    if len(varying) != 1 or any(len(set(texts)) > 1 for texts in places if texts not in varying):
        return []
    if all(text.isdecimal() for text in varying[0]):
        return [int(text) for text in varying[0]]
    return [tidy(float(re.sub("[_p,]", ".", text))) for text in varying[0]]
