"""Refits subsamples of the rows, to see which groups come back (Hennig, 2007)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations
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
FEWEST_ROWS = 5
"""A smaller group comes back by luck, and is not judged."""
SAME_GROUP = 0.8
"""The Jaccard from which groups of two settings count as one."""


@dataclass(frozen=True, eq=False)
class Stability:
    """How well one iteration's groups come back when subsamples of the rows are refitted."""

    setting: Setting
    jaccard: np.ndarray
    """By group number: the mean Jaccard with its best match. NaN if it is too small to judge."""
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
    method: Method[Any], space: Space, iterations: Sequence[Iteration], count: int
) -> list[Stability]:
    """The stability of each of `iterations`, from `count` refits."""
    rows = len(iterations[0].labels)
    enough = method.subsample_rows(space, [each.fit.params for each in iterations])
    size = max(min(round(rows * SHARE), enough), 1)
    settings = [method.for_subsample(each.fit.params, size / rows) for each in iterations]
    shared = method, space, settings, rows, size
    sums = [np.zeros((2, each.group_count)) for each in iterations]
    tallies = np.zeros((len(iterations), 2, rows), np.uint8)
    apart = method.needs_processes(size * len(settings) * count)
    refits = dict(run_tasks(_refit, shared, range(count), title="Resampling", processes=apart))
    for _, (drawn, labelings) in sorted(refits.items()):
        for at, again in labelings.items():
            labels = iterations[at].labels[drawn]
            best, kept = _recovery(labels, again, iterations[at].group_count)
            sizes = iterations[at].scores.groups["size"].to_numpy()[: len(best)]
            judged = np.isin(np.arange(len(best)), labels) & (sizes >= FEWEST_ROWS)
            sums[at] += best * judged, judged
            tallies[at, 0, drawn] += kept
            tallies[at, 1, drawn] += 1
    with np.errstate(invalid="ignore"):
        return [
            Stability(each.setting, np.divide(*total), np.divide(*tally, dtype="f4"), count, size)
            for each, total, tally in zip(iterations, sums, tallies, strict=True)
        ]


def at_their_best(tested: Sequence[tuple[np.ndarray, Stability]]) -> list[Stability]:
    """Each group with its best Jaccard at any of these labelings that has it too.

    Near the setting at which a group first appears, refits often miss it, however real it is.
    """
    best = [found.jaccard.copy() for _, found in tested]
    for (a, (left, one)), (b, (right, other)) in combinations(enumerate(tested), 2):
        flows = overlap(left, right)
        same = jaccards(flows) >= SAME_GROUP
        here, there = flows.source[same], flows.target[same]
        best[a][here] = np.fmax(best[a][here], other.jaccard[there])
        best[b][there] = np.fmax(best[b][there], one.jaccard[here])
    return [replace(found, jaccard=each) for (_, found), each in zip(tested, best, strict=True)]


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
