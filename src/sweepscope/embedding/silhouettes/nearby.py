"""Silhouettes of a labeling with very many groups in few columns, from nearby groups alone."""

from collections.abc import Iterator

import numpy as np

from sweepscope.data.arrays import stable_order
from sweepscope.embedding.silhouettes.shared_pass import (
    PROBE_ROWS,
    Layout,
    silhouette,
    without_gaps,
)
from sweepscope.execution import run_slices
from sweepscope.kernels.kdtree import as_columns, as_runs, build_tree
from sweepscope.kernels.nearby_groups import own_and_nearest
from sweepscope.kernels.silhouette import MANHATTAN

ROWS_PER_GROUP = 64
ROWS_PER_SLICE = 16_384


def from_nearby(
    layout: Layout, weights: np.ndarray, labels: list[np.ndarray], priority: np.ndarray
) -> Iterator[tuple[np.ndarray, float | None]]:
    """Each labeling's silhouettes, and their mean error on the rows of lowest `priority`."""
    nearby = _NearbyGroups(layout.centred, weights, layout.mode)

    def estimate(at: int, _: int) -> tuple[np.ndarray, float | None]:
        groups = without_gaps(labels[at])
        grouped = np.flatnonzero(groups >= 0)
        sizes = np.bincount(groups[grouped], weights[grouped])

        def score(rows: np.ndarray, sampled: bool) -> np.ndarray:
            sums, nearest = nearby.distances(groups, rows, sampled)
            return silhouette(
                sums / np.maximum(sizes[groups[rows]] - 1, 1), nearest, sizes[groups[rows]]
            )

        scores = np.full(len(groups), np.nan, np.float32)
        scores[grouped] = score(grouped, True)
        probes = grouped[np.argpartition(priority[grouped], min(PROBE_ROWS, len(grouped) - 1))]
        probes = probes[:PROBE_ROWS]
        return scores, float(np.abs(scores[probes] - score(probes, False)).mean())

    yield from run_slices(estimate, len(labels), 1, title="Silhouettes")


class _NearbyGroups:
    """Weighted points in an order that keeps neighbours together."""

    def __init__(self, points: np.ndarray, weights: np.ndarray, mode: int) -> None:
        tree, self.order = build_tree(as_columns(points), weights)
        self.points, self.weights, self.mode = tree.columns.T.copy(), tree.weights, mode

    def distances(
        self, labels: np.ndarray, queries: np.ndarray, sampled: bool
    ) -> tuple[np.ndarray, np.ndarray]:
        """For some grouped points: summed distance to their group, mean distance to the next.

        Groups are numbered without gaps. If `sampled`, a large one is cut into runs of neighbours,
        and the middle point of each stands for it.
        """
        labels = labels[self.order].astype(np.int64)
        members = np.flatnonzero(labels >= 0)
        members = members[stable_order(labels[members])]
        weights = self.weights[members]
        if sampled:
            members, weights = _middles(members, labels[members], weights)
        manhattan = self.mode == MANHATTAN
        runs = as_runs(self.points[members].T.copy(), weights, labels[members], manhattan)
        sizes = np.add.reduceat(weights, runs.starts)
        means = np.add.reduceat(runs.columns * weights, runs.starts, axis=1) / sizes
        centroids = build_tree(np.ascontiguousarray(means), sizes, manhattan=manhattan)

        wanted = np.zeros(len(labels), bool)
        wanted[queries] = True
        rows = np.flatnonzero(wanted[self.order])
        sums, nearest = np.empty((2, len(labels)))

        def measure(start: int, stop: int) -> None:
            some = rows[start:stop]
            found = np.empty((2, len(some)))
            own_and_nearest(*centroids, runs, self.points[some], labels[some], self.mode, *found)
            sums[self.order[some]], nearest[self.order[some]] = found

        run_slices(measure, len(rows), ROWS_PER_SLICE)
        return sums[queries], nearest[queries]


def _middles(
    members: np.ndarray, groups: np.ndarray, weights: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Runs have equal weights, so a point with many copies stands for itself."""
    counts, sizes = np.bincount(groups), np.bincount(groups, weights).astype(np.int64)
    taken = np.where(counts > ROWS_PER_GROUP, ROWS_PER_GROUP, 0)
    owners = np.repeat(np.arange(len(counts)), taken)
    steps = np.arange(len(owners)) % ROWS_PER_GROUP
    lower, upper = ((steps + side) * sizes[owners] // ROWS_PER_GROUP for side in (0, 1))
    middles = (np.cumsum(sizes) - sizes)[owners] + (lower + upper) // 2
    stands_for = np.where(taken[groups] > 0, 0, weights)
    np.add.at(stands_for, np.searchsorted(np.cumsum(weights), middles, "right"), upper - lower)
    return members[stands_for > 0], stands_for[stands_for > 0]
