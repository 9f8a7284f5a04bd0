"""Settings of the density methods, chosen from the data, each with a sentence that says how."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np

from sweepscope import limits
from sweepscope.grouping.density.hierarchy import Hierarchy
from sweepscope.grouping.density.space import DensitySpace
from sweepscope.grouping.method import Range
from sweepscope.parameters import Params, shown

Choice = tuple[float, str]

SMALLEST_GROUP = 5
FIRST_CORE_SHARE, USUAL_CORE_SHARE, LAST_CORE_SHARE = 0.25, 0.8, 0.995
DENSEST_SHARE = 0.05
PAST_THE_LAST_MERGE = 1.02
NARROWEST_RANGE = 1.2
"""Evenly spaced rows all turn core and merge at one distance."""


def filled(
    space: DensitySpace, params: Params, swept: str, **rules: Callable[[DensitySpace], Choice]
) -> tuple[Params, list[str]]:
    """Apply the rule of each parameter that is neither given nor swept."""
    chosen = {n: rule(space) for n, rule in rules.items() if n != swept and params[n] is None}
    return (
        params | {name: value for name, (value, _) in chosen.items()},
        [
            f"No {n} was given, so it is {shown(value)}: {why}."
            for n, (value, why) in chosen.items()
        ],
    )


def root_of_rows(
    space: DensitySpace, divisor: int, least: int = 2, most: int = limits.ROWS
) -> tuple[int, str]:
    """Few rows trace thin shapes only with small counts; many allow a steadier density."""
    rows = space.points.rows
    root = round(math.sqrt(rows) / divisor)
    count = min(max(root, least), most, max(rows // 2, 2))
    why = f"the square root of the {rows:,} rows" + (f", over {divisor}" if divisor > 1 else "")
    return count, why if count == root else f"the nearest usable value to {why}"


usual_min_samples = partial(root_of_rows, divisor=4, least=4, most=50)
usual_min_cluster_size = partial(root_of_rows, divisor=2)


def usual_eps(space: DensitySpace) -> Choice:
    count = usual_min_samples(space)[0]
    distances, shares = _core_shares(space.hierarchy(count))
    return (
        _rounded(np.interp(USUAL_CORE_SHARE, shares, distances)),
        f"the distance within which {USUAL_CORE_SHARE:.0%} of the rows have {count} rows",
    )


def distance_range(parameter: str, hierarchy: Hierarchy, count: int) -> Range:
    """Steps are even in a blend of the distance's logarithm and the share of core rows.

    Good settings can be a few percent wide where most rows turn core, and a factor of ten beyond.
    """
    distances, shares = _core_shares(hierarchy)
    first, last = np.interp([FIRST_CORE_SHARE, LAST_CORE_SHARE], shares, distances)
    # Groups may be a dense minority, such as bursts in time, that is whole long before then.
    first = min(first, 2 * np.interp(DENSEST_SHARE, shares, distances))
    merges = hierarchy.points.distance(hierarchy.splits(SMALLEST_GROUP)[0])
    merges = merges[np.isfinite(merges)]
    last = max(last, merges.max(initial=0)) * PAST_THE_LAST_MERGE
    # Where copies make every row core, only merges are left to see, and all of them should be.
    first = min(first, (last if hierarchy.cores.any() else distances[0]) / NARROWEST_RANGE)
    fine = np.geomspace(first, last, 2000)
    progress = np.linspace(0, 1, len(fine)) + 2 * np.interp(fine, distances, shares)
    steps = np.interp(np.linspace(progress[0], progress[-1], count), progress, fine)
    settings = sorted({_rounded(step) for step in steps})
    points = hierarchy.points
    core = points.tree.weights[hierarchy.cores <= points.level(settings[0])].sum() / points.rows
    return Range(
        parameter,
        settings,
        f"No range was given, so {parameter} runs from {shown(settings[0])}, where "
        f"{core:.0%} of the rows are core rows, to {shown(settings[-1])}, where the "
        "last groups have merged. Steps are finest where most rows become core rows.",
    )


def size_range(hierarchy: Hierarchy, count: int) -> Range:
    rows = hierarchy.points.rows
    first = min(max(round(math.sqrt(rows) / 10), SMALLEST_GROUP), max(rows // 4, 2))
    largest = hierarchy.splits(first)[1].max(initial=0)
    last = max(largest, min(4 * first, max(rows // 2, 2)))
    why = ", the largest size that still gives two groups" if last == largest else ""
    return Range(
        "min_cluster_size",
        sorted({round(size) for size in np.geomspace(first, last, count).tolist()}),
        f"No range was given, so min_cluster_size grows by equal ratios from {first} to "
        f"{last}{why}.",
    )


def _core_shares(hierarchy: Hierarchy) -> tuple[np.ndarray, np.ndarray]:
    """Ascending distances, and the share of rows that have turned core at each.

    Rows that are core at any distance or at none are left out. If that is all of them, the
    distances between rows stand in.
    """
    for nodes in slice(len(hierarchy.points)), slice(None):
        levels = hierarchy.levels[nodes]
        telling = np.flatnonzero((levels > 0) & np.isfinite(levels))
        if len(telling):
            order = telling[np.argsort(levels[telling])]
            rows = np.cumsum(hierarchy.sizes[order])
            return hierarchy.points.distance(levels[order]), rows / rows[-1]
    return np.ones(1), np.ones(1)


def _rounded(distance: float) -> float:
    return float(f"{distance:.3g}")
