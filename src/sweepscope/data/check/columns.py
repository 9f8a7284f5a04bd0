"""Checks feature columns for gaps, and for columns that say nothing about groups."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from sweepscope.data.check.finding import Finding, finding
from sweepscope.data.dataset import Dataset
from sweepscope.data.selection.basis import is_named_as_id, numbers_rows
from sweepscope.data.wording import counted
from sweepscope.errors import listed
from sweepscope.execution import one_native_thread

SAMPLE_ROWS = 20_000
FEWEST_ROWS = 20
MOST_PATTERNS = 3
MANY_GAPS = 0.1
"""With a smaller share of gaps, dropping a column loses more than filling them distorts."""
WIDEST_FOR_REDUNDANCY = 300
UNEXPLAINED_SHARE = 1e-4
SMALLEST_WEIGHT = 0.02


def check_columns(data: Dataset) -> Iterator[Finding]:
    if data.basis.kind != "columns":
        return
    some = np.sort(np.random.default_rng(0).choice(len(data), min(len(data), SAMPLE_ROWS), False))
    gaps: dict[str, np.ndarray] = {}
    samples: dict[str, np.ndarray] = {}
    constant, id_like = [], []
    for name in data.basis.columns:
        column = data.column(name)
        numbers = data.numbers(name)
        values = pd.factorize(column)[0] if numbers is None else numbers
        known = values >= 0 if numbers is None else np.isfinite(numbers)
        if not known.all():
            gaps[name], values = ~known, values[known]
        if not len(values) or values.min() == values.max():
            constant.append(name)
        elif _like_an_id(column, values, numbers is None):
            id_like.append(name)
        elif numbers is not None:
            samples[name] = numbers[some]
    yield from _missing(gaps, len(data))
    if constant:
        message = f"One value throughout, so no help in telling rows apart: {listed(constant)}."
        yield finding("constant", message, exclude=constant)
    if id_like:
        message = f"Like an id or row number, and not a measurement: {listed(id_like)}."
        yield finding("id_like", message, exclude=id_like)
    yield from _redundant(samples)


def _like_an_id(column: pd.Series, values: np.ndarray, categorical: bool) -> bool:
    if is_named_as_id(column) or numbers_rows(column):
        return True
    if len(values) < FEWEST_ROWS:
        return False
    if categorical:
        return values.max() + 1 == len(values)
    # Sorted measurements rise too, but not in steps of a few.
    steps = np.diff(values)
    return column.dtype.kind in "iu" and steps.min() > 0 and np.median(steps) == 1


def _missing(gaps: dict[str, np.ndarray], rows: int) -> Iterator[Finding]:
    """The commonest sets of columns that are missing together, then the rest as one."""
    if not gaps:
        return
    names, flags = np.array(list(gaps)), np.column_stack(list(gaps.values()))
    flags = flags[flags.any(axis=1)]
    packed = np.packbits(flags, axis=1)
    patterns = np.ascontiguousarray(packed).view(f"V{packed.shape[1]}").ravel()
    _, first, counts = np.unique(patterns, return_index=True, return_counts=True)
    order = np.argsort(-counts, kind="stable")
    holed = set(names[flags.sum(axis=0) >= MANY_GAPS * rows].tolist())
    for at in order[:MOST_PATTERNS]:
        together = names[flags[first[at]]].tolist()
        message = (
            f"{listed(together)} {'is' if len(together) == 1 else 'are all'} missing in "
            f"{counted(int(counts[at]), 'row')} of {rows:,}. The median fills such gaps"
        )
        many = [name for name in together if name in holed]
        message += ", which can draw those rows into a group." if many else "."
        yield finding("missing", message, exclude=many)
    if len(rest := order[MOST_PATTERNS:]):
        others = names[flags[first[rest]].any(axis=0)].tolist()
        message = f"Other gaps, in {counted(int(counts[rest].sum()), 'row')}: {listed(others)}."
        yield finding("missing", message, exclude=[name for name in others if name in holed])


def _redundant(samples: dict[str, np.ndarray]) -> Iterator[Finding]:
    """The columns that are a linear function of earlier ones."""
    if not 2 <= len(samples) <= WIDEST_FOR_REDUNDANCY:
        return
    values = np.column_stack(list(samples.values())).astype(float)
    values = values[np.isfinite(values).all(axis=1)]
    # With few rows, any column is a function of the others.
    if len(values) < max(2 * len(samples), FEWEST_ROWS):
        return
    varying = np.ptp(values, axis=0) > 0
    names, values = np.array(list(samples))[varying], values[:, varying]
    values /= np.abs(values).max(axis=0)
    values = (values - values.mean(axis=0)) / values.std(axis=0)
    kept: list[int] = []
    found = []
    with one_native_thread():
        correlation = values.T @ values / len(values)
        for at in range(len(names)):
            weights = np.linalg.solve(correlation[np.ix_(kept, kept)], correlation[kept, at])
            if 1 - weights @ correlation[kept, at] > UNEXPLAINED_SHARE:
                kept.append(at)
            else:
                found.append((str(names[at]), names[kept][np.abs(weights) > SMALLEST_WEIGHT]))
    for name, sources in found:
        message = f"{name} is a linear function of {listed(sources)}, so it counts them twice."
        yield finding("redundant", message, exclude=[name])
