"""Settings of the density methods, chosen from the data."""

import math

import numpy as np

from sweepscope.grouping.density.hierarchy import Hierarchy
from sweepscope.grouping.density.space import DensitySpace


def usual_min_samples(space: DensitySpace) -> tuple[int, str]:
    """A default, and the reason for it."""
    points = space.points
    count = max(min(round(1.5 * math.log(points.rows)), points.rows // 4), 2)
    return count, f"min_samples is {count}."


def distance_range(hierarchy: Hierarchy, count: int) -> list[float]:
    levels = hierarchy.points.distance(hierarchy.levels)
    levels = levels[(levels > 0) & np.isfinite(levels)]
    low, high = np.quantile(levels, [0.1, 0.999]) if len(levels) else (1, 1)
    return sorted({float(f"{each:.3g}") for each in np.geomspace(low, high, count)})
