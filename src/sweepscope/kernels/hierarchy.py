"""The hierarchy of density levels, and the clusters that DBSCAN and HDBSCAN read from it.

Nodes are the points, then the merges by rising level, then a root at an infinite level.
"""

import numpy as np

from sweepscope.kernels.kdtree import compiled
from sweepscope.kernels.links import find_root


@compiled
def merge(ends: np.ndarray, levels: np.ndarray, parents: np.ndarray, sizes: np.ndarray) -> None:
    """Fill in `parents` and the merges' `sizes` from a spanning forest's edges, shortest first.

    Merges at one level become one merge, so the result is the same for every minimal forest.
    """
    root = len(parents) - 1
    leaders = np.empty(root, np.int64)
    for node in range(root):
        leaders[node], parents[node] = node, root
    parents[root] = root
    for edge in range(len(ends)):
        node = root - len(ends) + edge
        for side in range(2):
            child = find_root(leaders, ends[edge, side])
            leaders[child] = parents[child] = node
            sizes[node] += sizes[child]
    for node in range(root - 1, -1, -1):
        above = parents[parents[node]]
        if levels[above] == levels[parents[node]]:
            parents[node] = above


@compiled
def cut(parents: np.ndarray, levels: np.ndarray, level: float, tops: np.ndarray) -> None:
    """For each node, its highest ancestor at or below `level`; -1 for nodes above it."""
    for node in range(len(parents) - 1, -1, -1):
        if levels[node] > level:
            tops[node] = -1
        else:
            tops[node] = node if tops[parents[node]] < 0 else tops[parents[node]]


@compiled
def condense(
    parents: np.ndarray,
    densities: np.ndarray,
    sizes: np.ndarray,
    points: int,
    least: int,
    clusters: np.ndarray,
    exits: np.ndarray,
    cluster_parents: np.ndarray,
    births: np.ndarray,
) -> int:
    """Follow clusters of `least` rows or more down from the root, cluster 0; return their number.

    Each point gets the last cluster that held it, and the density at which it left.
    """
    root = len(parents) - 1
    heirs, whole = np.zeros(root + 1, np.int32), np.zeros(root + 1, np.bool_)
    for node in range(root):
        if sizes[node] >= least and densities[node] > densities[parents[node]]:
            whole[node] = True
            heirs[parents[node]] += 1
    whole[root], clusters[root], cluster_parents[0], births[0], count = True, 0, 0, 0.0, 1
    for node in range(root - 1, -1, -1):
        parent = parents[node]
        clusters[node] = clusters[parent]
        exits[node] = densities[parent] if whole[parent] else exits[parent]
        if whole[node]:
            if heirs[parent] > 1:
                cluster_parents[count], births[count] = clusters[parent], densities[parent]
                clusters[node] = count
                count += 1
            if node < points:
                exits[node] = densities[node]
    return count


@compiled
def select(
    parents: np.ndarray,
    births: np.ndarray,
    sizes: np.ndarray,
    stabilities: np.ndarray,
    peaks: np.ndarray,
    owners: np.ndarray,
) -> None:
    """Choose the clusters of greatest excess of mass; `owners` gets each one's chosen ancestor.

    `sizes`, `stabilities` and `peaks` come in for the points that leave each cluster itself, and
    go out with those of its descendants.
    """
    below = np.zeros(len(parents))
    for cluster in range(len(parents) - 1, 0, -1):
        parent = parents[cluster]
        # A tie goes to the parent, in whatever order the sums were rounded.
        owners[cluster] = cluster if stabilities[cluster] >= below[cluster] * (1 - 1e-12) else -1
        below[parent] += max(stabilities[cluster], below[cluster])
        stabilities[parent] += (births[cluster] - births[parent]) * sizes[cluster]
        sizes[parent] += sizes[cluster]
        peaks[parent] = max(peaks[parent], peaks[cluster])
    owners[0] = -1
    for cluster in range(1, len(parents)):
        if owners[parents[cluster]] >= 0:
            owners[cluster] = owners[parents[cluster]]
