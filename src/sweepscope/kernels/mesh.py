"""Moves charges onto a plane grid, and a potential back off it, by cubic B-splines."""

import numpy as np
from numba import njit

_compiled = njit(cache=True, nogil=True, fastmath=True, error_model="numpy")

Four = tuple[float, float, float, float]


@_compiled
def _spline(position: float) -> tuple[int, Four, Four]:
    """The first of the four nodes that a position touches, their weights, and their slopes."""
    node = int(position)
    t = position - node
    u = 1 - t
    weights = (
        u * u * u / 6,
        2 / 3 - t * t * (1 - t / 2),
        2 / 3 - u * u * (1 - u / 2),
        t * t * t / 6,
    )
    return node, weights, (-u * u / 2, t * (1.5 * t - 2), u * (2 - 1.5 * u), t * t / 2)


@_compiled
def spread(places: np.ndarray, corner: np.ndarray, spacing: float, grid: np.ndarray) -> None:
    for row in range(places.shape[1]):
        x, along_x, _ = _spline((np.float64(places[0, row]) - corner[0]) / spacing)
        y, along_y, _ = _spline((np.float64(places[1, row]) - corner[1]) / spacing)
        for i in range(4):
            for j in range(4):
                grid[np.uint32(x + i), np.uint32(y + j)] += np.float32(along_x[i] * along_y[j])


@_compiled
def gather(
    places: np.ndarray, corner: np.ndarray, spacing: float, grid: np.ndarray, slopes: np.ndarray
) -> float:
    """Write the potential's gradient at each place, and return its sum over the places."""
    total = 0.0
    for row in range(places.shape[1]):
        x, along_x, slope_x = _spline((np.float64(places[0, row]) - corner[0]) / spacing)
        y, along_y, slope_y = _spline((np.float64(places[1, row]) - corner[1]) / spacing)
        across = down = 0.0
        for i in range(4):
            value = slope = 0.0
            for j in range(4):
                node = grid[np.uint32(x + i), np.uint32(y + j)]
                value += along_y[j] * node
                slope += slope_y[j] * node
            total += along_x[i] * value
            across += slope_x[i] * value
            down += along_x[i] * slope
        slopes[0, row], slopes[1, row] = across / spacing, down / spacing
    return total
