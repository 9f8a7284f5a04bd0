"""Moves charges onto a plane grid, and a potential back off it, by cubic B-splines."""

import numpy as np

from sweepscope.kernels.compiling import jit

_compiled = jit(fastmath=True, error_model="numpy")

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
def _overlaps(a: Four, b: Four) -> Four:
    """The sums of products of two sets of weights, over nodes that lie 0, 1, 2 and 3 apart."""
    return (
        a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3],
        a[0] * b[1] + a[1] * b[2] + a[2] * b[3] + a[1] * b[0] + a[2] * b[1] + a[3] * b[2],
        a[0] * b[2] + a[1] * b[3] + a[2] * b[0] + a[3] * b[1],
        a[0] * b[3] + a[3] * b[0],
    )


@_compiled
def gather(
    places: np.ndarray,
    corner: np.ndarray,
    spacing: float,
    grid: np.ndarray,
    own: np.ndarray,
    slopes: np.ndarray,
) -> float:
    """Write the gradient of the other places' potential at each place, and return its sum.

    `own` is a node's potential 0 to 3 nodes away. A place's own part is taken out, since it would
    hold the place to the grid.
    """
    total = 0.0
    for row in range(places.shape[1]):
        x, along_x, slope_x = _spline((np.float64(places[0, row]) - corner[0]) / spacing)
        y, along_y, slope_y = _spline((np.float64(places[1, row]) - corner[1]) / spacing)
        own_x, own_slope_x = _overlaps(along_x, along_x), _overlaps(along_x, slope_x)
        own_y, own_slope_y = _overlaps(along_y, along_y), _overlaps(along_y, slope_y)
        across = down = 0.0
        for i in range(4):
            value = slope = own_value = own_slope = 0.0
            for j in range(4):
                node = grid[np.uint32(x + i), np.uint32(y + j)]
                value += along_y[j] * node
                slope += slope_y[j] * node
                own_value += own_y[j] * own[i, j]
                own_slope += own_slope_y[j] * own[i, j]
            total += along_x[i] * value - own_x[i] * own_value
            across += slope_x[i] * value - own_slope_x[i] * own_value
            down += along_x[i] * slope - own_x[i] * own_slope
        slopes[0, row], slopes[1, row] = across / spacing, down / spacing
    return total
