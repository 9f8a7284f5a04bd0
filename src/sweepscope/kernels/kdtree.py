"""A k-d tree of weighted points, which may be neighbours only within a window of time.

Distances are reduced: squared for L2, as they are for L1. No sum here is reordered, so a pair has
the same distance to the last bit wherever it is computed, and ties are real ties.
"""

import math
from typing import NamedTuple

import numpy as np

from sweepscope.kernels.compiling import jit

compiled = jit(error_model="numpy")
summing = jit(error_model="numpy", fastmath={"reassoc", "nsz"})
_inlined = jit(error_model="numpy", forceinline=True)

LEAF_POINTS = (32, 256)
"""The most points in a leaf. With more columns less can be pruned, and long runs pay."""
STACK = 64
"""More than the depth of any tree."""


class Tree(NamedTuple):
    """Node i has the children 2i + 1 and 2i + 2. The later half of the nodes are leaves."""

    columns: np.ndarray
    """A row for each coordinate, time last; a column for each point, in the order of the leaves."""
    weights: np.ndarray
    starts: np.ndarray
    stops: np.ndarray
    low: np.ndarray
    high: np.ndarray
    window: float
    manhattan: bool


def as_columns(values: np.ndarray, times: np.ndarray | None = None) -> np.ndarray:
    """Rows laid out as a tree holds them."""
    columns = np.empty((values.shape[1] + 1, len(values)))
    columns[:-1], columns[-1] = values.T, 0 if times is None else times
    return columns


def build_tree(
    columns: np.ndarray, weights: np.ndarray, window: float = math.inf, manhattan: bool = False
) -> tuple[Tree, np.ndarray]:
    """A tree that takes over `columns`, and where each of its points came from."""
    leaf = np.clip(8 * (len(columns) - 1), *LEAF_POINTS)
    nodes = 2 * 2 ** max(math.ceil(math.log2(len(weights) / leaf)), 0) - 1
    starts, stops = np.empty((2, nodes), np.int64)
    low, high = np.empty((2, nodes, len(columns)))
    tree = Tree(columns, weights.astype(np.int64), starts, stops, low, high, window, manhattan)
    order = np.arange(len(weights))
    _arrange(tree, order)
    tree.weights[:] = weights[order]
    return tree, order


def as_runs(columns: np.ndarray, weights: np.ndarray, groups: np.ndarray, manhattan: bool) -> Tree:
    """Points sorted by group, for `measure`: a flat list in which node g is the run of group g."""
    counts, no_boxes = np.bincount(groups), np.empty((0, 0))
    stops = np.cumsum(counts)
    return Tree(columns, weights, stops - counts, stops, no_boxes, no_boxes, math.inf, manhattan)


@compiled
def _arrange(tree: Tree, order: np.ndarray) -> None:
    """Fill in the nodes, moving the points and `order` alike."""
    columns, time = tree.columns, len(tree.columns) - 1
    tree.starts[0], tree.stops[0] = 0, len(order)
    for node in range(len(tree.starts)):
        start, stop = tree.starts[node], tree.stops[node]
        axis, widest = 0, -1.0
        for column in range(time + 1):
            low, high = np.inf, -np.inf
            for at in range(start, stop):
                low, high = min(low, columns[column, at]), max(high, columns[column, at])
            tree.low[node, column], tree.high[node, column] = low, high
            # Time is cut first, into slabs no longer than the window.
            if high - low > (tree.window if column == time else widest):
                axis, widest = column, high - low
        if node >= len(tree.starts) // 2:
            continue
        middle = (start + stop) // 2
        tree.starts[2 * node + 1], tree.stops[2 * node + 1] = start, middle
        tree.starts[2 * node + 2], tree.stops[2 * node + 2] = middle, stop
        first, last = start, stop - 1
        while first < last:
            pivot, left, right = columns[axis, middle], first, last
            while left <= right:
                while columns[axis, left] < pivot:
                    left += 1
                while columns[axis, right] > pivot:
                    right -= 1
                if left <= right:
                    order[left], order[right] = order[right], order[left]
                    for column in range(time + 1):
                        moved = columns[column, left]
                        columns[column, left] = columns[column, right]
                        columns[column, right] = moved
                    left, right = left + 1, right - 1
            if right < middle:
                first = left
            if middle < left:
                last = right


@_inlined
def gap(tree: Tree, node: int, query: np.ndarray) -> float:
    """No point of the node is nearer to the query than this."""
    low, high, time, total = tree.low, tree.high, len(query) - 1, 0.0
    for column in range(time):
        apart = max(low[node, column] - query[column], query[column] - high[node, column], 0.0)
        total += apart if tree.manhattan else apart * apart
    wait = max(low[node, time] - query[time], query[time] - high[node, time])
    return np.inf if wait > tree.window else total


@_inlined
def measure(tree: Tree, start: int, stop: int, query: np.ndarray, distances: np.ndarray) -> None:
    """Write the distances from the query to a run of points."""
    columns, time = tree.columns, len(query) - 1
    # An unsigned index needs no test for a negative one, which would stop vectorisation.
    first, count = np.uint64(start), np.uint64(stop - start)
    if tree.window < np.inf:
        now = query[time]
        for at in range(count):
            distances[at] = np.inf if abs(columns[time, first + at] - now) > tree.window else 0
    else:
        for at in range(count):
            distances[at] = 0
    column = 0
    while column + 4 <= time and not tree.manhattan:
        p, q, r, s = query[column], query[column + 1], query[column + 2], query[column + 3]
        for at in range(count):
            a, b = columns[column, first + at] - p, columns[column + 1, first + at] - q
            c, d = columns[column + 2, first + at] - r, columns[column + 3, first + at] - s
            distances[at] = distances[at] + a * a + b * b + c * c + d * d
        column += 4
    for rest in range(column, time):
        own = query[rest]
        for at in range(count):
            apart = columns[rest, first + at] - own
            distances[at] += abs(apart) if tree.manhattan else apart * apart


@_inlined
def descend(
    tree: Tree, node: int, query: np.ndarray, nodes: np.ndarray, gaps: np.ndarray, top: int
) -> int:
    """Stack a node's children, the nearer one on top, and return the stack's new height."""
    near, far = 2 * node + 1, 2 * node + 2
    near_gap, far_gap = gap(tree, near, query), gap(tree, far, query)
    if far_gap < near_gap:
        near, far, near_gap, far_gap = far, near, far_gap, near_gap
    nodes[top], gaps[top], nodes[top + 1], gaps[top + 1] = far, far_gap, near, near_gap
    return top + 2
