"""The cluster ordering of OPTICS."""

import numpy as np

from sweepscope.kernels.kdtree import STACK, Tree, compiled, descend, measure

VISITED = -1.0


@compiled
def cluster_order(
    tree: Tree,
    cores: np.ndarray,
    ranks: np.ndarray,
    limit: float,
    order: np.ndarray,
    reachability: np.ndarray,
    predecessors: np.ndarray,
) -> None:
    """Always visit the most reachable point next; of several, the one of lowest rank.

    Each node knows its next point, which stands in for a heap, and its least reachable one, so that
    a node in which nothing can improve is passed over.
    """
    first_leaf = len(tree.starts) // 2
    query, distances = np.empty(len(tree.columns)), np.empty(tree.stops[-1] - tree.starts[-1])
    nodes, gaps = np.empty(STACK, np.int64), np.empty(STACK)
    pending, leaves = np.empty(len(cores)), np.empty(len(cores), np.int64)
    nexts, worst = np.empty(len(tree.starts), np.int64), np.empty(len(tree.starts))
    for node in range(len(tree.starts)):
        nexts[node], worst[node] = -1, VISITED
    for leaf in range(first_leaf, len(tree.starts)):
        for point in range(tree.starts[leaf], tree.stops[leaf]):
            pending[point], predecessors[point], leaves[point] = np.inf, -1, leaf
        _refresh(tree.starts, tree.stops, leaf, pending, ranks, nexts, worst)
    for step in range(len(cores)):
        point = order[step] = nexts[0]
        reachability[point], pending[point], core = pending[point], VISITED, cores[point]
        _refresh(tree.starts, tree.stops, leaves[point], pending, ranks, nexts, worst)
        for column in range(len(query)):
            query[column] = tree.columns[column, point]
        nodes[0], gaps[0], top = 0, 0.0, 1
        while top and core <= limit:
            top -= 1
            node = nodes[top]
            if gaps[top] > limit or max(gaps[top], core) >= worst[node]:
                continue
            if node < first_leaf:
                top = descend(tree, node, query, nodes, gaps, top)
                continue
            start, stop, improved = tree.starts[node], tree.stops[node], False
            measure(tree, start, stop, query, distances)
            for other in range(start, stop):
                reach = max(distances[other - start], core)
                if reach < pending[other] and reach <= limit:
                    pending[other], predecessors[other], improved = reach, point, True
            if improved:
                _refresh(tree.starts, tree.stops, node, pending, ranks, nexts, worst)


@compiled
def _refresh(
    starts: np.ndarray,
    stops: np.ndarray,
    node: int,
    pending: np.ndarray,
    ranks: np.ndarray,
    nexts: np.ndarray,
    worst: np.ndarray,
) -> None:
    """Bring a leaf and its ancestors up to date."""
    best, key, highest = -1, (np.inf, np.int64(2**62)), VISITED
    for point in range(starts[node], stops[node]):
        highest = max(highest, pending[point])
        if pending[point] != VISITED and (pending[point], ranks[point]) < key:
            best, key = point, (pending[point], ranks[point])
    nexts[node], worst[node] = best, highest
    while node:
        sibling = node + 1 if node & 1 else node - 1
        rival, highest = nexts[sibling], max(highest, worst[sibling])
        if rival >= 0 and (pending[rival], ranks[rival]) < key:
            best, key = rival, (pending[rival], ranks[rival])
        node = (node - 1) >> 1
        nexts[node], worst[node] = best, highest
