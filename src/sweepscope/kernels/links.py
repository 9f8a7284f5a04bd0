"""The shortest links between parts, where a link is never shorter than its target's core."""

import numpy as np

from sweepscope.kernels.kdtree import STACK, Tree, compiled, descend, measure

MIXED = -2


@compiled
def summarise(
    tree: Tree, cores: np.ndarray, parts: np.ndarray, node_cores: np.ndarray, node_parts: np.ndarray
) -> None:
    """For each node: its least core distance, and the part that holds all of it, or MIXED."""
    for node in range(len(tree.starts) - 1, -1, -1):
        if node < len(tree.starts) // 2:
            left, right = 2 * node + 1, 2 * node + 2
            least = min(node_cores[left], node_cores[right])
            part = node_parts[left] if node_parts[left] == node_parts[right] else MIXED
        else:
            least, part = np.inf, parts[tree.starts[node]]
            for point in range(tree.starts[node], tree.stops[node]):
                least = min(least, cores[point])
                if parts[point] != part:
                    part = MIXED
        node_cores[node], node_parts[node] = least, part


@compiled
def shortest_links(
    tree: Tree,
    cores: np.ndarray,
    parts: np.ndarray,
    node_cores: np.ndarray,
    node_parts: np.ndarray,
    queries: np.ndarray,
    query_parts: np.ndarray,
    first: int,
    last: int,
    lengths: np.ndarray,
    targets: np.ndarray,
    shortest: np.ndarray,
) -> None:
    """For queries with no target, find a link to another part that beats `shortest[own part]`.

    No link counts as shorter than the query's entry in `lengths`, which rises to the link found or
    to the one that could not be beaten. Threads may race on `shortest`: whichever write lasts is
    the length of a real link, so a race costs time alone.
    """
    first_leaf = len(tree.starts) // 2
    query, distances = np.empty(len(tree.columns)), np.empty(tree.stops[-1] - tree.starts[-1])
    nodes, gaps = np.empty(STACK, np.int64), np.empty(STACK)
    for at in range(first, last):
        part, floor = query_parts[at], lengths[at]
        best, target = shortest[part], -1
        if targets[at] >= 0 or floor >= best:
            continue
        for column in range(len(query)):
            query[column] = queries[column, at]
        nodes[0], gaps[0], top = 0, 0.0, 1
        while top and best > floor:
            top -= 1
            node = nodes[top]
            if gaps[top] >= best or node_parts[node] == part or node_cores[node] >= best:
                continue
            if node < first_leaf:
                top = descend(tree, node, query, nodes, gaps, top)
                continue
            start, stop = tree.starts[node], tree.stops[node]
            measure(tree, start, stop, query, distances)
            for other in range(start, stop):
                length = max(distances[other - start], cores[other], floor)
                if length < best and parts[other] != part:
                    best, target = length, other
        lengths[at], targets[at] = best, target
        if best < shortest[part]:
            shortest[part] = best


@compiled
def find_root(leaders: np.ndarray, point: int) -> int:
    while leaders[point] != point:
        leaders[point] = leaders[leaders[point]]
        point = leaders[point]
    return point


@compiled
def join_parts(
    parts: np.ndarray,
    lengths: np.ndarray,
    targets: np.ndarray,
    shortest: np.ndarray,
    ends: np.ndarray,
    heights: np.ndarray,
    count: int,
) -> int:
    """One round of Borůvka: add each part's shortest link to the `count` edges so far.

    Parts are named after one of their points. Links that still leave their part are kept, and
    give `shortest` its start for the next round.
    """
    chosen: np.ndarray = np.empty(len(parts), np.int64)
    for point in range(len(parts)):
        chosen[point], shortest[point] = -1, np.inf
    for point in range(len(parts)):
        rival = chosen[parts[point]]
        if targets[point] >= 0 and (rival < 0 or lengths[point] < lengths[rival]):
            chosen[parts[point]] = point
    for source in chosen:
        if source >= 0:
            own, other = find_root(parts, source), find_root(parts, targets[source])
            if own != other:
                parts[max(own, other)] = min(own, other)
                ends[count, 0], ends[count, 1] = source, targets[source]
                heights[count] = lengths[source]
                count += 1
    for point in range(len(parts)):
        parts[point] = parts[parts[point]]
    for point in range(len(parts)):
        if targets[point] >= 0 and parts[targets[point]] != parts[point]:
            shortest[parts[point]] = min(shortest[parts[point]], lengths[point])
        else:
            targets[point] = -1
    return count
