"""The columns of a round's table, one at a time."""

from typing import Literal, TypedDict

import numpy as np
import pandas as pd

from sweepscope.data.arrays import narrowed
from sweepscope.data.columns.values import as_categories, as_text
from sweepscope.data.dataset import Dataset
from sweepscope.errors import unknown
from sweepscope.explorer.requests import request
from sweepscope.explorer.site import Site
from sweepscope.explorer.wire import Codes, Doubles

EXACT_INTEGERS = 2**53
MOST_CATEGORIES = 300
SAMPLED_ROWS = 5_000
OFFSET = r"\d:\d\d[\d:.]*\s*(?:Z|UTC|GMT|[+-]\d\d)"


Kind = Literal["number", "time", "category", "text"]


class Numbers(TypedDict):
    """Times are milliseconds, and `written` has them as in the file if those are numbers."""

    kind: Literal["number", "time"]
    values: Doubles
    written: Doubles | None
    counts: str | None
    utc: bool
    """Whether the times had a zone or an offset, and so may read otherwise in the file."""


class Categories(TypedDict):
    kind: Literal["category"]
    codes: Codes
    names: list[str]


@request("column")
def column(site: Site, round: int, name: str) -> Numbers | Categories:
    data = site.data(round)
    if name not in data.whole_table:
        raise unknown("column", name, data.whole_table)
    kind, values = column_kind(data, name), data.column(name)
    if kind == "time":
        times = data.times if name == data.roles.time else values.to_numpy("datetime64[ms]")
        elapsed = (np.asarray(times) - np.datetime64(0, "ms")) / np.timedelta64(1, "ms")
        written = _numbers(values)["values"] if _is_number(values) else None
        counts = data.timing.counts if data.timing and name == data.roles.time else None
        return {
            "kind": kind,
            "values": elapsed,
            "written": written,
            "counts": counts,
            "utc": _zoned(values),
        }
    if kind == "category":
        categories = as_categories(values)
        return {"kind": kind, "codes": categories.codes, "names": list(categories.categories)}
    return _numbers(values) if kind == "number" else _texts(values)


@request("ids")
def ids(site: Site, round: int) -> Numbers | Categories:
    """The rows' ids; their positions in the source, if the id column is left out."""
    values = pd.Series(site.data(round).ids)
    return _numbers(values) if _is_number(values) else _texts(values)


def column_kind(data: Dataset, name: str) -> Kind:
    """A column with very many values is text, not a category."""
    values = data.whole_table[name]
    if name in (data.roles.label, data.roles.batch):
        return "category"
    if values.dtype.kind == "M" or name == data.roles.time:
        return "time"
    if _is_number(values):
        return "number"
    if name in (data.roles.id, *data.roles.text):
        return "text"
    sample = values.iloc[:: len(values) // SAMPLED_ROWS + 1].astype(str)
    return "category" if sample.nunique() <= MOST_CATEGORIES else "text"


def _zoned(times: pd.Series) -> bool:
    if times.dtype.kind == "M":
        return times.dt.tz is not None
    sample = times.iloc[:: len(times) // SAMPLED_ROWS + 1].astype(str)
    return bool(sample.str.contains(OFFSET).any())


def _is_number(values: pd.Series) -> bool:
    kind = values.dtype.kind
    return kind == "f" or (kind in "iu" and not (values.abs() > EXACT_INTEGERS).any())


def _numbers(values: pd.Series) -> Numbers:
    numbers = values.to_numpy(float, na_value=np.nan)
    return {"kind": "number", "values": numbers, "written": None, "counts": None, "utc": False}


def _texts(values: pd.Series) -> Categories:
    codes, distinct = pd.factorize(values)
    return {"kind": "category", "codes": narrowed(codes), "names": list(map(as_text, distinct))}
