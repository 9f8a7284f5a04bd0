"""The distinct rows of a space, weighted by their copies and arranged for searching."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from sweepscope.data.arrays.distinct import distinct_rows
from sweepscope.data.arrays.metric import Metric, from_straight, norm_order, to_straight
from sweepscope.grouping.records import NOISE
from sweepscope.kernels.kdtree import Tree, as_columns, build_tree

POINTS_PER_SLICE = 1024


@dataclass(frozen=True, eq=False)
class Points:
    """Arrays with an entry for each point follow the tree's order."""

    tree: Tree
    metric: Metric
    first: np.ndarray
    """The first row of each point."""
    inverse: np.ndarray
    """The point of each row, or -1 for a row with no time."""

    def __len__(self) -> int:
        return len(self.first)

    @property
    def rows(self) -> int:
        return int(self.tree.weights.sum())

    @property
    def width(self) -> int:
        """The number of columns, without time."""
        return len(self.tree.columns) - 1

    def level(self, distance: float) -> float:
        """A distance in the metric's unit, as the tree measures it. It is always finite."""
        straight = min(float(to_straight(distance, self.metric)), 1e150)
        return straight ** norm_order(self.metric)

    def straight(self, levels: np.ndarray) -> np.ndarray:
        return levels if self.tree.manhattan else np.sqrt(levels)

    def distance(self, levels: ArrayLike) -> np.ndarray:
        """The tree's measures in the metric's unit."""
        levels = np.asarray(levels)
        return np.where(np.isinf(levels), np.inf, from_straight(self.straight(levels), self.metric))

    def to_rows(self, values: np.ndarray, missing: Any) -> np.ndarray:
        return np.append(values, np.array(missing, values.dtype))[self.inverse]

    def numbered(self, names: np.ndarray) -> np.ndarray:
        """Groups numbered by falling size, then by first row. Negative names are noise."""
        slots = np.maximum(names, NOISE) + 1
        sizes = np.bincount(slots, self.tree.weights)
        earliest = np.full(len(sizes), len(self.inverse))
        np.minimum.at(earliest, slots, self.first)
        used = np.flatnonzero(sizes[1:]) + 1
        numbers = np.full(len(sizes), NOISE, np.int32)
        numbers[used[np.lexsort((earliest[used], -sizes[used]))]] = np.arange(len(used))
        return numbers[slots]


def index_points(
    values: np.ndarray,
    metric: Metric = "euclidean",
    times: np.ndarray | None = None,
    window: float = math.inf,
) -> Points:
    """Rows more than `window` apart in `times` are never neighbours. A time may be NaN."""
    rows = np.arange(len(values)) if times is None else np.flatnonzero(~np.isnan(times))
    distinct = distinct_rows(values) if times is None else distinct_rows(values[rows], times[rows])
    first = rows[distinct.first]
    columns = as_columns(values[first], None if times is None else times[first])
    tree, order = build_tree(columns, distinct.counts, float(window), metric == "manhattan")
    position = np.empty_like(order)
    position[order] = np.arange(len(order))
    inverse = np.full(len(values), -1)
    inverse[rows] = position[distinct.inverse]
    return Points(tree, metric, first[order], inverse)
