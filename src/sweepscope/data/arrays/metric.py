"""Distance measures. Features are laid out so that each is a function of a straight distance."""

from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

Metric = Literal["euclidean", "manhattan", "cosine", "correlation", "jaccard", "great_circle"]
"""Manhattan is the L1 norm. The others grow with the L2 norm: cosine, correlation and Jaccard on
unit vectors, great-circle on Earth-centred coordinates in metres. So one search serves them all.
"""

ON_UNIT_VECTORS = ("cosine", "correlation", "jaccard")
JACCARD_ROUNDING = 1e-9
"""Many pairs of sets lie exactly at an eps such as 0.5, and rounding must not part them."""
EARTH_RADIUS = 6_371_008.8


def to_straight(distance: ArrayLike, metric: Metric) -> np.ndarray:
    """A distance in the metric's own unit, as a norm between feature rows."""
    distance = np.asarray(distance, dtype=float)
    if metric in ON_UNIT_VECTORS:
        return np.sqrt(2 * (distance + JACCARD_ROUNDING * (metric == "jaccard")))
    if metric == "great_circle":
        return 2 * EARTH_RADIUS * np.sin(np.minimum(distance / (2 * EARTH_RADIUS), np.pi / 2))
    return distance


def from_straight(norm: ArrayLike, metric: Metric) -> np.ndarray:
    """A norm between feature rows, as a distance in the metric's own unit."""
    norm = np.asarray(norm, dtype=float)
    if metric in ON_UNIT_VECTORS:
        return norm**2 / 2
    if metric == "great_circle":
        return 2 * EARTH_RADIUS * np.arcsin(np.minimum(norm / (2 * EARTH_RADIUS), 1))
    return norm


def norm_order(metric: Metric) -> int:
    """The Minkowski p of the metric's straight distance."""
    return 1 if metric == "manhattan" else 2
