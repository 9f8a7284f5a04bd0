"""Finds the values that lie so far out that they would become groups, or flatten their column."""

from collections.abc import Iterator

import numpy as np

from sweepscope.data.check.finding import Finding, finding
from sweepscope.data.columns.numbers import is_coded
from sweepscope.data.columns.values import as_text
from sweepscope.data.dataset import Dataset
from sweepscope.data.prepare import skew
from sweepscope.data.wording import counted
from sweepscope.errors import listed

FEWEST_ROWS, SAMPLE_ROWS = 20, 2_000
RANGES_AWAY = 3
"""In widths of the middle 90%. That is 11 standard deviations from a normal column's mean."""
WIDEST = 300
"""Among more columns, one value hardly moves its row."""
MOST_COLUMNS, MOST_VALUES = 3, 5


def check_outliers(data: Dataset) -> Iterator[Finding]:
    """The columns with the farthest values, then the rest as one."""
    found = {name: far for name, values in _features(data) if (far := _far(data, values))}
    worst = sorted(found, key=lambda name: -found[name][0])
    for name in worst[:MOST_COLUMNS]:
        _, rows, values, (low, high) = found[name]
        distinct = list(dict.fromkeys(as_text(float(str(each))) for each in values))
        message = (
            f"{name} is extreme in {counted(len(rows), 'row')} (id {listed(data.ids[rows], 5)}): "
            f"{listed(distinct, 3)}, where nine in ten lie from {low:.4g} to {high:.4g}. Such "
            "rows tend to become a group of their own."
        )
        yield finding("outliers", message, missing=distinct if len(distinct) <= MOST_VALUES else [])
    if rest := worst[MOST_COLUMNS:]:
        rows = np.unique(np.concatenate([found[name][1] for name in rest]))
        where = f"{counted(len(rows), 'row')} (id {listed(data.ids[rows], 5)})"
        yield finding("outliers", f"Other extreme values, in {where}: {listed(rest)}.")


def count_outliers(data: Dataset) -> Iterator[Finding]:
    """The same with no id or value in it."""
    counts = [
        f"{name} ({counted(len(far[1]), 'row')})"
        for name, values in _features(data)
        if (far := _far(data, values))
    ]
    if counts:
        yield finding("outliers", f"Extreme values, which tend to become groups: {listed(counts)}.")


def _features(data: Dataset) -> Iterator[tuple[str, np.ndarray]]:
    """The numeric features, less those that one look at a whole matrix clears."""
    basis = data.basis
    if basis.kind == "columns":
        names, block = basis.columns, data.plain_block()
    elif basis.kind == "matrix" and data.source.kind != "cells":
        names, block = data.source.names_of(basis.key), data.matrix(basis.key)
    else:
        return
    if len(names) > WIDEST:
        return
    if block is None:
        yield from ((name, each) for name in names if (each := data.numbers(name)) is not None)
    elif isinstance(block, np.ndarray) and block.dtype.kind != "b":
        low, high = _usual(block[:: len(block) // SAMPLE_ROWS + 1])
        # A NaN clears nothing.
        with np.errstate(invalid="ignore"):
            beyond = np.maximum(low - block.min(axis=0), block.max(axis=0) - high)
            cleared = (beyond <= high - low) | (high == low)
        for at in np.flatnonzero(~cleared):
            coded = is_coded(block[:, at], data.recipe.codes.get(names[at], ()))
            yield names[at], np.where(coded, np.nan, block[:, at])


def _far(
    data: Dataset, values: np.ndarray
) -> tuple[float, np.ndarray, np.ndarray, np.ndarray] | None:
    """How far the farthest lies, the rows and values from there inwards, and the usual range."""
    rows = np.flatnonzero(np.isfinite(values))
    if len(rows) < FEWEST_ROWS or (away := _ranges_away(values[rows])).max() <= RANGES_AWAY:
        return None
    known = values[rows]
    # The long tail of an amount is not extreme on the log scale that it will be given.
    if data.recipe.scale in (None, "log") and data.basis.kind == "columns":
        floors = (skew.log_floors if data.recipe.scale else skew.amount_floors)(known[:, None])
        away = _ranges_away(skew.logged(known[:, None], floors)[:, 0])
    far = np.flatnonzero(away > RANGES_AWAY)
    far = far[np.argsort(-away[far], kind="stable")]
    return (away.max(), rows[far], known[far], _usual(known)) if len(far) else None


def _usual(values: np.ndarray) -> np.ndarray:
    return np.quantile(values, [0.05, 0.95], axis=0, method="nearest").astype(float)


def _ranges_away(values: np.ndarray) -> np.ndarray:
    low, high = _usual(values)
    # In a column that is mostly one value, such as a rare count, every other value would be far.
    sparse = np.mean(values == low) > 0.5 or low == high
    return np.maximum(low - values, values - high) / (np.inf if sparse else high - low)
