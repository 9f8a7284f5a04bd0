"""Reads dates that are three bare numbers, such as 31/01/24, in the order their column shows."""

import pandas as pd

from sweepscope.data.wording import option
from sweepscope.errors import InputError

LAST_SHORT_YEAR = 39
"""Two-digit years run from 1940 to 2039. The clock has no say, so a study always reads alike."""
DAYS_SPAN = 27

_THREE_NUMBERS = r"^(\d{1,2})([./-]) ?(\d{1,2})\2 ?(\d{4}|\d\d)(?!\d),?(.*)$"
_PLACES = {"day": (3, 2, 0), "month": (3, 0, 2), "year": (0, 2, 3)}
"""By what comes first: the groups of the pattern that hold the year, the month and the day."""


class AmbiguousDates(InputError):
    """The dates can be read in several ways."""


def in_iso_order(
    texts: pd.Series, name: str, first: str | None, strict: bool
) -> tuple[pd.Series, list[str]]:
    """Those of the texts that are such dates, rewritten; and a note on the century.

    `first` is "day", "month" or "year". Unless `strict`, the likeliest reading is taken.
    """
    parts = texts.str.extract(_THREE_NUMBERS).dropna()
    if parts.empty:
        return texts[:0], []
    numbers, texts = parts[[0, 2, 3]].astype(int), texts[parts.index]
    first = first or _first(texts, numbers, (parts[1] == ".").all(), name, strict)
    year, month, day = (numbers[at] for at in _PLACES[first])
    if (wrong := (month > 12) | (day > 31)).any():
        raise InputError(
            f"In column {name!r}, {texts[wrong].iloc[0]!r} is no date with the {first} first. "
            f"Write all dates in one order, and name it with {_options(list(_PLACES))}."
        )
    short, notes = year < 100, []
    year = year + short * (1900 + 100 * (year <= LAST_SHORT_YEAR))
    if short.any():
        low, high = year[short].min(), year[short].max()
        if strict and high - low > 90:
            raise AmbiguousDates(
                f"In column {name!r}, {texts[year[short].idxmax()]!r} is ambiguous: the years "
                "show no century. Write them with four digits."
            )
        notes.append(f"The two-digit years in column {name!r} were read as {low} to {high}.")
    month, day = (each.astype(str).str.zfill(2) for each in (month, day))
    return (year.astype(str) + "-" + month + "-" + day + parts[4]).astype(object), notes


def _first(texts: pd.Series, numbers: pd.DataFrame, dotted: bool, name: str, strict: bool) -> str:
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
    if len(orders) == 1 or min(misfits.values()) or not strict:
        return orders[0]
    raise AmbiguousDates(
        f"In column {name!r}, {texts[(numbers[0] != numbers[2]).idxmax()]!r} is ambiguous: the "
        f"{' or the '.join(orders)} could come first. Give {_options(orders)}."
    )


def _options(orders: list[str]) -> str:
    return " or ".join(
        option("yearfirst", True) if first == "year" else option("dayfirst", first == "day")
        for first in orders
    )
