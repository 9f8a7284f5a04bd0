"""Distances from one row to a tile of rows, laid out column by column for vector instructions.

Differences are taken directly, in one fixed order, so equal rows give exactly equal distances.
Distances are left as powers: squares for order 2, plain sums for order 1.
"""

from typing import Any

import numpy as np

from sweepscope.kernels.compiling import jit

TILE = 256

_compiled = jit(fastmath={"contract"}, error_model="numpy")


def padded_width(width: int) -> int:
    """The kernels take two columns, then four at a time."""
    return width + (2 - width) % 4


def as_tiles(points: np.ndarray, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """These rows as tiles, and the row in each lane. Spare lanes hold row -1, at infinity."""
    tile_rows = np.pad(rows.astype(np.int32), (0, -len(rows) % TILE), constant_values=-1)
    values = points[tile_rows]
    values[tile_rows < 0] = np.inf
    tiles = values.reshape(-1, TILE, values.shape[1]).transpose(0, 2, 1)
    return np.ascontiguousarray(tiles), tile_rows.reshape(-1, TILE)


@_compiled
def tile_powers(point: np.ndarray, tile: np.ndarray, order: Any, powers: np.ndarray) -> None:
    p, q = point[0], point[1]
    for lane in range(TILE):
        a, b = tile[0, lane] - p, tile[1, lane] - q
        powers[lane] = a * a + b * b if order == 2 else abs(a) + abs(b)
    for at in range(2, len(point), 4):
        p, q, r, s = point[at], point[at + 1], point[at + 2], point[at + 3]
        if order == 2:
            for lane in range(TILE):
                a, b = tile[at, lane] - p, tile[at + 1, lane] - q
                c, d = tile[at + 2, lane] - r, tile[at + 3, lane] - s
                powers[lane] = powers[lane] + a * a + b * b + c * c + d * d
        else:
            for lane in range(TILE):
                a, b = tile[at, lane] - p, tile[at + 1, lane] - q
                c, d = tile[at + 2, lane] - r, tile[at + 3, lane] - s
                powers[lane] = powers[lane] + abs(a) + abs(b) + abs(c) + abs(d)


@jit(fastmath=True)
def pair_powers(
    points: np.ndarray, first: np.ndarray, second: np.ndarray, order: int, powers: np.ndarray
) -> None:
    """The same for listed pairs of rows."""
    for pair in range(len(first)):
        one, other, total = np.uint32(first[pair]), np.uint32(second[pair]), 0.0
        for column in range(points.shape[1]):
            difference = np.float64(points[one, column] - points[other, column])
            total += difference * difference if order == 2 else abs(difference)
        powers[pair] = total
