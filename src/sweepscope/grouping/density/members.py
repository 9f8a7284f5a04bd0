"""The points of each group side by side, or a sample of them, and their medoids and DBCV."""

from dataclasses import dataclass

import numpy as np

from sweepscope.data.arrays import stable_order
from sweepscope.grouping.density.links import separations
from sweepscope.grouping.density.points import Points
from sweepscope.kernels.cohesion import all_points_cores, distance_totals, sparseness
from sweepscope.kernels.kdtree import Tree, as_runs

PAIR_WORK = 2.5e8
"""Groups are whole while their distinct rows squared, times (columns + 8), sum to this or less."""
ALWAYS_WHOLE = 100
FINALISTS = 8
SPARSEST_SHARE = 0.25
"""DBCV turns on the thinnest places of a group, which a plain random sample would miss."""


@dataclass(frozen=True, eq=False)
class Members:
    runs: Tree
    points: np.ndarray
    groups: np.ndarray

    @property
    def counts(self) -> np.ndarray:
        return self.runs.stops - self.runs.starts

    def sample(self, most: int, sparsity: np.ndarray, priority: np.ndarray) -> Members:
        """`most` points of each group: its sparsest, and then those of lowest `priority`."""
        kept = np.ones(len(self.points), bool)
        for group in np.flatnonzero(self.counts > most):
            run = slice(self.runs.starts[group], self.runs.stops[group])
            turns, sparsest = priority[self.points[run]], int(most * SPARSEST_SHARE)
            turns[np.argpartition(-sparsity[self.points[run]], sparsest)[:sparsest]] = -1
            kept[run][np.argpartition(turns, most)[most:]] = False
        return _members(self.runs, np.flatnonzero(kept), self.points[kept], self.groups[kept])


def affordable(labels: np.ndarray, width: int) -> int | None:
    """The most points of a group whose pairs can all be measured; None if no group has more."""
    counts = np.sort(np.bincount(labels[labels >= 0])).astype(float)
    left = np.maximum(PAIR_WORK / (width + 8) - (np.cumsum(counts**2) - counts**2), 0)
    caps = np.maximum(np.sqrt(left / np.arange(len(counts), 0, -1)), ALWAYS_WHOLE)
    return int(caps[caps < counts][0]) if (caps < counts).any() else None


def gather(tree: Tree, labels: np.ndarray, by_row: np.ndarray) -> Members:
    """The grouped points, in the order of `by_row` within each group."""
    grouped = by_row[labels[by_row] >= 0]
    points = grouped[stable_order(labels[grouped])]
    return _members(tree, points, points, labels[points].astype(np.int64))


def _members(source: Tree, taken: np.ndarray, points: np.ndarray, groups: np.ndarray) -> Members:
    columns = source.columns.take(taken, axis=1)
    runs = as_runs(columns, source.weights[taken], groups, source.manhattan)
    return Members(runs, points, groups)


def medoids(members: Members, sample: Members) -> np.ndarray:
    """For each group, the point with the least summed straight distance to the others.

    Of a sampled group, only the sample's most central points and the points nearest the centroid
    are measured against all of its rows.
    """
    runs, totals = sample.runs, _totals(sample, np.arange(len(sample.points)))
    least = np.flatnonzero(totals == np.minimum.reduceat(totals, runs.starts)[sample.groups])
    chosen = sample.points[least[np.searchsorted(least, runs.starts)]]
    for group in np.flatnonzero(sample.counts < members.counts):
        part = slice(runs.starts[group], runs.stops[group])
        whole = slice(members.runs.starts[group], members.runs.stops[group])
        columns, points = members.runs.columns[:-1, whole], members.points[whole]
        centroid = np.average(columns, axis=1, weights=members.runs.weights[whole], keepdims=True)
        near_centroid = np.argpartition(np.square(columns - centroid).sum(axis=0), FINALISTS)
        central = sample.points[part][np.argpartition(totals[part], FINALISTS)[:FINALISTS]]
        in_sample = np.flatnonzero(np.isin(points, central, kind="sort"))
        finalists = np.union1d(near_centroid[:FINALISTS], in_sample)
        chosen[group] = points[finalists[_totals(members, finalists + whole.start).argmin()]]
    return chosen


def _totals(members: Members, queries: np.ndarray) -> np.ndarray:
    totals = np.empty(len(queries))
    distance_totals(members.runs, queries, members.groups[queries], totals)
    return totals


def validities(points: Points, labels: np.ndarray, members: Members, dimensions: int) -> np.ndarray:
    """DBCV (Moulavi and others, 2014) of two or more groups: separation against sparseness."""
    cores, inner = np.empty(len(members.points)), np.empty(len(members.points), bool)
    widest = np.empty(len(members.counts))
    all_points_cores(members.runs, dimensions, cores)
    sparseness(members.runs, cores, inner, widest)
    inner_cores = np.full(len(points), np.inf)
    inner_cores[members.points[inner]] = cores[inner]
    between = points.straight(separations(points.tree, inner_cores, labels))
    within = points.straight(widest)
    return (between - within) / np.maximum(between, within)
