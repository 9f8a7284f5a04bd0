"""Nearest neighbours by a scan over tiles that skips those out of reach."""

from typing import Any

import numpy as np

from sweepscope.kernels.compiling import jit
from sweepscope.kernels.tiles import TILE, tile_powers

# A bound is summed in another order than a distance, so it may round a little higher.
BOUND_SLACK = 0.9999


@jit()
def _replace_farthest(
    powers: np.ndarray, rows: np.ndarray, size: int, power: float, row: int
) -> None:
    """Sink a row from the top of a max-heap. Of equal distances, the later row is farther."""
    at = 0
    while 2 * at + 1 < size:
        child = 2 * at + 1
        right = min(child + 1, size - 1)
        child += (powers[right] > powers[child]) | (
            (powers[right] == powers[child]) & (rows[right] > rows[child])
        )
        if powers[child] < power or (powers[child] == power and rows[child] < row):
            break
        powers[at], rows[at] = powers[child], rows[child]
        at = child
    powers[at], rows[at] = power, row


@jit(fastmath=True)
def _power_to_box(point: np.ndarray, low: np.ndarray, high: np.ndarray, order: int) -> float:
    total: Any = 0.0
    for column in range(len(point)):
        gap = max(low[column] - point[column], point[column] - high[column], np.float32(0))
        total += gap * gap if order == 2 else gap
    return total


@jit()
def scan_tiles(
    points: np.ndarray,
    queries: np.ndarray,
    tiles: np.ndarray,
    tile_rows: np.ndarray,
    lows: np.ndarray,
    highs: np.ndarray,
    visits: np.ndarray,
    wanted: np.ndarray,
    order: int,
    slots: np.ndarray,
    found_rows: np.ndarray,
    found_powers: np.ndarray,
) -> None:
    """Fill in the nearest other rows of each query, nearest first, from the tiles in `visits`.

    A query skips the visits at which it is not `wanted`, and its result goes to its slot.
    `found_powers` starts as infinity. `lows` and `highs` are the corners of each tile's box.
    """
    k = found_rows.shape[1]
    line = np.empty(TILE, points.dtype)
    for visit, tile in enumerate(visits):
        for at, query in enumerate(queries):
            if not wanted[visit, at]:
                continue
            point, rows, powers = points[query], found_rows[slots[at]], found_powers[slots[at]]
            reach = powers[0]
            if _power_to_box(point, lows[tile], highs[tile], order) * BOUND_SLACK > reach:
                continue
            tile_powers(point, tiles[tile], order, line)
            within = False
            for lane in range(TILE):
                within |= line[lane] <= reach
            for lane in range(TILE if within else 0):
                if line[lane] <= reach:
                    row = tile_rows[tile, lane]
                    if row != query and row >= 0 and (line[lane] < reach or row < rows[0]):
                        _replace_farthest(powers, rows, k, line[lane], row)
                        reach = powers[0]
    for slot in slots:
        rows, powers = found_rows[slot], found_powers[slot]
        for last in range(k - 1, 0, -1):
            power, row = powers[last], rows[last]
            powers[last], rows[last] = powers[0], rows[0]
            _replace_farthest(powers, rows, last, power, row)
