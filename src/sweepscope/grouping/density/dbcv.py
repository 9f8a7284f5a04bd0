"""Density-based clustering validation (Moulavi and others, 2014)."""

import numpy as np

from sweepscope.grouping.density.links import separations
from sweepscope.grouping.density.members import Members
from sweepscope.grouping.density.points import Points
from sweepscope.kernels.cohesion import all_points_cores, sparseness


def validities(points: Points, labels: np.ndarray, members: Members, dimensions: int) -> np.ndarray:
    """For each of two or more groups, how far its separation exceeds its sparseness: -1 to 1."""
    cores, inner = np.empty(len(members.points)), np.empty(len(members.points), bool)
    widest = np.empty(len(members.counts))
    all_points_cores(members.runs, dimensions, cores)
    sparseness(members.runs, cores, inner, widest)
    inner_cores = np.full(len(points), np.inf)
    inner_cores[members.points[inner]] = cores[inner]
    between = points.straight(separations(points.tree, inner_cores, labels))
    within = points.straight(widest)
    return (between - within) / np.maximum(between, within)
