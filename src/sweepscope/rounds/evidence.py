"""A sweep's evidence across iterations: computed on first use, then stored with the round."""

from dataclasses import dataclass

import numpy as np

from sweepscope.errors import InputError, unknown
from sweepscope.grouping import archetypes as recurring
from sweepscope.grouping.archetypes import Archetypes
from sweepscope.grouping.colours import Colours, colour_groups
from sweepscope.grouping.families import Similarity, compare_iterations
from sweepscope.grouping.layouts import DEFAULT_LAYOUTS, Layout, lay_out, layout_methods
from sweepscope.grouping.pool import Pool, pool_groups
from sweepscope.rounds.sweep import SweepRound


@dataclass(frozen=True, eq=False)
class _Levels:
    """The archetypes of all thresholds as two arrays, which is quicker to store."""

    labels: np.ndarray
    probabilities: np.ndarray


def pool_of(round: SweepRound) -> Pool:
    return round.derived("pool", Pool, lambda: pool_groups(round.iterations))


def archetype_levels(round: SweepRound) -> tuple[Archetypes, ...]:
    """The archetypes at every threshold, from 2 up."""
    pool, settings = pool_of(round), tuple(each.setting for each in round.iterations)
    found = round.derived("archetypes", _Levels, lambda: _Levels(*recurring.find_archetypes(pool)))
    levels = zip(
        recurring.thresholds(len(settings)), found.labels, found.probabilities, strict=True
    )
    return tuple(Archetypes(level, settings, pool, *arrays) for level, *arrays in levels)


def archetypes_of(round: SweepRound, threshold: int | None = None) -> Archetypes:
    allowed = recurring.thresholds(len(round.iterations))
    if threshold is None:
        threshold = recurring.default_threshold(len(round.iterations))
    if threshold not in allowed:
        raise InputError(
            f"The threshold must be a whole number from {allowed[0]} to {allowed[-1]} in a sweep "
            f"of {len(round.iterations)} iterations, not {threshold!r}."
        )
    return archetype_levels(round)[allowed.index(threshold)]


def colours_of(round: SweepRound) -> Colours:
    return round.derived(
        "colours", Colours, lambda: colour_groups(pool_of(round), archetype_levels(round))
    )


def layout_of(round: SweepRound, dimensions: int, method: str | None = None) -> Layout:
    """One layout of the groups; by default, the quick one."""
    allowed = layout_methods(dimensions)
    name = DEFAULT_LAYOUTS[dimensions] if method is None else method
    if name not in allowed:
        raise unknown(f"{dimensions}D layout", name, allowed)
    return round.derived(
        f"layout-{dimensions}d-{name}", Layout, lambda: lay_out(pool_of(round), name, dimensions)
    )


def ranked_layouts(round: SweepRound, dimensions: int) -> list[Layout]:
    """The default layout and every other that was asked for so far, most faithful first."""
    kept = [
        layout_of(round, dimensions, method)
        for method in layout_methods(dimensions)
        if method == DEFAULT_LAYOUTS[dimensions]
        or round.has(f"derived/layout-{dimensions}d-{method}")
    ]
    return sorted(kept, key=lambda layout: -layout.quality)


def similarity_of(round: SweepRound) -> Similarity:
    return round.derived(
        "similarity",
        Similarity,
        lambda: compare_iterations([iteration.labels for iteration in round.iterations]),
    )
