"""Reads a column as times, however its dates are spelt."""

import re
import warnings

import numpy as np
import pandas as pd
from pandas.tseries.api import guess_datetime_format

from sweepscope.data.cells import MISSING
from sweepscope.data.names import words
from sweepscope.data.numbers import MOST_STRAY_SHARE, as_numbers, is_numeric_text
from sweepscope.data.wording import option
from sweepscope.errors import InputError

TIME = "datetime64[ms]"
DAY = 86_400_000
MILLISECONDS = {"second": 1_000, "minute": 60_000, "hour": 3_600_000, "day": DAY, "week": 7 * DAY}
SPREADSHEET_EPOCH = 25_569
"""1 January 1970 as a spreadsheet's serial number."""

_DAY_AND_MONTH = r"^(\d{1,2})([./-]) ?(\d{1,2})\2 ?(\d{4}|\d\d)(?!\d),?(.*)$"
_HAS_YEAR = r"\d{4}|\d.*[A-Za-z]{3}.*\d|[A-Za-z]{3}.*\d\D+\d"


def as_times(column: pd.Series, dayfirst: bool | None = None) -> tuple[np.ndarray, list[str]]:
    """Times in UTC, NaT where there is none; and a note on how plain numbers were read."""
    if column.dtype.kind == "M":
        return _naive(column), []
    if column.dtype.kind == "m":
        return column.to_numpy("timedelta64[ms]").view(TIME), []
    if isinstance(column.dtype, pd.CategoricalDtype):
        column = column.astype(object)
    if column.dtype.kind in "iuf" or is_numeric_text(column):
        return _from_numbers(np.asarray(as_numbers(column, "."), float), str(column.name))
    codes, spellings = pd.factorize(column)
    texts = pd.Series(spellings, dtype=object).astype(str).str.strip()
    texts = texts.str.replace(r"^(\d{4})年(\d+)月(\d+)日", r"\1-\2-\3", regex=True)
    times = np.append(_from_texts(texts, str(column.name), dayfirst), np.datetime64("NaT", "ms"))
    stray = np.append(np.isnat(times[:-1]) & ~texts.str.lower().isin(MISSING), False)
    read = np.count_nonzero(~np.isnat(times[codes]))
    if not read or stray[codes].sum() > MOST_STRAY_SHARE * (read + stray[codes].sum()):
        example = f", such as {texts[stray[:-1]].iloc[0]!r}" if stray.any() else ""
        raise InputError(
            f"Column {column.name!r} holds values that are not dates{example}. Write them as "
            "2024-01-31 or 2024-01-31 14:05, or as years."
        )
    return times[codes], []


def _naive(times: pd.Series) -> np.ndarray:
    return (times if times.dt.tz is None else times.dt.tz_convert(None)).to_numpy(TIME, copy=True)


def _parsed(texts: pd.Series, form: str) -> np.ndarray:
    return _naive(pd.to_datetime(texts, format=form, utc=True, errors="coerce"))


def _from_texts(texts: pd.Series, name: str, dayfirst: bool | None) -> np.ndarray:
    times = np.full(len(texts), "NaT", TIME)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        for form in ("ISO8601", "numeric", "like the first", "mixed"):
            left = texts[np.isnat(times)]
            if form == "numeric":
                left, form = _year_first(left, name, dayfirst), "ISO8601"
                texts = texts.mask(texts.index.isin(left.index), left)
            elif form != "ISO8601":
                # Given no year, the lenient parser would take today's.
                left = left[left.str.contains(_HAS_YEAR) & (left.str.len() < 60)]
            if form == "like the first" and len(left):
                form = guess_datetime_format(left.iloc[0]) or "ISO8601"
            if len(left):
                times[left.index] = _parsed(left, form)
    return times


def _year_first(texts: pd.Series, name: str, dayfirst: bool | None) -> pd.Series:
    """Those of the dates that are written as 31/01/2024 or 1/31/24, in the order of ISO 8601."""
    parts = texts.str.extract(_DAY_AND_MONTH).dropna()
    if parts.empty:
        return texts[:0]
    first, second = parts[0].astype(int), parts[2].astype(int)
    if dayfirst is None:
        dayfirst = _day_is_first(texts[parts.index], first, second, (parts[1] == ".").all(), name)
    day, month = (first, second) if dayfirst else (second, first)
    if (month > 12).any():
        raise InputError(
            f"In column {name!r}, {texts[month.idxmax()]!r} has no month in the "
            f"{'second' if dayfirst else 'first'} place. Write all dates in one order, and name "
            f"it with {option('dayfirst', True)} or {option('dayfirst', False)}."
        )
    year = parts[3].astype(int)
    year += np.select([year < 69, year < 100], [2000, 1900], 0)
    date = (
        year.astype(str) + "-" + month.astype(str).str.zfill(2) + "-" + day.astype(str).str.zfill(2)
    )
    return (date + parts[4]).astype(object)


def _day_is_first(
    texts: pd.Series, first: pd.Series, second: pd.Series, dotted: bool, name: str
) -> bool:
    if (first > 12).any() or (second > 12).any():
        return bool((first > 12).sum() >= (second > 12).sum())
    if dotted or (first == second).all():
        return True
    raise InputError(
        f"In column {name!r}, {texts[first != second].iloc[0]!r} is ambiguous: the day or the "
        f"month could come first. Give {option('dayfirst', True)} or {option('dayfirst', False)}."
    )


def _from_numbers(numbers: np.ndarray, name: str) -> tuple[np.ndarray, list[str]]:
    known = np.isfinite(numbers)
    if not known.any():
        raise InputError(f"Column {name!r} is empty, so it cannot give the time.")
    times = np.full(len(numbers), "NaT", TIME)
    times[known], how = _numeric_times(numbers[known], re.sub(r"s\b", "", words(name)).split())
    return times, [f"The numbers in column {name!r} were read as {how}."] if how else []


def _numeric_times(values: np.ndarray, said: list[str]) -> tuple[np.ndarray, str]:
    low, high = np.quantile(values, [0.01, 0.99], method="nearest")
    whole = np.floor(values)
    unit = next((word for word in said if word in MILLISECONDS), None)
    if (low >= 1000 and high < 3000 and not unit) or ("year" in said and high < 10_000):
        start = (whole - 1970).astype("int64").astype("datetime64[Y]").astype(TIME)
        return start + ((values - whole) * 365 * DAY).astype("timedelta64[ms]"), ""
    for form, digits in (("%Y%m", 6), ("%Y%m%d", 8), ("%Y%m%d%H%M%S", 14)):
        if low / 10 ** (digits - 1) >= 1.8 and high / 10 ** (digits - 1) < 2.2:
            times = _parsed(pd.Series(whole.astype("int64")).astype(str), form)
            if np.isnat(times).mean() < 0.01:
                return times, ""
    if "month" in said and high < 10_000:
        return (whole - 1).astype("int64").astype("datetime64[M]"), "months from January 1970"
    factor: float
    if low >= 10_000 and high < 80_000 and unit in (None, "day"):
        values, factor, how = values - SPREADSHEET_EPOCH, DAY, "a spreadsheet's serial dates"
    elif high >= 1e8:
        step = min(int(np.log10(high) - 8) // 3, 3)
        prefix = ("", "milli", "micro", "nano")[step]
        factor, how = 1000.0 ** (1 - step), f"{prefix}seconds since 1970"
    else:
        factor, how = MILLISECONDS[unit or "day"], f"{unit or 'day'}s from 1 January 1970"
    return np.round(values * factor).clip(-1e18, 1e18).astype("int64").astype(TIME), how
