"""Refits subsamples of the rows, to see which groups come back (Hennig, 2007)."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from sweepscope.execution import run_tasks
from sweepscope.grouping.flows import overlap
from sweepscope.grouping.method import Method, Space
from sweepscope.grouping.records import NOISE, Fit, Iteration, Setting
from sweepscope.grouping.sweeping import fit_settings
from sweepscope.grouping.tracks import best_by_group, jaccards
from sweepscope.parameters import Params

DOUBTFUL, STABLE, HIGHLY_STABLE = 0.6, 0.75, 0.85

SHARE = 2 / 3
"""About the share of distinct rows in a bootstrap sample, for which those limits were set."""
REFITS = 10


@dataclass(frozen=True, eq=False)
class Stability:
    """How well one iteration's groups come back when subsamples of the rows are refitted."""

    setting: Setting
    jaccard: np.ndarray
    """By group number: the mean Jaccard with its best match. NaN if it was never drawn."""
    consistency: np.ndarray
    """By row: the share of refits that kept it with its group. NaN if it was never drawn."""
    resamples: int
    rows: int
    """The size of each subsample."""


def trust(jaccard: float) -> str:
    """A group's Jaccard in plain words."""
    if np.isnan(jaccard):
        return "not tested"
    grades = {"highly stable": HIGHLY_STABLE, "stable": STABLE, "doubtful": DOUBTFUL}
    return next((word for word, least in grades.items() if jaccard >= least), "not to be trusted")


def resample(
    method: Method[Any], space: Space, iterations: Sequence[Iteration], count: int = REFITS
) -> list[Stability]:
    """The stability of each of `iterations`, from `count` refits."""
    rows = len(iterations[0].labels)
    enough = method.subsample_rows(space, [each.fit.params for each in iterations])
    size = max(min(round(rows * SHARE), enough), 1)
    settings = [method.for_subsample(each.fit.params, size / rows) for each in iterations]
    shared = method, space, settings, rows, size
    sums = [np.zeros((2, each.group_count)) for each in iterations]
    tallies = np.zeros((len(iterations), 2, rows), np.uint8)
    refits = dict(run_tasks(_refit, shared, range(count), title="Resampling"))
    for _, (drawn, labelings) in sorted(refits.items()):
        for at, again in labelings.items():
            labels = iterations[at].labels[drawn]
            best, kept = _recovery(labels, again, iterations[at].group_count)
            sums[at] += best, np.isin(np.arange(len(best)), labels)
            tallies[at, 0, drawn] += kept
            tallies[at, 1, drawn] += 1
    with np.errstate(invalid="ignore"):
        return [
            Stability(each.setting, np.divide(*total), np.divide(*tally, dtype="f4"), count, size)
            for each, total, tally in zip(iterations, sums, tallies, strict=True)
        ]


def _refit(
    shared: tuple[Method[Any], Space, list[Params], int, int], draw: int
) -> tuple[np.ndarray, dict[int, np.ndarray]]:
    method, space, settings, rows, size = shared
    drawn = np.sort(np.random.default_rng(draw).choice(rows, size, replace=False))
    # A fresh start each time, or a lucky one would pass for a stable group.
    fresh = [each | {method.seed: draw} if method.seed in each else each for each in settings]
    outcomes = fit_settings(method, space.take(drawn), fresh)
    return drawn, {at: fit.labels for at, fit in outcomes if isinstance(fit, Fit)}


def _recovery(labels: np.ndarray, again: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """Each group's Jaccard with its best match, and whether each row is in its group's match."""
    flows = overlap(labels, again)
    alike = jaccards(flows)
    best = best_by_group(flows.source, alike, count)
    matched = (alike > 0) & (alike == np.append(best, 0)[flows.source])
    match = np.append(np.full(count, NOISE - 1), NOISE)
    match[flows.source[matched]] = flows.target[matched]
    return best, match[labels] == again
