"""One pass over the distances that gives the silhouettes of many labelings."""

from typing import NamedTuple

import numpy as np

from sweepscope.data.arrays import stable_order
from sweepscope.data.arrays.distinct import distinct_rows
from sweepscope.data.arrays.metric import EARTH_RADIUS, ON_UNIT_VECTORS, Metric
from sweepscope.execution import run_slices
from sweepscope.kernels import silhouette as kernel

PROBE_ROWS = 256
"""Rows that are also scored exactly, to measure the error of an estimate."""
BLOCK_ROWS = 512
"""Longer runs would lose digits in a float32 sum."""
FLOAT32_RESOLVES = 2e-3
"""Mean distances below this share of the extent are computed again in float64."""
FLAT_EARTH_METRES = 75_000
"""Within this radius a chord is within 3e-5 of its arc."""
SHORT_ARC_METRES = 800_000
"""Within this radius three terms of the arcsine's series are within 1e-5 of it."""
PAIRS_PER_SLICE = 10**8
SLICES_WORTH_A_BAR = 20


def without_gaps(labels: np.ndarray) -> np.ndarray:
    used = np.bincount(labels[labels >= 0], minlength=1) > 0
    return np.append(np.cumsum(used) - 1, -1)[labels]


def silhouette(within: np.ndarray, nearest: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    larger = np.maximum(within, nearest)
    return (nearest - within) / np.where(larger > 0, larger, 1) * (sizes > 1)


class Layout(NamedTuple):
    centred: np.ndarray
    extent: float
    mode: int


def lay_out(points: np.ndarray, metric: Metric) -> Layout:
    # Differences of centred values keep their digits; a dot-product shortcut would not.
    centred = points - points.mean(axis=0, dtype=np.float64)
    extent = float(max(centred.max(), -centred.min())) or 1.0
    unit, mode = extent, kernel.STRAIGHT
    if metric == "manhattan":
        mode = kernel.MANHATTAN
    elif metric in ON_UNIT_VECTORS:
        mode = kernel.SQUARED
    elif metric == "great_circle" and extent > FLAT_EARTH_METRES:
        unit, mode = 2 * EARTH_RADIUS, kernel.ARC if extent > SHORT_ARC_METRES else kernel.SHORT_ARC
    centred /= unit
    return Layout(centred, extent / unit, mode)


class SharedPass:
    """Weighted points and their groups, numbered through all labelings."""

    def __init__(self, layout: Layout, weights: np.ndarray, labels: list[np.ndarray]) -> None:
        self.weights, self.mode = weights, layout.mode
        self.groups = np.empty((len(weights), len(labels)), np.int32)
        self.starts = np.zeros(len(labels) + 1, np.int64)
        for at, labeling in enumerate(labels):
            numbers = without_gaps(labeling)
            count = numbers.max() + 1 if numbers.max() > 0 else 0
            self.groups[:, at] = (
                np.where(numbers >= 0, numbers + self.starts[at], -1) if count else -1
            )
            self.starts[at + 1] = self.starts[at] + count
        self.points = np.pad(layout.centred, [(0, 0), (0, -layout.centred.shape[1] % kernel.LANES)])
        self.resolved = (FLOAT32_RESOLVES * layout.extent) ** (1 + (self.mode == kernel.SQUARED))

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
        counts = (np.bincount(column + 1, self.weights, bins) for column in groups.T)
        return sum(counts, np.zeros(bins))[1:]

    def _scores_in(
        self, dtype: type, queries: np.ndarray, references: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        members = np.flatnonzero(references.max(axis=1) >= 0)
        block_of = distinct_rows(references[members]).inverse
        order = stable_order(block_of)
        members = members[order]
        ends_block = np.diff(block_of[order], append=-1) != 0
        ends_block[::BLOCK_ROWS] = True
        stops = np.flatnonzero(ends_block) + 1
        sizes, sampled_sizes = self._group_weights(self.groups), self._group_weights(references)
        weights: np.ndarray = self.weights[members].astype(dtype)
        points: np.ndarray = self.points[members].astype(dtype)
        shares: np.ndarray = (1 / sampled_sizes).astype(dtype)
        blocks = points, weights, stops, references[members[stops - 1]], self.starts, shares
        scores = np.empty((len(queries), self.groups.shape[1]), np.float32)
        rough = np.empty(len(queries), bool)

        def score_slice(start: int, stop: int) -> None:
            rows = queries[start:stop]
            own, weight = self.groups[rows], self.weights[rows, None]
            sums, nearest = np.zeros(own.shape), np.zeros(own.shape)
            asked: np.ndarray = self.points[rows].astype(dtype)
            kernel.distance_sums(asked, own, *blocks, self.mode, sums, nearest)
            # A point's own copies lie at distance zero, whether or not the sample holds them.
            others = np.maximum(sampled_sizes[own] - weight * (references[rows] >= 0), 1)
            within = sums / others * (sizes[own] - weight) / np.maximum(sizes[own] - 1, 1)
            scores[start:stop] = np.where(own >= 0, silhouette(within, nearest, sizes[own]), np.nan)
            rough[start:stop] = ((np.maximum(within, nearest) < self.resolved) & (own >= 0)).any(
                axis=1
            )

        size = kernel.TILE * int(np.clip(PAIRS_PER_SLICE // len(members) // kernel.TILE, 1, 8))
        long = len(queries) > SLICES_WORTH_A_BAR * size
        run_slices(score_slice, len(queries), size, title="Silhouettes" if long else None)
        return scores, rough
