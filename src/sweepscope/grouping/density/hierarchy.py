"""How points join as the distance grows: one hierarchy for each min_samples."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from sweepscope.execution import run_slices
from sweepscope.grouping.density.links import anchors, spanning_forest
from sweepscope.grouping.density.points import POINTS_PER_SLICE, Points
from sweepscope.kernels import hierarchy as kernel
from sweepscope.kernels.cores import core_distances
from sweepscope.kernels.ordering import cluster_order

SHARED_ENTRIES = 30_000_000
"""The most core distances, or neighbours, that are kept for a whole sweep."""
GRAPH_FROM_COLUMNS = 8
"""With fewer columns, searching the tree again is faster than sorting a graph's edges."""


@dataclass(frozen=True, eq=False)
class Hierarchy:
    """Nodes are the points, then the merges by rising level, then a root at an infinite level."""

    points: Points
    parents: np.ndarray
    levels: np.ndarray
    sizes: np.ndarray

    @property
    def cores(self) -> np.ndarray:
        return self.levels[: len(self.points)]

    @cached_property
    def densities(self) -> np.ndarray:
        """One over each node's level, as a straight distance."""
        with np.errstate(divide="ignore"):
            return 1 / self.points.straight(self.levels)

    @cached_property
    def anchors(self) -> tuple[np.ndarray, np.ndarray]:
        """The core point that reaches each point first, and the level at which it does."""
        return anchors(self.points.tree, self.cores, self.points.tree.columns)

    def splits(self, least: int) -> tuple[np.ndarray, np.ndarray]:
        """Where parts of `least` rows or more meet: the levels, and all but the largest's sizes."""
        parts = np.flatnonzero((self.sizes >= least) & (self.levels < self.levels[self.parents]))
        parts = parts[np.bincount(self.parents[parts])[self.parents[parts]] > 1]
        parts = parts[np.lexsort((self.sizes[parts], self.parents[parts]))]
        lesser = parts[:-1][np.diff(self.parents[parts]) == 0]
        return self.levels[self.parents[lesser]], self.sizes[lesser]

    def cut(self, level: float) -> np.ndarray:
        """A name for the connected core points that each point is among; -1 if it is not core."""
        tops = np.empty(len(self.parents), np.int64)
        kernel.cut(self.parents, self.levels, level, tops)
        return tops[: len(self.points)]


class Neighborhoods:
    """One neighbour search that serves several values of min_samples."""

    def __init__(self, points: Points, min_samples: Iterable[int], linked: bool = True) -> None:
        """`linked` says that hierarchies will be asked for, and not core distances alone."""
        self.points = points
        wanted = sorted({min(each, points.rows) for each in min_samples})
        self._cores: dict[int, np.ndarray] = {}
        self._graph: tuple[np.ndarray, np.ndarray, np.ndarray] | None = None
        if len(wanted) * len(points) > SHARED_ENTRIES:
            return
        keep = linked and len(wanted) > 1 and points.width >= GRAPH_FROM_COLUMNS
        kept = wanted[-1] if keep and wanted[-1] * len(points) <= SHARED_ENTRIES // 4 else 0
        cores, neighbors, spans = _search(points, wanted, kept)
        self._cores = dict(zip(wanted, cores, strict=True))
        if kept and np.isfinite(cores[-1]).all():
            self._graph = _graph(points, cores[-1], neighbors, spans)

    def cores(self, min_samples: int) -> np.ndarray:
        wanted = min(min_samples, self.points.rows)
        return self._cores[wanted] if self._cores else _search(self.points, [wanted], 0)[0][0]

    def hierarchy(self, min_samples: int) -> Hierarchy:
        cores, tree = self.cores(min_samples), self.points.tree
        ends, heights = (
            _forest(cores, *self._graph) if self._graph else spanning_forest(tree, cores)
        )
        order = np.argsort(heights)
        levels = np.concatenate([cores, heights[order], [np.inf]])
        parents = np.empty(len(levels), np.int64)
        sizes = np.concatenate([tree.weights, np.zeros(len(order), np.int64), [self.points.rows]])
        kernel.merge(ends[order], levels, parents, sizes)
        return Hierarchy(self.points, parents, levels, sizes)

    def ordering(self, cores: np.ndarray, limit: float) -> tuple[np.ndarray, ...]:
        """OPTICS' order of the points, and each one's reachability and predecessor."""
        points, reachability = self.points, np.empty(len(cores))
        order, predecessors = np.empty((2, len(cores)), np.int64)
        cluster_order(points.tree, cores, points.first, limit, order, reachability, predecessors)
        return order, reachability, predecessors


def _forest(
    cores: np.ndarray, left: np.ndarray, right: np.ndarray, spans: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    from scipy.sparse.csgraph import minimum_spanning_tree

    lengths = np.maximum(spans, np.maximum(cores[left], cores[right]))
    graph = sparse.csr_array((lengths, (left, right)), shape=(len(cores), len(cores)))
    forest = minimum_spanning_tree(graph, overwrite=True).tocoo()
    return np.column_stack([forest.row, forest.col]).astype(np.int64), forest.data


def _graph(
    points: Points, cores: np.ndarray, neighbors: np.ndarray, spans: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Edges that hold a minimal forest for every smaller min_samples.

    They are the forest's and those shorter than a core distance. Any other edge keeps its length
    when core distances shrink, and a path in the forest is already no longer.
    """
    ends, heights = spanning_forest(points.tree, cores)
    near = spans < cores[:, None]
    # A forest edge that is longer than its span is also a neighbour's edge, which comes first.
    pairs = np.concatenate([np.column_stack([np.nonzero(near)[0], neighbors[near]]), ends])
    pairs.sort(axis=1)
    once = np.unique(pairs[:, 0] * len(points) + pairs[:, 1], return_index=True)[1]
    once = once[pairs[once, 0] != pairs[once, 1]]
    return pairs[once, 0], pairs[once, 1], np.concatenate([spans[near], heights])[once]


def _search(points: Points, wanted: list[int], kept: int) -> tuple[np.ndarray, ...]:
    found = (
        np.empty((len(wanted), len(points))),
        np.zeros((len(points), kept), np.int64),
        np.full((len(points), kept), np.inf),
    )
    weights = np.array(wanted, np.int64)
    run_slices(
        lambda first, last: core_distances(points.tree, first, last, weights, *found),
        len(points),
        POINTS_PER_SLICE,
    )
    return found
