"""Puts dense features on a scale: the one that was asked for, or the one that fits each column."""

from dataclasses import replace
from itertools import compress

import numpy as np

from sweepscope.data.prepare import columns, skew
from sweepscope.data.prepare.weights import shared_parts, weights
from sweepscope.data.records import Prepared, Transform
from sweepscope.data.selection.recipe import Scale
from sweepscope.data.wording import option
from sweepscope.errors import listed

SQUARABLE = 1e12
"""Squares of larger values, or of their inverses, come near the limits of float32."""
MISMATCH = 2.0
"""How far apart two categories lie at full weight: as the halves of a standardised column do."""
MOST_WEIGHED = 100
"""Among more columns than this, no one of them makes the groups."""
FEWEST_ON_ONE_SCALE = 3


def scaled(given: Prepared, scale: Scale | None, what: str, weigh: bool) -> Prepared:
    """`given` has finite values in their own units. With no `scale`, each column gets its own.

    Categories are weighed only if `weigh`; those that the user named count as they are.
    """
    if scale == "none":
        return _as_given(given, what)
    values, names, transform = given.values, np.array(given.names), given.transform
    owners = transform.owners
    categorical = np.array([name in transform.categories for name in transform.inputs])[owners]
    low, high = values.min(axis=0), values.max(axis=0)
    two_valued = ((values == low) | (values == high)).all(axis=0)
    common = (scale is None) & ~categorical & _on_one_scale(low, high, two_valued)
    floors = np.zeros(len(names))
    if scale in (None, "log") and (amounts := ~(two_valued | common)).any():
        floors[amounts] = (skew.log_floors if scale else skew.amount_floors)(values[:, amounts])
    if floors.any():
        values, transform = skew.logged(values, floors), replace(transform, floors=floors)
    fit = columns.fit_robust if scale == "robust" else columns.fit_standard
    centre, spread = fit(values, categorical)
    flags = (scale is None) & two_valued & (high > low) & ~categorical & ~common
    discrete, idle = categorical | flags, np.zeros(len(names), bool)
    measured = names[~(discrete if weigh else categorical)]
    what = what if len(measured) == len(names) else listed(measured)
    notes = [_said(scale, what, bool(common.any()))] if len(measured) else []
    if common.any():
        varying = spread[common & (high > low)]
        spread[common] = np.sqrt(np.mean((varying / varying.max()) ** 2)) * varying.max()
    if floors.any() and scale is None:
        notes.append(
            f"Skewed amounts were first put on a log scale, so their ratios count: "
            f"{listed(transform.logged)}. To keep them linear: {option('scale', 'standard')}."
        )
    mixed = weigh and (~two_valued).any() and owners[-1] < MOST_WEIGHED
    if weigh and discrete.any():
        weight = weights(values, owners)[owners] if mixed else np.ones(len(names))
        step = np.where(categorical, np.sqrt(2), high - low)
        spread = np.where(discrete, step / (MISMATCH * np.where(weight, weight, 1)), spread)
        idle = discrete & (weight == 0)
        inputs = np.array(transform.inputs)[owners[discrete]]
        found = dict(zip(inputs, weight[discrete], strict=True))
        notes += _weights_said(found) if mixed else [f"Categories count equally: {listed(found)}."]
    elif transform.categories:
        notes.append(_indicators_said(transform))
    unit = "interquartile ranges" if scale == "robust" else "standard deviations"
    given = replace(given, transform=replace(transform, centre=centre, spread=spread))
    given = _without(given, idle) if idle.any() else given
    transform = given.transform
    if mixed and discrete[~idle].any():
        apart = columns.apply_dense(given.values, transform)
        transform = replace(
            transform, mixing=shared_parts(apart, transform.owners, discrete[~idle])
        )
    return _applied(given, transform, unit, notes)


def _without(given: Prepared, idle: np.ndarray) -> Prepared:
    old = given.transform
    gone = tuple(old.inputs[at] for at in np.unique(old.owners[idle]))
    steps = {name: getattr(old, name) for name in ("fill", "floors", "centre", "spread")}
    transform = replace(
        old,
        inputs=tuple(name for name in old.inputs if name not in gone),
        categories={name: found for name, found in old.categories.items() if name not in gone},
        idle=gone,
        **{name: None if step is None else step[~idle] for name, step in steps.items()},
    )
    names = tuple(compress(given.names, ~idle))
    return replace(given, values=given.values[:, ~idle], names=names, transform=transform)


def _applied(given: Prepared, transform: Transform, unit: str, notes: list[str]) -> Prepared:
    values = columns.apply_dense(given.values, transform)
    return Prepared(values, given.names, "euclidean", unit, (*notes, *given.notes), transform)


def _as_given(given: Prepared, what: str) -> Prepared:
    transform, unit, notes = given.transform, given.unit, [f"Features taken as they are: {what}."]
    largest = max(float(given.values.max()), -float(given.values.min()))
    if largest and not 1 / SQUARABLE < largest < SQUARABLE:
        size, width = 10.0 ** np.floor(np.log10(largest)), len(given.names)
        transform = replace(transform, centre=np.zeros(width), spread=np.full(width, size))
        unit = f"units of {size:g}"
        notes.append(f"They are counted in {unit}, so that distances can be computed.")
    notes += [_indicators_said(transform)] if transform.categories else []
    return _applied(given, transform, unit, notes)


def _on_one_scale(low: np.ndarray, high: np.ndarray, two_valued: np.ndarray) -> np.ndarray:
    """Pixels and ratings: most columns run between the same two bounds, and the rest within them.

    Standardising each would make a column that hardly varies count as much as any other.
    """
    low, high, graded = low.astype(float), high.astype(float), ~two_valued
    if graded.sum() < FEWEST_ON_ONE_SCALE:
        return np.zeros(len(low), bool)
    least, most = low[graded].min(), high[graded].max()
    full = (low == least) & (high == most)
    within = graded | ((low >= least) & (high <= most) & ~full)
    return np.asarray(within & (full[graded].mean() > 0.5))


def _said(scale: Scale | None, what: str, common: bool) -> str:
    if common:
        return (
            f"Features that share one range were standardised together, and keep their relative "
            f"spreads: {what}. To standardise each: {option('scale', 'standard')}."
        )
    if scale == "robust":
        return f"Features scaled to median 0 and interquartile range 1: {what}."
    first = "put on a log scale and " if scale == "log" else ""
    return f"Features {first}standardised to mean 0 and variance 1: {what}."


def _indicators_said(transform: Transform) -> str:
    return f"Each category of {listed(transform.categories)} became a column of 0 and 1."


def _weights_said(found: dict[str, float]) -> list[str]:
    notes = []
    if used := [f"{name} ({weight:.0%})" for name, weight in found.items() if weight]:
        notes.append(
            "So that no one category makes the groups, each counts only for what it shares with "
            f"other columns, at this weight: {listed(used)}."
        )
    if idle := [name for name, weight in found.items() if not weight]:
        notes.append(
            f"Categories that go with no other column only describe the groups: {listed(idle)}. "
            f"To group by them, name them in {option('columns')}."
        )
    return notes
