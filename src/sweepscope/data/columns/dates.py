"""Reads dates that are three bare numbers, such as 31/01/24, in the order their column shows."""

from dataclasses import dataclass, field
from string.templatelib import Template

import pandas as pd

from sweepscope.data.wording import option
from sweepscope.errors import InputError

LAST_SHORT_YEAR = 39
"""Two-digit years run from 1940 to 2039. The clock has no say, so a study always reads alike."""
DAYS_SPAN = 27

_THREE_NUMBERS = r"^(\d{1,2})([./-]) ?(\d{1,2})\2 ?(\d{4}|\d\d)(?!\d),?(.*)$"
_PLACES = {"day": (3, 2, 0), "month": (3, 0, 2), "year": (0, 2, 3)}
"""By what comes first: the groups of the pattern that hold the year, the month and the day."""


@dataclass(frozen=True, eq=False)
class Dates:
    texts: pd.Series
    """In the order of ISO 8601."""
    first: str | None
    notes: list[str] = field(default_factory=list)
    doubt: Template | None = None


def in_iso_order(texts: pd.Series, name: str, first: str | None) -> Dates:
    """Those of the texts that are such dates. `first` is "day", "month" or "year", if known."""
    parts = texts.str.extract(_THREE_NUMBERS).dropna()
    if parts.empty:
        return Dates(texts[:0], first)
    numbers, texts = parts[[0, 2, 3]].astype(int), texts[parts.index]
    orders = [first] if first else _orders(numbers, (parts[1] == ".").all())
    year, month, day = (numbers[at] for at in _PLACES[orders[0]])
    if (wrong := (month > 12) | (day > 31)).any():
        raise InputError(
            t"In column {name!r}, {texts[wrong].iloc[0]!r:row} is no date with the {orders[0]} "
            t"first. Write all dates in one order, and name it with {_options(list(_PLACES))}."
        )
    short, notes, doubt = year < 100, [], None
    year = year + short * (1900 + 100 * (year <= LAST_SHORT_YEAR))
    if short.any():
        low, high = year[short].min(), year[short].max()
        notes.append(f"The two-digit years in column {name!r} were read as {low} to {high}.")
        if high - low > 90:
            doubt = (
                t"In column {name!r}, {texts[year[short].idxmax()]!r:row} is ambiguous: the years "
                t"show no century. Write them with four digits."
            )
    if len(orders) > 1:
        doubt = (
            t"In column {name!r}, {texts[(numbers[0] != numbers[2]).idxmax()]!r:row} is ambiguous: "
            t"the {' or the '.join(orders)} could come first. Give {_options(orders)}."
        )
    month, day = (each.astype(str).str.zfill(2) for each in (month, day))
    written = (year.astype(str) + "-" + month + "-" + day + parts[4]).astype(object)
    return Dates(written, orders[0], notes, doubt)


def _orders(numbers: pd.DataFrame, dotted: bool) -> list[str]:
    """What could come first, the likeliest leading."""
    misfits = {
        first: int((~numbers[month].between(1, 12) | ~numbers[day].between(1, 31)).sum())
        for first, (_, month, day) in _PLACES.items()
    }
    orders = [first for first, count in misfits.items() if count == min(misfits.values())]
    if "day" in orders and (dotted or (numbers[0] == numbers[2]).all()):
        orders = [first for first in orders if first != "month"]
    # A number that runs through the whole month is the day, and no year.
    spans = numbers.max() - numbers.min()
    orders = [first for first in orders if spans[_PLACES[first][2]] >= DAYS_SPAN] or orders
    return orders[:1] if min(misfits.values()) else orders


def _options(orders: list[str]) -> str:
    return " or ".join(
        option("yearfirst", True) if first == "year" else option("dayfirst", first == "day")
        for first in orders
    )
