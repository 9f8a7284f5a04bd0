"""Finds the numbers that stand for a missing value, such as -999."""

import re
from collections.abc import Iterator
from typing import Any

import numpy as np

from sweepscope.data.arrays import is_plain
from sweepscope.data.columns.numbers import as_numbers, is_coded
from sweepscope.data.columns.values import as_text
from sweepscope.data.selection.recipe import Codes
from sweepscope.data.selection.view import SourceView
from sweepscope.data.wording import option
from sweepscope.errors import InputError, listed

KEEP = "none"
NINES = np.array(
    [-9, *(s * (10**n - 10.0**-d) for s in (1, -1) for n in range(2, 11) for d in range(3))]
)
FEWEST_RANGES_AWAY = 3


def read_missing(given: Any) -> tuple[float, ...] | None:
    """The numbers that the option `missing` names; None if it asks to keep every number."""
    typed = [part.strip() for each in np.ravel(given) for part in str(each).split(",")]
    if typed in ([], [KEEP], ["False"]):
        return None
    try:
        return tuple(map(float, typed))
    except ValueError:
        raise InputError(
            f"missing takes numbers, such as -1, or {KEEP!r} to keep all; not {given!r}."
        ) from None


def find_codes(data: SourceView) -> Codes:
    """By feature. All source rows are read, so that a subset has the same codes."""
    given = data.recipe.missing
    if given is None:
        return {}
    codes = {}
    for name, values in _suspects(data, everything=bool(given)):
        distinct = np.unique(values[np.isfinite(values)])
        named = is_coded(distinct, given)
        if found := [*distinct[named], *_far_nines(distinct[~named])]:
            codes[name] = tuple(sorted(float(str(each)) for each in found))
    return codes


def codes_notes(codes: Codes) -> list[str]:
    said = (f"{' and '.join(map(as_text, found))} in {name}" for name, found in codes.items())
    keep = option("missing", KEEP)
    return [f"Taken as missing values: {listed(said)}. To keep them: {keep}."] if codes else []


def _suspects(data: SourceView, everything: bool) -> Iterator[tuple[str, np.ndarray]]:
    """The features whose least or greatest value is all nines: few, even in a wide table."""

    def suspect(low: Any, high: Any) -> np.ndarray:
        return np.flatnonzero(everything | is_coded(low, NINES) | is_coded(high, NINES))

    basis = data.basis
    if basis.kind == "columns":
        table = data.whole_table[list(basis.columns)]
        plain = np.array([is_plain(kind) for kind in table.dtypes])
        numbers = table.loc[:, plain]
        ends = (end.to_numpy(float) for end in (numbers.min(), numbers.max()))
        for name in (*numbers.columns[suspect(*ends)], *table.columns[~plain]):
            if (values := as_numbers(table[name], data.decimal)) is not None:
                yield name, values
    elif basis.kind == "matrix" and data.source.kind != "cells":
        matrix, names = data.source.matrices[basis.key], data.source.names_of(basis.key)
        if isinstance(matrix, np.ndarray):
            for at in suspect(np.fmin.reduce(matrix), np.fmax.reduce(matrix)):
                yield names[at], matrix[:, at].astype(np.result_type(matrix, np.float32))


def _far_nines(distinct: np.ndarray) -> np.ndarray:
    """Nines that lie far from all other values, or below zero where no other does."""
    flags = is_coded(distinct, NINES)
    nines, rest = distinct[flags], distinct[~flags]
    # Among prices such as 19 and 29.99, 99 is one more.
    if len(rest) < 2 or all(re.search(r"9$|^0$", as_text(float(str(each)))) for each in rest[:20]):
        return nines[:0]
    reach = FEWEST_RANGES_AWAY * (rest[-1] - rest[0])
    lowest = max(rest[0] - reach, 0) if rest[0] >= 0 else rest[0] - reach
    return nines[(nines > rest[-1] + reach) | (nines < lowest)]
