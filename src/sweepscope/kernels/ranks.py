"""One pass over pairs of rows that gives neighbour ranks, without sorting, and distance sums."""

import numpy as np

from sweepscope.kernels.compiling import jit
from sweepscope.kernels.tiles import TILE, tile_powers

DATA, MAP, DATA_SQUARED, MAP_SQUARED, PRODUCT, RATIO, APART = range(7)
SUMS = 7

_compiled = jit(fastmath={"reassoc", "contract"}, error_model="numpy")


@_compiled
def _add_sums(
    data: np.ndarray, drawn: np.ndarray, size: int, order: int, times: float, sums: np.ndarray
) -> None:
    highs = lows = high_squares = low_squares = products = 0.0
    ratios = apart = np.float32(0)
    for lane in range(size):
        high, low = np.sqrt(data[lane]) if order == 2 else data[lane], np.sqrt(drawn[lane])
        highs += high
        lows += low
        high_squares += np.float64(high) * high
        low_squares += np.float64(low) * low
        products += np.float64(high) * low
        ratios += low / high if high > 0 else np.float32(0)
        apart += np.float32(high > 0)
    sums[DATA] += times * highs
    sums[MAP] += times * lows
    sums[DATA_SQUARED] += times * high_squares
    sums[MAP_SQUARED] += times * low_squares
    sums[PRODUCT] += times * products
    sums[RATIO] += times * ratios
    sums[APART] += times * apart


@_compiled
def _count_closer(
    bits: np.ndarray, rows: np.ndarray, limits: np.ndarray, limit_rows: np.ndarray
) -> np.int32:
    """Rows closer than each limit, summed. Of equal distances the earlier row is closer.

    Distances come as the bits of float32 values, which are ordered as the values are.
    """
    count, least = np.int32(0), bits[0]
    for lane in range(TILE):
        least = min(least, bits[lane])
    for at in range(len(limits)):
        limit, limit_row = limits[at], limit_rows[at]
        if limit_row >= 0 and limit >= least:
            for lane in range(TILE):
                count = np.int32(count + (np.int32(bits[lane] - (rows[lane] < limit_row)) < limit))
    return count


@_compiled
def compare_spaces(
    start: int,
    stop: int,
    data: np.ndarray,
    drawn: np.ndarray,
    data_tiles: np.ndarray,
    drawn_tiles: np.ndarray,
    tile_rows: np.ndarray,
    sizes: np.ndarray,
    places: np.ndarray,
    order: int,
    every_row: bool,
    limits: np.ndarray,
    limit_rows: np.ndarray,
    closer: np.ndarray,
    sums: np.ndarray,
) -> None:
    """Hold rows `start:stop` against every tile, in the data (side 0) and on the map (side 1).

    `closer[side, row, tile]` counts rows nearer than those in `limit_rows[side, row]` (-1 for
    none), whose distances are `limits`. `places` is each row's position in the tiles, or -1.
    """
    data_line, drawn_line = np.empty(TILE, data.dtype), np.empty(TILE, drawn.dtype)
    lines = np.empty((2, TILE), np.float32)
    bits = lines.view(np.int32)
    for tile in range(len(tile_rows)):
        for row in range(start, stop):
            tile_powers(data[row], data_tiles[tile], order, data_line)
            tile_powers(drawn[row], drawn_tiles[tile], np.int64(2), drawn_line)
            for lane in range(TILE):
                lines[0, lane], lines[1, lane] = data_line[lane], drawn_line[lane]
            # When the tiles hold every row, a pair that spans two of them is summed once, doubled.
            times = 1.0 + np.sign(tile - places[row] // TILE) * every_row
            if times:
                _add_sums(lines[0], lines[1], sizes[tile], order, times, sums[tile])
            for side in range(2):
                if places[row] // TILE == tile:
                    lines[side, places[row] % TILE] = np.inf
                closer[side, row, tile] = _count_closer(
                    bits[side], tile_rows[tile], limits[side, row], limit_rows[side, row]
                )
