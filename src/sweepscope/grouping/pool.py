"""The groups of all iterations in one space, which archetypes, colours and layouts share."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sweepscope.data.arrays.components import principal_components
from sweepscope.grouping.records import Iteration

MAP_LIKE_DIMENSIONS = 3
VARIANCE_KEPT = 0.95
RESOLUTION = 1e-4
"""Of the spread. Without rounding, arithmetic noise splits identical groups."""


@dataclass(frozen=True, eq=False)
class Pool:
    """Every group but noise, iteration by iteration."""

    points: np.ndarray
    starts: np.ndarray
    """Group g of iteration i is point `starts[i] + g`. There is one more entry than iterations."""

    def span(self, position: int) -> slice:
        """The points of one iteration."""
        return slice(self.starts[position], self.starts[position + 1])


def pool_groups(iterations: Sequence[Iteration]) -> Pool:
    """Pool the representatives: standardised, cut by PCA and set to unit length.

    Unit length keeps only a direction, which would merge groups along a ray of a map or a line.
    So it is skipped for representatives, or components, that are that few.
    """
    starts = np.cumsum([0, *(iteration.group_count for iteration in iterations)])
    if not starts[-1]:
        return Pool(np.empty((0, 1)), starts)
    points = np.vstack([each.scores.representatives for each in iterations]).astype(float)
    # Columns that differ by no more than float32 error carry nothing.
    varying = np.ptp(points, axis=0) > 1e-7 * np.abs(points).max(axis=0)
    map_like = points.shape[1] <= MAP_LIKE_DIMENSIONS
    points = (points - points.mean(axis=0))[:, varying]
    if not varying.any():
        return Pool(np.zeros((len(points), 1)), starts)
    if not map_like:
        points = principal_components(points / points.std(axis=0), min(points.shape))
        variances = points.var(axis=0)
        kept = np.searchsorted(np.cumsum(variances), VARIANCE_KEPT * variances.sum()) + 1
        points = points[:, :kept]
        if kept >= MAP_LIKE_DIMENSIONS:
            lengths = np.linalg.norm(points, axis=1, keepdims=True)
            points = points / np.maximum(lengths, RESOLUTION)
    step = RESOLUTION * np.ptp(points, axis=0).max()
    return Pool(np.round(points / step) * RESOLUTION, starts)
