"""Silhouettes of any number of labelings of the same rows, with no n x n matrix."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sweepscope.data.distinct import distinct_rows
from sweepscope.data.metric import EARTH_RADIUS, Metric
from sweepscope.execution import run_slices
from sweepscope.kernels import silhouette as kernel

EXACT_WORK = 1.1e11
"""Silhouettes are exact while distinct rows squared, times (columns + 8), stays below this."""
SAMPLE_ROWS = 3_000
ROWS_PER_GROUP = (8, 64)
"""The least that a group gives to the sample: more when groups are few."""
PROBE_ROWS = 256
CELL_ROWS = 512
"""Longer runs would lose digits in a float32 sum."""
FLOAT32_RESOLVES = 2e-3
"""Mean distances below this share of the extent are computed again in float64."""
FLAT_EARTH_METRES = 75_000
"""Within this radius a chord is within 3e-5 of its arc."""
PAIRS_PER_SLICE = 10**8
SLICES_WORTH_A_BAR = 20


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
    shared = _SharedPass(values[points.first], points.counts, labels, metric)

    everyone = np.arange(len(points))
    if len(places) ** 2 * (values.shape[1] + 8) <= EXACT_WORK:
        scores, errors = shared.scores(everyone, shared.groups), None
    else:
        # One random order serves every labeling, so no sample depends on the other labelings.
        priority = np.random.default_rng(0).permutation(len(places))[places.inverse[points.first]]
        order = np.argsort(priority, kind="stable")
        scores = shared.scores(everyone, _sampled(shared.groups, order, priority < SAMPLE_ROWS))
        probes = order[-PROBE_ROWS:]
        errors = np.abs(scores[probes] - shared.scores(probes, shared.groups))
    return [
        Silhouettes(
            rows=scores[:, at][points.inverse],
            mean=_mean(scores[:, at], points.counts),
            error=None if errors is None else _mean(errors[:, at], np.ones(len(errors))),
        )
        for at in range(len(labelings))
    ]


def _mean(values: np.ndarray, weights: np.ndarray) -> float | None:
    known = ~np.isnan(values)
    return float(np.average(values[known], weights=weights[known])) if known.any() else None


def _sampled(groups: np.ndarray, order: np.ndarray, in_base: np.ndarray) -> np.ndarray:
    """`groups` with -1 for rows outside a random sample, topped up to reach every group."""
    sampled = np.full_like(groups, -1)
    for at in range(groups.shape[1]):
        by_group = order[np.argsort(groups[:, at][order], kind="stable")]
        sorted_groups = groups[:, at][by_group]
        starts = np.flatnonzero(np.diff(sorted_groups, prepend=-2))
        rank = np.arange(len(order)) - np.repeat(starts, np.diff(starts, append=len(order)))
        least = np.clip(SAMPLE_ROWS // len(starts), *ROWS_PER_GROUP)
        chosen = (rank < least) | in_base[by_group]
        sampled[by_group[chosen], at] = sorted_groups[chosen]
    return sampled


class _SharedPass:
    """Weighted points and their groups, numbered through all labelings."""

    def __init__(
        self, points: np.ndarray, weights: np.ndarray, labels: list[np.ndarray], metric: Metric
    ) -> None:
        self.weights = weights
        self.groups = np.empty((len(points), len(labels)), np.int32)
        self.starts = np.zeros(len(labels) + 1, np.int64)
        for at, labeling in enumerate(labels):
            used = np.bincount(labeling[labeling >= 0], minlength=1) > 0
            numbers = np.append(np.cumsum(used) - 1 + self.starts[at], -1)
            self.groups[:, at] = numbers[labeling] if used.sum() > 1 else -1
            self.starts[at + 1] = self.starts[at] + (used.sum() if used.sum() > 1 else 0)

        # Differences of centred values keep their digits; a dot-product shortcut would not.
        centred = points - points.mean(axis=0, dtype=np.float64)
        extent = float(max(centred.max(), -centred.min())) or 1.0
        unit, self.mode = extent, kernel.STRAIGHT
        if metric == "manhattan":
            self.mode = kernel.MANHATTAN
        elif metric in ("cosine", "correlation"):
            self.mode = kernel.SQUARED
        elif metric == "great_circle" and extent > FLAT_EARTH_METRES:
            unit, self.mode = 2 * EARTH_RADIUS, kernel.ARC
        centred /= unit
        self.points = np.pad(centred, [(0, 0), (0, -points.shape[1] % kernel.LANES)])
        self.resolved = (FLOAT32_RESOLVES * extent / unit) ** (1 + (self.mode == kernel.SQUARED))

    def scores(self, queries: np.ndarray, references: np.ndarray) -> np.ndarray:
        """Silhouettes of some points (rows) in each labeling (columns), against `references`."""
        if not self.starts[-1]:
            return np.full((len(queries), self.groups.shape[1]), np.nan, np.float32)
        scores, rough = self._scores_in(np.float32, queries, references)
        if rough.any():
            scores[rough] = self._scores_in(np.float64, queries[rough], references)[0]
        return scores

    def _group_weights(self, groups: np.ndarray) -> np.ndarray:
        bins = self.starts[-1] + 1
        return sum(np.bincount(column + 1, self.weights, bins) for column in groups.T)[1:]

    def _scores_in(
        self, dtype: type, queries: np.ndarray, references: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        members = np.flatnonzero(references.max(axis=1) >= 0)
        cell_of = distinct_rows(references[members]).inverse
        order = np.argsort(cell_of, kind="stable")
        members = members[order]
        ends_cell = np.diff(cell_of[order], append=-1) != 0
        ends_cell[::CELL_ROWS] = True
        stops = np.flatnonzero(ends_cell) + 1
        sizes, sampled_sizes = self._group_weights(self.groups), self._group_weights(references)
        cells = (
            self.points[members].astype(dtype),
            self.weights[members].astype(dtype),
            stops,
            references[members[stops - 1]],
            self.starts,
            (1 / sampled_sizes).astype(dtype),
        )
        scores = np.empty((len(queries), self.groups.shape[1]), np.float32)
        rough = np.empty(len(queries), bool)

        def score_slice(start: int, stop: int) -> None:
            rows = queries[start:stop]
            own, weight = self.groups[rows], self.weights[rows, None]
            sums, nearest = np.zeros(own.shape), np.zeros(own.shape)
            kernel.distance_sums(
                self.points[rows].astype(dtype), own, *cells, self.mode, sums, nearest
            )
            # A point's own copies lie at distance zero, whether or not the sample holds them.
            others = np.maximum(sampled_sizes[own] - weight * (references[rows] >= 0), 1)
            within = sums / others * (sizes[own] - weight) / np.maximum(sizes[own] - 1, 1)
            larger = np.maximum(within, nearest)
            score = (nearest - within) / np.where(larger > 0, larger, 1) * (sizes[own] > 1)
            scores[start:stop] = np.where(own >= 0, score, np.nan)
            rough[start:stop] = ((larger < self.resolved) & (own >= 0)).any(axis=1)

        size = kernel.TILE * int(np.clip(PAIRS_PER_SLICE // len(members) // kernel.TILE, 1, 8))
        long = len(queries) > SLICES_WORTH_A_BAR * size
        run_slices(score_slice, len(queries), size, title="Silhouettes" if long else None)
        return scores, rough
