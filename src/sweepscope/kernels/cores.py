"""Core distances: how far a point must reach to gather a given weight, its own included."""

import numpy as np

from sweepscope.kernels.kdtree import STACK, Tree, compiled, descend, measure


@compiled
def core_distances(
    tree: Tree,
    first: int,
    last: int,
    wanted: np.ndarray,
    cores: np.ndarray,
    neighbors: np.ndarray,
    spans: np.ndarray,
) -> None:
    """Write `cores[i, point]` for the ascending weights `wanted[i]`, where they can be gathered.

    If `neighbors` has columns, it takes the points that make up the largest weight, and `spans`
    takes their distances.
    """
    weights, most, first_leaf = tree.weights, wanted[-1], len(tree.starts) // 2
    query, distances = np.empty(len(tree.columns)), np.empty(tree.stops[-1] - tree.starts[-1])
    nodes, gaps = np.empty(STACK, np.int64), np.empty(STACK)
    # A heap with the farthest of the nearest points on top.
    keys, held = np.empty(most + 1), np.empty(most + 1, np.int64)
    for point in range(first, last):
        for column in range(len(query)):
            query[column] = tree.columns[column, point]
        size, gathered, bound = 0, 0, np.inf
        nodes[0], gaps[0], top = 0, 0.0, 1
        while top:
            top -= 1
            node = nodes[top]
            if gaps[top] >= bound:
                continue
            if node < first_leaf:
                top = descend(tree, node, query, nodes, gaps, top)
                continue
            start, stop = tree.starts[node], tree.stops[node]
            measure(tree, start, stop, query, distances)
            for other in range(start, stop):
                distance = distances[other - start]
                if distance >= bound:
                    continue
                at = size
                while at and keys[(at - 1) >> 1] < distance:
                    keys[at], held[at] = keys[(at - 1) >> 1], held[(at - 1) >> 1]
                    at = (at - 1) >> 1
                keys[at], held[at] = distance, other
                size, gathered = size + 1, gathered + weights[other]
                while gathered - weights[held[0]] >= most:
                    size, gathered = size - 1, gathered - weights[held[0]]
                    _drop_top(keys, held, size)
                if gathered >= most:
                    bound = keys[0]
        for at in range(min(size, neighbors.shape[1])):
            neighbors[point, at], spans[point, at] = held[at], keys[at]
        for which in range(len(wanted) - 1, -1, -1):
            while gathered - weights[held[0]] >= wanted[which]:
                size, gathered = size - 1, gathered - weights[held[0]]
                _drop_top(keys, held, size)
            cores[which, point] = keys[0] if gathered >= wanted[which] else np.inf


@compiled
def _drop_top(keys: np.ndarray, held: np.ndarray, size: int) -> None:
    at, child = 0, 1
    while child < size:
        child += keys[child + 1] > keys[child]
        if keys[child] <= keys[size]:
            break
        keys[at], held[at] = keys[child], held[child]
        at, child = child, 2 * child + 1
    keys[at], held[at] = keys[size], held[size]
