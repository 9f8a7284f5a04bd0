"""Medoids: the row of each group with the least summed straight distance to the others."""

import numpy as np

from sweepscope.grouping.density.members import Members
from sweepscope.kernels.cohesion import distance_totals

FINALISTS = 8


def medoids(members: Members, sample: Members) -> np.ndarray:
    """The medoid's point for each group.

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
