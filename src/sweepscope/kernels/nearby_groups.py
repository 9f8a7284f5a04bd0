"""Scores of very many groups. A tree of their centroids rules out all but the nearby ones."""

import numpy as np

from sweepscope.kernels.kdtree import STACK, Tree, compiled, descend, measure, summing
from sweepscope.kernels.silhouette import ARC, MANHATTAN, SHORT_ARC, SQUARED


@summing
def _total(distances: np.ndarray, weights: np.ndarray, start: int, stop: int, mode: int) -> float:
    total, first, count = 0.0, np.uint64(start), np.uint64(stop - start)
    if mode in (ARC, SHORT_ARC):
        for at in range(count):
            total += weights[first + at] * np.arcsin(min(np.sqrt(distances[at]), 1.0))
    else:
        rooted = mode not in (MANHATTAN, SQUARED)
        for at in range(count):
            total += weights[first + at] * (np.sqrt(distances[at]) if rooted else distances[at])
    return total


@compiled
def own_and_nearest(
    centroids: Tree,
    groups: np.ndarray,
    members: Tree,
    queries: np.ndarray,
    own_groups: np.ndarray,
    mode: int,
    own_sums: np.ndarray,
    nearest_means: np.ndarray,
) -> None:
    """For each query: summed distance to its group, and mean distance to the nearest other.

    `members` is a flat list with a run for each group, and `groups` names each centroid's. The
    mean distance to a group is never less than the distance to its centroid.
    """
    first_leaf, rooted = len(centroids.starts) // 2, mode not in (MANHATTAN, SQUARED)
    query, distances = np.empty(queries.shape[1]), np.empty(len(members.weights))
    bounds = np.empty(centroids.stops[-1] - centroids.starts[-1])
    nodes, gaps = np.empty(STACK, np.int64), np.empty(STACK)
    rival = 0
    for at in range(len(queries)):
        for column in range(len(query)):
            query[column] = queries[at, column]
        own = own_groups[at]
        measure(members, members.starts[own], members.stops[own], query, distances)
        own_sums[at] = _total(
            distances, members.weights, members.starts[own], members.stops[own], mode
        )
        best = bound = np.inf
        # The last query's rival is a good first guess. Node -1 stands for it.
        nodes[0], gaps[0], nodes[1], gaps[1], top, guess = 0, 0.0, -1, 0.0, 2, rival
        while top:
            top -= 1
            node = nodes[top]
            if gaps[top] >= bound:
                continue
            if 0 <= node < first_leaf:
                top = descend(centroids, node, query, nodes, gaps, top)
                continue
            first = guess if node < 0 else centroids.starts[node]
            last = guess + 1 if node < 0 else centroids.stops[node]
            measure(centroids, first, last, query, bounds)
            for other in range(first, last):
                group = groups[other]
                if bounds[other - first] < bound and group != own and (node < 0 or other != guess):
                    start, stop = members.starts[group], members.stops[group]
                    measure(members, start, stop, query, distances)
                    mean = _total(distances, members.weights, start, stop, mode)
                    mean /= centroids.weights[other]
                    if mean < best:
                        best, bound, rival = mean, mean * mean if rooted else mean, other
        nearest_means[at] = best


@compiled
def worst_overlaps(centroids: Tree, spreads: np.ndarray, worst: np.ndarray) -> None:
    """For each centroid, the largest sum of two spreads over the distance between them."""
    first_leaf = len(centroids.starts) // 2
    widest = np.zeros(len(centroids.starts))
    for node in range(len(widest)):
        for point in range(centroids.starts[node], centroids.stops[node]):
            widest[node] = max(widest[node], spreads[point])
    query, squares = np.empty(len(centroids.columns)), np.empty(len(spreads))
    nodes, gaps = np.empty(STACK, np.int64), np.empty(STACK)
    for point in range(len(spreads)):
        for column in range(len(query)):
            query[column] = centroids.columns[column, point]
        nodes[0], gaps[0], top, ratio = 0, 0.0, 1, 0.0
        while top:
            top -= 1
            node = nodes[top]
            if spreads[point] + widest[node] <= ratio * np.sqrt(gaps[top]):
                continue
            if node < first_leaf:
                top = descend(centroids, node, query, nodes, gaps, top)
                continue
            start, stop = centroids.starts[node], centroids.stops[node]
            measure(centroids, start, stop, query, squares)
            for other in range(start, stop):
                if squares[other - start] > 0:
                    both = spreads[point] + spreads[other]
                    ratio = max(ratio, both / np.sqrt(squares[other - start]))
        worst[point] = ratio
