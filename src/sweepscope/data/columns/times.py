"""Reads a column as times, however its dates are spelt."""

import calendar
import re
import warnings
from dataclasses import dataclass, field
from string.templatelib import Template

import numpy as np
import pandas as pd
from pandas.tseries.api import guess_datetime_format

from sweepscope.data.columns.dates import in_iso_order
from sweepscope.data.columns.fields import MISSING
from sweepscope.data.columns.names import words
from sweepscope.data.columns.numbers import MOST_STRAY_SHARE, as_numbers, is_numeric_text
from sweepscope.errors import InputError

TIME = "datetime64[ms]"
DAY = 86_400_000
MILLISECONDS = {"second": 1_000, "minute": 60_000, "hour": 3_600_000, "day": DAY, "week": 7 * DAY}
SPREADSHEET_EPOCH = 25_569
"""1 January 1970 as a spreadsheet's serial number."""
MONTHS = {
    name[:length].lower(): int(month)
    for name, month in calendar.Month.__members__.items()
    for length in (3, 4, None)
}

_HAS_YEAR = r"\d{4}|\d.*[A-Za-z]{3}.*\d|[A-Za-z]{3}.*\d\D+\d"


@dataclass(frozen=True, eq=False)
class Times:
    values: np.ndarray
    """In UTC, NaT where there is none."""
    notes: list[str] = field(default_factory=list)
    counts: str | None = None
    """For times with no date, the unit that they count, such as "month". They start in 1970."""
    first: str | None = None
    """What dates of three bare numbers start with."""
    doubt: Template | None = None
    """Why they could be read otherwise. `load` refuses them then; a stored round keeps them."""


def as_times(column: pd.Series, first: str | None = None) -> Times:
    """`first` is what bare dates start with."""
    name = str(column.name)
    if column.dtype.kind == "M":
        return Times(_naive(column))
    if column.dtype.kind == "m":
        unit = "day" if column.max() > pd.Timedelta(days=3) else "hour"
        return Times(column.to_numpy("timedelta64[ms]").view(TIME), counts=unit)
    if isinstance(column.dtype, pd.CategoricalDtype):
        column = column.astype(object)
    if column.dtype.kind in "iuf" or is_numeric_text(column):
        return _from_numbers(np.asarray(as_numbers(column, "."), float), name)
    codes, spellings = pd.factorize(column)
    texts = pd.Series(spellings, dtype=object).astype(str).str.strip()
    absent = texts.str.lower().isin(MISSING)
    months = texts.str.lower().str.rstrip(".").map(MONTHS).to_numpy(float)
    if not absent.all() and np.isfinite(months[~absent]).all():
        return _from_numbers(np.append(months, np.nan)[codes], name, ["month"])
    texts = texts.str.replace(r"^(\d{4})年(\d+)月(\d+)日", r"\1-\2-\3", regex=True)
    dates = in_iso_order(texts, name, first)
    texts[dates.texts.index] = dates.texts
    times = np.append(_from_texts(texts), np.datetime64("NaT", "ms"))
    stray = np.append(np.isnat(times[:-1]) & ~absent, False)
    read = np.count_nonzero(~np.isnat(times[codes]))
    if not read or stray[codes].sum() > MOST_STRAY_SHARE * (read + stray[codes].sum()):
        example = f", such as {texts[stray[:-1]].iloc[0]!r}" if stray.any() else ""
        raise InputError(
            t"Column {name!r} holds values that are not dates{example:row}. Write them as "
            t"2024-01-31 or 2024-01-31 14:05, or as years."
        )
    return Times(times[codes], dates.notes, first=dates.first, doubt=dates.doubt)


def packed_dates(values: np.ndarray) -> np.ndarray | None:
    """Finite numbers as times, if they are written as 202401, 20240115 or 20240115093000."""
    low, high = np.quantile(values, [0.01, 0.99], method="nearest")
    for form, digits in (("%Y%m", 6), ("%Y%m%d", 8), ("%Y%m%d%H%M%S", 14)):
        if low / 10 ** (digits - 1) >= 1.8 and high / 10 ** (digits - 1) < 2.2:
            times = _parsed(pd.Series(np.floor(values).astype("int64")).astype(str), form)
            if np.isnat(times).mean() < 0.01:
                return times
    return None


