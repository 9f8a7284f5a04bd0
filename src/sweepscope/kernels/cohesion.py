"""What lies within each group: its medoid, and the core distances and sparseness of DBCV.

The tree is used as a flat list of points here, in which each group is a run.
"""

import numpy as np

from sweepscope.kernels.kdtree import Tree, compiled, measure, summing


@summing
def _total(distances: np.ndarray, weights: np.ndarray, manhattan: bool) -> float:
    total = 0.0
    for at in range(len(weights)):
        total += weights[at] * (distances[at] if manhattan else np.sqrt(distances[at]))
    return total


@summing
def _closeness(ratios: np.ndarray, weights: np.ndarray, power: int, work: np.ndarray) -> float:
    """The weighted sum of `ratios ** power`, by squaring, which vectorises."""
    for at in range(len(weights)):
        work[at] = weights[at]
    while power > 1:
        for at in range(len(weights)):
            work[at] *= ratios[at] if power & 1 else 1.0
            ratios[at] *= ratios[at]
        power >>= 1
    total = 0.0
    for at in range(len(weights)):
        total += work[at] * ratios[at]
    return total


@compiled
def distance_totals(
    points: Tree, queries: np.ndarray, groups: np.ndarray, totals: np.ndarray
) -> None:
    """The summed distance from each of some points to all the rows of its group."""
    query, distances = np.empty(len(points.columns)), np.empty(len(points.weights))
    for at in range(len(queries)):
        start, stop = points.starts[groups[at]], points.stops[groups[at]]
        for column in range(len(query)):
            query[column] = points.columns[column, queries[at]]
        measure(points, start, stop, query, distances)
        totals[at] = _total(distances, points.weights[start:stop], points.manhattan)


@compiled
def all_points_cores(points: Tree, dimensions: int, cores: np.ndarray) -> None:
    """Each point's mean of distance ** -dimensions within its group, as a reduced distance."""
    query = np.empty(len(points.columns))
    ratios, work = np.empty(len(cores)), np.empty(len(cores))
    rooted = not points.manhattan and dimensions % 2 == 1
    power = dimensions if points.manhattan or rooted else dimensions // 2
    for group in range(len(points.starts)):
        start, stop = points.starts[group], points.stops[group]
        weights, rows, nearest = points.weights[start:stop], 0, 0.0
        for weight in weights:
            rows += weight
        for point in range(start, stop):
            for column in range(len(query)):
                query[column] = points.columns[column, point]
            measure(points, start, stop, query, ratios)
            ratios[point - start] = np.inf
            # Powers stay in range on the scale of a nearest neighbour; for low ones, any will do.
            if power > 4 or point == start:
                nearest = np.inf
                for at in range(stop - start):
                    nearest = min(nearest, ratios[at])
            if not 0 < nearest < np.inf:
                cores[point] = 0
                continue
            for at in range(stop - start):
                ratios[at] = nearest / ratios[at]
            if rooted:
                for at in range(stop - start):
                    ratios[at] = np.sqrt(ratios[at])
            mean = _closeness(ratios, weights, power, work) / (rows - 1)
            cores[point] = nearest * mean ** ((-2 if rooted else -1) / power)


@compiled
def sparseness(points: Tree, cores: np.ndarray, inner: np.ndarray, widest: np.ndarray) -> None:
    """Mark the inner points of each group's spanning tree, and find the longest edge among them.

    Most edges tie, and the tree's shape matters. It is Prim's from the group's first point, with
    ties going to the earlier point. A tree with no inner edge gives its longest edge.
    """
    query, distances = np.empty(len(points.columns)), np.empty(len(cores))
    # Lengths are not negative, so their bits are ordered as they are, and integers vectorise.
    lengths, heights, floors = np.empty(len(cores)), np.empty(len(cores)), np.empty(len(cores))
    bits = lengths.view(np.int64)
    sources, degrees = np.empty(len(cores), np.int64), np.empty(len(cores), np.int64)
    for group in range(len(points.starts)):
        start, count = points.starts[group], points.stops[group] - points.starts[group]
        for at in range(count):
            lengths[at], floors[at], sources[at], degrees[at] = np.inf, cores[start + at], -1, 0
        point = 0
        for _ in range(count - 1):
            for column in range(len(query)):
                query[column] = points.columns[column, start + point]
            measure(points, start, start + count, query, distances)
            core = floors[point]
            lengths[point] = floors[point] = np.inf
            for at in range(count):
                length, known, source = (
                    max(distances[at], floors[at], core),
                    lengths[at],
                    sources[at],
                )
                better = (length < known) | (
                    (length == known) & (point < source) & (known < np.inf)
                )
                lengths[at], sources[at] = min(length, known), point if better else source
            least = bits[0]
            for at in range(count):
                least = min(least, bits[at])
            point = 0
            while bits[point] != least:
                point += 1
            heights[point] = lengths[point]
            degrees[point] += 1
            degrees[sources[point]] += 1
        longest, longest_inner = 0.0, -1.0
        inner[start] = degrees[0] > 1 or count < 3
        for at in range(1, count):
            inner[start + at] = degrees[at] > 1
            longest = max(longest, heights[at])
            if degrees[at] > 1 and degrees[sources[at]] > 1:
                longest_inner = max(longest_inner, heights[at])
        widest[group] = longest if longest_inner < 0 else longest_inner
