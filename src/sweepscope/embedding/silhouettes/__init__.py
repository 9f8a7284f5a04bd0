"""Silhouettes of any number of labelings of the same rows, with no n x n matrix."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np

from sweepscope.data.arrays import stable_order
from sweepscope.data.arrays.distinct import distinct_rows
from sweepscope.data.arrays.metric import Metric
from sweepscope.embedding.silhouettes.nearby import from_nearby
from sweepscope.embedding.silhouettes.shared_pass import PROBE_ROWS, Layout, SharedPass, lay_out

EXACT_WORK = 1.1e11
"""Silhouettes are exact while distinct rows squared, times (columns + 8), stays below this."""
SAMPLE_ROWS = 3_000
ROWS_PER_GROUP = (8, 64)
"""The least that a group gives to the sample: more when groups are few."""
NEARBY_ABOVE_GROUPS, NEARBY_UP_TO_COLUMNS = 100, 4
"""A sample that reaches every group grows with their number, so many are scored another way."""


@dataclass(frozen=True, eq=False)
class Silhouettes:
    rows: np.ndarray
    """NaN for a row with label -1, and for every row when there are fewer than two groups."""
    mean: float | None
    error: float | None = None
    """Where groups were sampled: the mean error of a row, on rows also scored exactly."""


def silhouettes(
    values: np.ndarray, labelings: Sequence[np.ndarray], metric: Metric = "euclidean"
) -> list[Silhouettes]:
    """Rousseeuw's silhouette of each row under each labeling. Rows labelled -1 take no part."""
    if not labelings:
        return []
    places = distinct_rows(values)
    points = places
    if len(places) < len(values):
        points = distinct_rows(places.inverse, np.column_stack(labelings))
    labels = [np.asarray(labeling)[points.first] for labeling in labelings]
    layout = lay_out(values[points.first], metric)
    found: list[tuple[np.ndarray, float | None]]
    if len(places) ** 2 * (values.shape[1] + 8) <= EXACT_WORK:
        shared = SharedPass(layout, points.counts, labels)
        found = [(each, None) for each in shared.scores(np.arange(len(points)), shared.groups).T]
    else:
        # One random order serves every labeling, so no sample depends on the other labelings.
        priority = np.random.default_rng(0).permutation(len(places))[places.inverse[points.first]]
        narrow = values.shape[1] <= NEARBY_UP_TO_COLUMNS
        many = [narrow and _group_count(each) > NEARBY_ABOVE_GROUPS for each in labels]
        few = [not crowded for crowded in many]
        by_sample = _from_sample(layout, points.counts, list(compress(labels, few)), priority)
        by_nearby = from_nearby(layout, points.counts, list(compress(labels, many)), priority)
        found = [next(by_nearby if crowded else by_sample) for crowded in many]
    return [
        Silhouettes(scores[points.inverse], _mean(scores, points.counts), error)
        for scores, error in found
    ]


def _from_sample(
    layout: Layout, weights: np.ndarray, labels: list[np.ndarray], priority: np.ndarray
) -> Iterator[tuple[np.ndarray, float | None]]:
    shared = SharedPass(layout, weights, labels)
    order = np.argsort(priority, kind="stable")
    sample = _sampled(shared.groups, order, priority < SAMPLE_ROWS)
    scores, probes = shared.scores(np.arange(len(weights)), sample), order[-PROBE_ROWS:]
    errors = np.abs(scores[probes] - shared.scores(probes, shared.groups))
    for column, error in zip(scores.T, errors.T, strict=True):
        yield column, _mean(error, np.ones(len(error)))


def _group_count(labels: np.ndarray) -> int:
    return int(np.count_nonzero(np.bincount(labels[labels >= 0])))


def _mean(values: np.ndarray, weights: np.ndarray) -> float | None:
    known = ~np.isnan(values)
    return float(np.average(values[known], weights=weights[known])) if known.any() else None


def _sampled(groups: np.ndarray, order: np.ndarray, in_base: np.ndarray) -> np.ndarray:
    """`groups` with -1 for rows outside a random sample, topped up to reach every group."""
    sampled = np.full_like(groups, -1)
    for at in range(groups.shape[1]):
        by_group = order[stable_order(groups[:, at][order])]
        sorted_groups = groups[:, at][by_group]
        starts = np.flatnonzero(np.diff(sorted_groups, prepend=-2))
        rank = np.arange(len(order)) - np.repeat(starts, np.diff(starts, append=len(order)))
        least = np.clip(SAMPLE_ROWS // len(starts), *ROWS_PER_GROUP)
        chosen = (rank < least) | in_base[by_group]
        sampled[by_group[chosen], at] = sorted_groups[chosen]
    return sampled
