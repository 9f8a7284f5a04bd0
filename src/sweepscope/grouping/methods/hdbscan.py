"""HDBSCAN (Campello and others, 2015): one hierarchy, condensed for every min_cluster_size."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from sweepscope import citations
from sweepscope.data.dataset import Dataset
from sweepscope.grouping.density.excess_of_mass import stable_clusters
from sweepscope.grouping.density.hierarchy import Hierarchy, Neighborhoods
from sweepscope.grouping.density.method import (
    MIN_CLUSTER_SIZE,
    MIN_SAMPLES,
    TIME_WINDOW,
    DensityMethod,
    clamped,
    group_reach,
    hierarchy_of,
)
from sweepscope.grouping.density.ranges import filled, size_range, usual_min_cluster_size
from sweepscope.grouping.density.space import DensitySpace
from sweepscope.grouping.method import Range
from sweepscope.grouping.records import NOISE, Fit
from sweepscope.parameters import Params

DEFAULT_SETTINGS = 24
FEW_COLUMNS = 3


class Hdbscan(DensityMethod):
    name = "hdbscan"
    title = "HDBSCAN"
    citation = citations.HDBSCAN
    parameters = (MIN_CLUSTER_SIZE, replace(MIN_SAMPLES, default=5), TIME_WINDOW)

    def exploring(self, data: Dataset) -> Mapping[str, Any] | None:
        """In many columns, density is too even to tell groups by."""
        return {} if data.has_features and data.features.shape[1] <= FEW_COLUMNS else None

    def default_range(self, space: DensitySpace, params: Any) -> Range:
        return size_range(space.hierarchy(params["min_samples"]), DEFAULT_SETTINGS)

    def complete(self, space: DensitySpace, params: Any, swept: str) -> tuple[Params, list[str]]:
        return filled(space, params, swept, min_cluster_size=usual_min_cluster_size)

    def fit(self, shared: Hierarchy | Neighborhoods, params: Any) -> Fit:
        points = shared.points
        used = clamped(params, points)
        hierarchy = hierarchy_of(shared, used["min_samples"])
        found = stable_clusters(hierarchy, used["min_cluster_size"])
        with np.errstate(divide="ignore"):
            levels = found.exits ** (-1 if points.tree.manhattan else -2)
        arrays = {
            "membership": points.to_rows(found.membership, 0),
            "outlier": points.to_rows(found.outlier, 1),
            "reach": group_reach(points, found.labels, levels),
        }
        return Fit(points.to_rows(found.labels, NOISE), used, arrays)


METHOD = Hdbscan()
