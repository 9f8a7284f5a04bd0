"""What the density methods do alike."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from sweepscope import limits
from sweepscope.data.dataset import Dataset
from sweepscope.grouping.density.hierarchy import Hierarchy, Neighborhoods
from sweepscope.grouping.density.links import anchors
from sweepscope.grouping.density.points import Points
from sweepscope.grouping.density.scores import DENSITY_METRICS, density_scores
from sweepscope.grouping.density.space import DensitySpace, density_space, milliseconds
from sweepscope.grouping.evidence import Evidence, persistence
from sweepscope.grouping.method import SUBSAMPLE_ROWS, Abilities, Method
from sweepscope.grouping.records import NOISE, Fit, Iteration, Scores
from sweepscope.kernels.kdtree import as_columns
from sweepscope.parameters import Parameter, Params

SMALLEST_DISTANCE = 1e-100
NEIGHBOURS_KEPT = 20
"""A subsample keeps this many of its `min_samples`."""
TREE_COLUMNS, SCANNED_ROWS = 8, 3_000
"""With more columns, all pairs of rows are compared, so subsamples are smaller."""
COUNTS = ("min_samples", "min_cluster_size")
"""The parameters that count rows."""

MIN_SAMPLES = Parameter(
    "min_samples",
    "int",
    "The rows, itself included, that a row needs around it to lie in a dense place.",
    low=1,
    high=limits.ROWS,
    varies=True,
)
MIN_CLUSTER_SIZE = replace(
    MIN_SAMPLES, name="min_cluster_size", meaning="The fewest rows that make a group.", low=2
)
TIME_WINDOW = Parameter(
    "time_window", "text", "Rows are neighbours only if this close in time, such as 12h or 3d."
)


class DensityMethod(Method[DensitySpace]):
    """A fit keeps `reach`: for each group, the distance within which it takes in a new row."""

    can = Abilities(noise=True, any_shape=True)
    metrics = DENSITY_METRICS

    def space(self, data: Dataset, params: Any) -> DensitySpace:
        return density_space(data, params["time_window"])

    def share(self, space: DensitySpace, settings: Sequence[Any]) -> Hierarchy | Neighborhoods:
        wanted = {params["min_samples"] for params in settings}
        return space.hierarchy(*wanted) if len(wanted) == 1 else Neighborhoods(space.points, wanted)

    def score(self, space: DensitySpace, fits: Sequence[Fit]) -> list[Scores]:
        return density_scores(space, fits)

    def predict(
        self, space: DensitySpace, iteration: Iteration, data: Dataset, new: Dataset
    ) -> np.ndarray:
        """A new row joins the group of the row that reaches it first, if that is near enough."""
        points, params = space.points, dict[str, Any](iteration.fit.params)
        times = None if space.times is None else np.nan_to_num(milliseconds(new), nan=np.inf)
        queries = as_columns(new.features, times)
        cores = Neighborhoods(points, [params["min_samples"]]).cores(params["min_samples"])
        anchor, level = anchors(points.tree, cores, queries)
        labels = iteration.labels[points.first]
        reach = np.array([*map(points.level, iteration.fit.arrays["reach"]), -1])
        joined = np.where(level <= reach[labels[anchor]], labels[anchor], NOISE)
        # Identical rows share a group, whichever of them came first.
        twin, apart = anchors(points.tree._replace(window=0.0), np.zeros(len(points)), queries)
        return np.where(apart == 0, labels[twin], joined).astype(np.int32)

    def evidence(self, iterations: Sequence[Iteration], rows: np.ndarray) -> Evidence:
        # Distances and counts compare by ratio, and their steps may be uneven.
        logs = np.log(np.array([each.setting for each in iterations], float).clip(1e-300))
        spans = np.gradient(logs) if len(logs) > 1 else np.ones(1)
        return Evidence("persistence", persistence(iterations, rows, spans), 0.35)

    def subsample_rows(self, space: DensitySpace, settings: Sequence[Any]) -> int:
        rows, columns = space.values.shape
        if columns > TREE_COLUMNS:
            return SCANNED_ROWS
        least = min(params["min_samples"] for params in settings)
        return max(SUBSAMPLE_ROWS, rows * NEIGHBOURS_KEPT // least)

    def for_subsample(self, params: Any, share: float) -> Params:
        scaled = dict(params)
        if params.get("min_cluster_size"):
            scaled["min_cluster_size"] = max(round(params["min_cluster_size"] * share), 2)
        # The row itself is always there; only its neighbours thin out.
        neighbors = params["min_samples"] - 1
        scaled["min_samples"] = 1 + max(round(neighbors * share), min(neighbors, 1))
        return scaled


def hierarchy_of(shared: Hierarchy | Neighborhoods, min_samples: int) -> Hierarchy:
    return shared if isinstance(shared, Hierarchy) else shared.hierarchy(min_samples)


def clamped(params: Any, points: Points) -> Any:
    """The parameters with no count above the number of rows."""
    most = max(points.rows, 2)
    return {**params, **{name: min(params[name], most) for name in COUNTS if params.get(name)}}


def group_reach(points: Points, labels: np.ndarray, levels: np.ndarray) -> np.ndarray:
    """The largest finite level of each group's points, as a distance."""
    largest = np.zeros(labels.max() + 2)
    np.maximum.at(largest, labels, np.where(np.isfinite(levels), levels, 0))
    return points.distance(largest[:-1])
