"""DBSCAN (Ester and others, 1996), read from one hierarchy that serves every eps."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from sweepscope import citations
from sweepscope.grouping.density.hierarchy import Hierarchy, Neighborhoods
from sweepscope.grouping.density.method import (
    MIN_SAMPLES,
    SMALLEST_DISTANCE,
    TIME_WINDOW,
    DensityMethod,
    clamped,
    hierarchy_of,
)
from sweepscope.grouping.density.ranges import distance_range, filled, usual_eps, usual_min_samples
from sweepscope.grouping.density.space import DensitySpace
from sweepscope.grouping.method import Range
from sweepscope.grouping.records import NOISE, Fit
from sweepscope.parameters import Parameter, Params

DEFAULT_SETTINGS = 40


class Dbscan(DensityMethod):
    name = "dbscan"
    title = "DBSCAN"
    citation = citations.DBSCAN
    parameters = (
        Parameter(
            "eps",
            "float",
            "Rows within this distance are neighbours; in metres for longitude and latitude.",
            low=SMALLEST_DISTANCE,
            log=True,
            varies=True,
        ),
        MIN_SAMPLES,
        TIME_WINDOW,
    )

    def default_range(self, space: DensitySpace, params: Any) -> Range:
        min_samples = params["min_samples"] or usual_min_samples(space)[0]
        return distance_range("eps", space.hierarchy(min_samples), DEFAULT_SETTINGS)

    def complete(self, space: DensitySpace, params: Any, swept: str) -> tuple[Params, list[str]]:
        return filled(space, params, swept, eps=usual_eps, min_samples=usual_min_samples)

    def share(self, space: DensitySpace, settings: Sequence[Any]) -> Hierarchy | Neighborhoods:
        shared = super().share(space, settings)
        if isinstance(shared, Hierarchy):
            _ = shared.anchors  # Found once here, and not by each worker.
        return shared

    def fit(self, shared: Hierarchy | Neighborhoods, params: Any) -> Fit:
        points = shared.points
        used = clamped(params, points)
        hierarchy, level = hierarchy_of(shared, used["min_samples"]), points.level(used["eps"])
        anchor, reached_at = hierarchy.anchors
        labels = points.numbered(np.where(reached_at <= level, hierarchy.cut(level)[anchor], NOISE))
        arrays = {
            "core": points.to_rows(hierarchy.cores <= level, False),
            "reach": np.full(labels.max() + 1, used["eps"]),
        }
        return Fit(points.to_rows(labels, NOISE), used, arrays)


METHOD = Dbscan()