def _naive(times: pd.Series) -> np.ndarray:
    return (times if times.dt.tz is None else times.dt.tz_convert(None)).to_numpy(TIME, copy=True)


def _parsed(texts: pd.Series, form: str) -> np.ndarray:
    return _naive(pd.to_datetime(texts, format=form, utc=True, errors="coerce"))


def _from_texts(texts: pd.Series) -> np.ndarray:
    times = np.full(len(texts), "NaT", TIME)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        for form in ("ISO8601", "like the first", "mixed"):
            left = texts[np.isnat(times)]
            if form != "ISO8601":
                # Given no year, the lenient parser would take today's.
                left = left[left.str.contains(_HAS_YEAR) & (left.str.len() < 60)]
            if form == "like the first" and len(left):
                form = guess_datetime_format(left.iloc[0]) or "ISO8601"
            if len(left):
                times[left.index] = _parsed(left, form)
    return times


def _from_numbers(numbers: np.ndarray, name: str, said: list[str] | None = None) -> Times:
    known = np.isfinite(numbers)
    if not known.any():
        raise InputError(f"Column {name!r} is empty, so it cannot give the time.")
    said = said or re.sub(r"s\b", "", words(name)).split()
    values, times, counts = numbers[known], np.full(len(numbers), "NaT", TIME), None
    doubt = None
    low, high = np.quantile(values, [0.01, 0.99], method="nearest")
    unit = next((word for word in said if word in MILLISECONDS), None)
    if (low >= 1000 and high < 3000 and not unit) or ("year" in said and high < 10_000):
        times[known], how, doubt = _years(values, name)
    elif (packed := packed_dates(values)) is not None:
        times[known], how = packed, ""
    elif "month" in said and high < 10_000:
        times[known], counts = (values - 1).astype("int64").astype("datetime64[M]"), "month"
    elif low >= 10_000 and high < 80_000 and unit in (None, "day"):
        times[known] = _elapsed(values - SPREADSHEET_EPOCH, DAY)
        how = "a spreadsheet's serial dates"
    elif high >= 1e8:
        step = min(int(np.log10(high) - 8) // 3, 3)
        times[known] = _elapsed(values, 1000.0 ** (1 - step))
        how = f"{('', 'milli', 'micro', 'nano')[step]}seconds since 1970"
    else:
        counts = unit or "day"
        times[known] = _elapsed(values, MILLISECONDS[counts])
    how = f"{counts}s, with no year" if counts else how
    return Times(times, [f"Column {name!r} was read as {how}."] if how else [], counts, doubt=doubt)


def _elapsed(values: np.ndarray, milliseconds: float) -> np.ndarray:
    return np.round(values * milliseconds).clip(-1e18, 1e18).astype("int64").astype(TIME)


def _years(values: np.ndarray, name: str) -> tuple[np.ndarray, str, Template | None]:
    """After the point comes a share of the year, or the number of a month, quarter or week."""
    start = (np.floor(values) - 1970).astype("int64").astype("datetime64[Y]")
    share = values - np.floor(values)
    number, doubt = np.round(share * 100).astype("int64"), None
    if number.all() and np.allclose(share * 100, number, atol=0.02):
        if number.max() <= 12:
            return start + (number - 1).astype("timedelta64[M]"), "years and months", None
        if number.max() <= 53 or ((number % 10 == 0) | (number <= 12)).all():
            doubt = (
                t"In column {name!r}, {values[number.argmax()]:g,row} is ambiguous: a month, a "
                t"quarter or a week could follow the point. Write dates as 2024-01 or 2024-01-31."
            )
    exact = start.astype(TIME) + (share * 365 * DAY).astype("timedelta64[ms]")
    return exact, "years with fractions" if share.any() else "", doubt
