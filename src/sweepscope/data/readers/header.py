"""Tells a row of names from a row of data, and makes one row of names out of several."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, zip_longest

import numpy as np

from sweepscope.data.wording import option
from sweepscope.errors import InputError

_NUMBER = re.compile(r"-?\d+\.?\d*([eE][-+]?\d+)?")


def is_data(rows: np.ndarray, numeric: np.ndarray, number: int) -> bool:
    """Whether the first of the rows is data, given that it has no word above a numeric column.

    Numbers are names if they are years, or rise and are unlike those below. `number` is the row's.
    """
    first, below = rows[0], rows[1:][(rows[1:] != rows[0]).any(axis=1)]
    recurs = ((below == first) & (first != ""))[:, ~numeric].sum(axis=0).max(initial=0)
    if not numeric.any():
        if recurs > 1:  # A column of spam and ham may well be called spam.
            raise _doubt(number)
        return False
    values = floats(rows[:, numeric])
    values = values[:, ~np.isnan(values[0])]
    own, others = values[0], values[1:]
    if recurs or not len(own) or not len(others):
        return bool(recurs or first[numeric].any())
    whole, steps = (own % 1 == 0).all(), np.diff(own)
    outside = ~((others <= own).any(axis=0) & (others >= own).any(axis=0))
    only_whole = whole and (others % 1 > 0).mean() > 0.5
    if are_years(own) and not are_years(others[~np.isnan(others)]):
        if len(own) == 1 and not (only_whole or outside[0]):
            raise _doubt(number)
        return False
    counts = whole and len(own) > 1 and (steps == 1).all() and own[0] in (0, 1)
    if counts and (only_whole or first[0] == "" or (own[0] == 0 and len(own) > 4)):
        return False
    ordered = len(own) > 2 and ((steps > 0).all() or (steps < 0).all())
    if not ordered or (np.sign(np.diff(others)) == np.sign(steps)).all(axis=1).mean() > 0.5:
        return True
    unlike = only_whole or (len(others) > 3 and outside.all())
    if unlike and (whole or not numeric.all()) and len(own) > 5:
        return False
    if unlike or counts or len(own) > 5:
        raise _doubt(number)
    return True


def are_years(values: np.ndarray) -> bool:
    return len(values) > 0 and bool(((values >= 1900) & (values <= 2100) & (values % 1 == 0)).all())


def floats(fields: np.ndarray) -> np.ndarray:
    """NaN for all but plain numbers."""
    plain = (each.replace(",", ".") for each in fields.flat)
    values = [float(each) if _NUMBER.fullmatch(each) else np.nan for each in plain]
    return np.clip(np.reshape(values, fields.shape), -1e300, 1e300)


def merged(rows: list[list[str]], main: int) -> list[str]:
    """The names of row `main`. The others name what it leaves empty, and tell its repeats apart."""
    columns = [[each.strip() for each in column] for column in zip_longest(*rows, fillvalue="")]
    names = [column[main] or next(filter(None, column), "") for column in columns]
    for at in (*reversed(range(main)), *range(main + 1, len(rows))):
        # A heading over several columns stands in the first of them.
        parts: Iterator[str] = accumulate(
            [column[at] for column in columns], lambda left, own: own or left
        )
        seen = Counter(names)
        longer = [
            "_".join((part, name) if at < main else (name, part))
            if seen[name] > 1 and name and part not in ("", name)
            else name
            for name, part in zip(names, parts, strict=True)
        ]
        names = longer if len(set(longer)) > len(seen) else names
    return names


def _doubt(number: int) -> InputError:
    return InputError(
        f"Row {number} could be the columns' names or a row of data. Say which: "
        f"{option('header', number)} for names, or {option('header', 0)} for data."
    )
