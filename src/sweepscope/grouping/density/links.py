"""Searches for the shortest links, where no link is shorter than the core distance it ends on."""

import numpy as np

from sweepscope.execution import run_slices
from sweepscope.grouping.density.points import POINTS_PER_SLICE
from sweepscope.kernels import links as kernel
from sweepscope.kernels.kdtree import Tree


def spanning_forest(tree: Tree, cores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The ends and lengths of a minimum spanning forest under mutual reachability."""
    count = len(cores)
    parts, lengths = np.arange(count), cores.copy()
    targets, shortest = np.full(count, -1), np.full(count, np.inf)
    ends, heights = np.empty((count - 1, 2), np.int64), np.empty(count - 1)
    edges, before = 0, -1
    while before < edges < count - 1:
        _search(tree, cores, parts, tree.columns, parts, lengths, targets, shortest)
        before = edges
        edges = kernel.join_parts(parts, lengths, targets, shortest, ends, heights, edges)
    return ends[:edges], heights[:edges]


def anchors(tree: Tree, cores: np.ndarray, queries: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each query, the point that reaches it at the lowest level (or -1), and that level."""
    count = queries.shape[1]
    lengths, targets, shortest = np.zeros(count), np.full(count, -1), np.full(count, np.inf)
    nobody = np.full(len(cores), -1)
    _search(tree, cores, nobody, queries, np.arange(count), lengths, targets, shortest)
    return targets, np.where(targets >= 0, lengths, np.inf)


def separations(tree: Tree, cores: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """The shortest link from each group to another. Points with infinite cores take no part."""
    count = groups.max() + 1
    parts = np.where(groups < 0, count, groups).astype(np.int64)
    lengths, targets, shortest = cores.copy(), np.full(len(cores), -1), np.full(count + 1, np.inf)
    _search(tree, cores, parts, tree.columns, parts, lengths, targets, shortest)
    found = targets >= 0
    np.minimum.at(shortest, parts[found], lengths[found])
    return shortest[:count]


def _search(
    tree: Tree,
    cores: np.ndarray,
    parts: np.ndarray,
    queries: np.ndarray,
    query_parts: np.ndarray,
    lengths: np.ndarray,
    targets: np.ndarray,
    shortest: np.ndarray,
) -> None:
    known = tree, cores, parts, np.empty(len(tree.starts)), np.empty(len(tree.starts), np.int64)
    kernel.summarise(*known)
    run_slices(
        lambda first, last: kernel.shortest_links(
            *known, queries, query_parts, first, last, lengths, targets, shortest
        ),
        len(lengths),
        max(POINTS_PER_SLICE, len(lengths) // 64),
    )
