"""OPTICS (Ankerst and others, 1999), with clusters extracted by xi as scikit-learn does."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from sweepscope import citations
from sweepscope.grouping.density.excess_of_mass import stable_clusters
from sweepscope.grouping.density.hierarchy import Neighborhoods
from sweepscope.grouping.density.method import (
    MIN_CLUSTER_SIZE,
    MIN_SAMPLES,
    SMALLEST_DISTANCE,
    TIME_WINDOW,
    DensityMethod,
    clamped,
    group_reach,
)
from sweepscope.grouping.density.points import Points
from sweepscope.grouping.density.ranges import distance_range, filled, root_of_rows
from sweepscope.grouping.density.space import DensitySpace
from sweepscope.grouping.method import Range
from sweepscope.grouping.records import NOISE, Fit
from sweepscope.parameters import Parameter, Params

DEFAULT_SETTINGS = 20

SMALLEST_GROUP_SHARE = 0.9

# Twice DBSCAN's, because xi takes every ripple of a rough plot for a group.
_min_samples = partial(root_of_rows, divisor=2, least=5, most=100)


class Optics(DensityMethod):
    name = "optics"
    title = "OPTICS"
    citation = citations.OPTICS
    parameters = (
        Parameter(
            "max_eps",
            "float",
            "Rows farther apart than this are never neighbours; in metres for longitude and "
            "latitude.",
            low=SMALLEST_DISTANCE,
            log=True,
            varies=True,
        ),
        replace(MIN_SAMPLES, low=2),
        MIN_CLUSTER_SIZE,
        Parameter(
            "xi",
            "float",
            "The share by which reachability must fall or rise in one step to bound a group.",
            0.05,
            1e-6,
            0.999,
            varies=True,
        ),
        TIME_WINDOW,
    )

    def default_range(self, space: DensitySpace, params: Any) -> Range:
        min_samples = params["min_samples"] or _min_samples(space)[0]
        return distance_range("max_eps", space.hierarchy(min_samples), DEFAULT_SETTINGS)

    def complete(self, space: DensitySpace, params: Any, swept: str) -> tuple[Params, list[str]]:
        if params["min_samples"] or swept == "min_samples":
            return params, []  # As in scikit-learn, min_cluster_size follows it.
        return filled(space, params, swept, min_samples=_min_samples, min_cluster_size=_min_size)

    def share(self, space: DensitySpace, settings: Sequence[Any]) -> Neighborhoods:
        return Neighborhoods(space.points, [each["min_samples"] for each in settings], linked=False)

    def fit(self, shared: Neighborhoods, params: Any) -> Fit:
        points = shared.points
        used = clamped(params, points)
        used["min_cluster_size"] = used["min_cluster_size"] or used["min_samples"]
        cores = shared.cores(used["min_samples"])
        limit = points.level(used["max_eps"] or math.inf)
        order, reachability, predecessors = shared.ordering(cores, limit)
        cores = np.where(cores <= limit, cores, np.inf)
        labels = points.numbered(_xi_groups(points, order, reachability, predecessors, cores, used))
        inside = np.where(labels[predecessors] == labels, reachability, 0)
        arrays = {
            "reach": group_reach(points, labels, inside),
            "reachability": points.to_rows(points.distance(reachability), np.inf),
        }
        return Fit(points.to_rows(labels, NOISE), used, arrays)


def _min_size(space: DensitySpace) -> tuple[int, str]:
    """Xi keeps the smallest clusters that it may, so the limit must be near their real size."""
    least = _min_samples(space)[0]
    labels = stable_clusters(space.hierarchy(least), least).labels
    sizes = np.bincount(labels + 1, space.points.tree.weights)[1:]
    if not len(sizes) or SMALLEST_GROUP_SHARE * sizes.min() < least:
        return least, "the same as min_samples"
    why = f"{SMALLEST_GROUP_SHARE:.0%} of the smallest group that HDBSCAN finds"
    return int(SMALLEST_GROUP_SHARE * sizes.min()), why


def _xi_groups(
    points: Points,
    order: np.ndarray,
    reachability: np.ndarray,
    predecessors: np.ndarray,
    cores: np.ndarray,
    params: Any,
) -> np.ndarray:
    """The plot has a place for every row: a point's copies follow it, and take its group."""
    from sklearn.cluster import cluster_optics_xi

    if points.rows < 2:
        return np.full(1, NOISE)
    weights = points.tree.weights[order]
    places = np.empty_like(order)
    places[order] = np.cumsum(weights) - weights
    plot = np.repeat(np.minimum(reachability, cores)[order], weights)
    before = np.repeat(places[order], weights)
    plot[places], before[places] = reachability, np.append(places, -1)[predecessors]
    with np.errstate(divide="ignore"):
        labels, _ = cluster_optics_xi(
            reachability=points.distance(plot),
            predecessor=before,
            ordering=np.arange(len(plot)),
            min_samples=params["min_samples"],
            min_cluster_size=params["min_cluster_size"],
            xi=params["xi"],
        )
    return labels[places]


METHOD = Optics()
