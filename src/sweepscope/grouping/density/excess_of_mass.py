"""HDBSCAN's clusters: those that last longest as the density rises (Campello and others, 2015)."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sweepscope.execution import run_slices
from sweepscope.grouping.density.hierarchy import Hierarchy, Neighborhoods
from sweepscope.grouping.density.points import index_points
from sweepscope.grouping.records import NOISE
from sweepscope.kernels import hierarchy as kernel

LONE_CLUSTER_DENSITY = 0.5
"""A lone cluster has no rival to bound it, so it ends at this share of its peak density."""


@dataclass(frozen=True, eq=False)
class Clusters:
    """An entry for each point."""

    labels: np.ndarray
    membership: np.ndarray
    outlier: np.ndarray
    exits: np.ndarray
    """The density, one over a straight distance, above which the point is in no cluster."""


def stable_clusters(hierarchy: Hierarchy, min_size: int, allow_single: bool = False) -> Clusters:
    """With `allow_single`, points that never split into two clusters may form one."""
    points, weights = hierarchy.points, hierarchy.points.tree.weights
    nodes = len(hierarchy.parents)
    last, parents = np.empty((2, nodes), np.int64)
    exits, births = np.empty((2, nodes))
    tree = hierarchy.parents, hierarchy.densities, hierarchy.sizes
    count = kernel.condense(*tree, len(points), min_size, last, exits, parents, births)
    last, exits = last[: len(points)], exits[: len(points)]
    parents, births = parents[:count], births[:count]

    # Copies of one row are infinitely dense, and would make every other row a total outlier.
    own_peaks = np.zeros(count)
    np.maximum.at(own_peaks, last, np.where(np.isfinite(exits), exits, 0))
    np.maximum.at(own_peaks, parents, births)
    peaks, owners = own_peaks.copy(), np.empty(count, np.int64)
    stabilities = np.bincount(last, (exits - births[last]) * weights, count)
    kernel.select(parents, births, np.bincount(last, weights, count), stabilities, peaks, owners)
    owner = owners[last]
    if allow_single and count == 1 and exits.max() > 0:
        owner = np.where(exits >= LONE_CLUSTER_DENSITY * exits.max(), 0, NOISE)
    grouped = owner >= 0
    return Clusters(
        labels=points.numbered(owner),
        membership=np.where(grouped, _share(exits, own_peaks[owner]), 0).astype(np.float32),
        outlier=np.where(grouped, 1 - _share(exits, peaks[last]), 1).astype(np.float32),
        exits=exits,
    )


def _share(densities: np.ndarray, peaks: np.ndarray) -> np.ndarray:
    return np.divide(densities, peaks, out=np.ones(len(peaks)), where=densities < peaks)


def hdbscan_at_thresholds(
    values: np.ndarray, thresholds: Sequence[int], allow_single: bool = False
) -> list[tuple[np.ndarray, np.ndarray]]:
    """Labels and membership of the rows, with min_samples and min_cluster_size at each threshold.

    With `allow_single`, rows that never split into two clusters may form one.
    """
    if not len(values) or not len(thresholds):
        return [(np.empty(0, np.int32), np.empty(0, np.float32)) for _ in thresholds]
    points = index_points(values)
    shared = Neighborhoods(points, thresholds)

    def cluster(at: int, _: int) -> tuple[np.ndarray, np.ndarray]:
        least = int(thresholds[at])
        found = stable_clusters(shared.hierarchy(least), least, allow_single)
        return found.labels[points.inverse], found.membership[points.inverse]

    return run_slices(cluster, len(thresholds), 1)
