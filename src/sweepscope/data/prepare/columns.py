"""Turns table columns into a matrix, and standardises a dense matrix."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np
import pandas as pd

from sweepscope import limits
from sweepscope.data.columns.numbers import as_numbers
from sweepscope.data.columns.values import as_categories
from sweepscope.data.prepare.skew import logged
from sweepscope.data.records import Transform
from sweepscope.data.wording import counted, option
from sweepscope.errors import InputError, listed
from sweepscope.execution import run_slices

MOST_CATEGORIES = 200
STEADY_BITS = 36
BLOCK_VALUES, FEWEST_BLOCK_ROWS = 2**17, 64
Categories = dict[str, tuple[str, ...]]


def encode(
    columns: Iterable[pd.Series], decimal: str | None, known: Categories | None = None
) -> tuple[np.ndarray, tuple[str, ...], Categories]:
    """A matrix with NaN for what is missing, its column names, and the categories found.

    A categorical column becomes an indicator for each value. `known` fixes those values.
    """
    parts: list[np.ndarray] = []
    names: list[str] = []
    categories: Categories = {}
    for column in columns:
        name = str(column.name)
        numbers = None if known and name in known else as_numbers(column, decimal)
        if numbers is None and known is not None and name not in known:
            if column.notna().any():
                raise InputError(f"Column {name!r} held numbers, but in the new rows it does not.")
            numbers = np.full(len(column), np.nan)
        if numbers is not None:
            parts.append(numbers)
            names.append(name)
            continue
        found = as_categories(column)
        categories[name] = known[name] if known else _few_categories(name, found)
        parts += [np.where(found.isna(), np.nan, found == value) for value in categories[name]]
        names += [f"{name}={value}" for value in categories[name]]
    return np.column_stack(parts), tuple(names), categories


def _few_categories(name: str, found: pd.Categorical) -> tuple[str, ...]:
    count = len(found.categories)
    if not 0 < count <= MOST_CATEGORIES:
        raise InputError(
            t"Column {name!r} holds no numbers and {count:,} different values, such as "
            t"{listed(found.categories[:2]) or 'none':row}; a categorical feature has 1 to "
            t"{MOST_CATEGORIES}. Leave it out, or give it as {option('text')} or {option('id')}."
        )
    limits.require_within(count * len(found), limits.DENSE_VALUES, "values", f"Leave out {name}.")
    return tuple(found.categories)


def fit_fill(values: np.ndarray, names: Sequence[str]) -> tuple[np.ndarray, list[str]]:
    """Each column's median, and a note of the fields that it will stand in for."""
    fill = np.zeros(values.shape[1], values.dtype)
    finite = _by_block(values, lambda rows: np.isfinite(values[rows]).sum(axis=0))
    gaps = len(values) - np.sum(finite, axis=0)
    # A column with no gap needs its median only for new rows, so a sample will do.
    fill[gaps == 0] = np.median(values[:: len(values) // 2_000 + 1][:, gaps == 0], axis=0)
    for at in np.flatnonzero((gaps > 0) & (gaps < len(values))):
        fill[at] = np.median(values[np.isfinite(values[:, at]), at])
    if not gaps.any():
        return fill, []
    where = listed(f"{names[at]} ({gaps[at]:,})" for at in np.flatnonzero(gaps).tolist())
    fields = counted(int(gaps.sum()), "field")
    return fill, [f"The column's median fills {fields} that held no finite number: {where}."]


def filled(values: np.ndarray, fill: np.ndarray | None) -> np.ndarray:
    finite = np.isfinite(values)
    return values if fill is None or finite.all() else np.where(finite, values, fill)


def fit_standard(values: np.ndarray, skip: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each column's mean and standard deviation; 0 and 1 for those to `skip`."""
    low, high = values.min(axis=0).astype(float), values.max(axis=0).astype(float)
    # Squares are taken in units of the range, where they neither vanish nor overflow.
    unit = np.ldexp(1.0, np.frexp(high - low)[1])

    def mean(power: int, about: np.ndarray) -> np.ndarray:
        sums = _by_block(
            values, lambda rows: (((values[rows] - about) / unit) ** power).sum(axis=0)
        )
        return np.asarray(np.sum(sums, axis=0) / len(values))

    centre = low + _steady(mean(1, low)) * unit
    spread = _steady(np.sqrt(mean(2, centre))) * unit
    return np.where(skip, 0, centre), np.where(skip | (spread == 0), 1, spread)


def fit_robust(values: np.ndarray, skip: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each column's median and interquartile range; where that is 0, its standard deviation."""
    low, centre, high = np.quantile(values, [0.25, 0.5, 0.75], axis=0).astype(float)
    spread = np.where(skip | (high == low), fit_standard(values, skip)[1], high - low)
    return np.where(skip, 0, centre), spread


def _steady(values: np.ndarray) -> np.ndarray:
    """Without the last bits, which change with the order of the rows and would then break ties."""
    fraction, exponent = np.frexp(values)
    return np.ldexp(np.round(fraction * 2.0**STEADY_BITS), exponent - STEADY_BITS)


def apply_dense(values: np.ndarray, transform: Transform) -> np.ndarray:
    values = filled(values, transform.fill)
    if transform.floors is not None:
        values = logged(values, transform.floors)
    if transform.centre is None or transform.spread is None:
        return values
    result = np.subtract(values, transform.centre, out=np.empty_like(values))
    result /= transform.spread
    # Not by BLAS, which can round two copies of a row apart.
    return result if transform.mixing is None else np.einsum("ij,jk->ik", result, transform.mixing)


def _by_block(values: np.ndarray, work: Callable[[slice], np.ndarray]) -> list[np.ndarray]:
    size = max(BLOCK_VALUES // values.shape[1], FEWEST_BLOCK_ROWS)
    return run_slices(lambda start, stop: work(slice(start, stop)), len(values), size)
