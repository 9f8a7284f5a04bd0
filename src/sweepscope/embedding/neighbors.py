"""Nearest neighbours. Ties go to the earlier row, so a wider graph holds each narrower one."""

from typing import NamedTuple

import numpy as np

from sweepscope import limits
from sweepscope.data.arrays.metric import Metric, norm_order
from sweepscope.execution import run_slices
from sweepscope.kernels.nearest import scan_tiles
from sweepscope.kernels.tiles import TILE, as_tiles, padded_width, pair_powers

EXACT_ROWS = 12_000
"""Up to this many rows, distances are taken in float64 and scores use every pair."""
FLOAT32_RESOLVES = 1e-3
"""Rows closer to each other than this share of the extent need float64 at any size."""
PROBE_ROWS = 200
PAIRS_PER_SLICE = 100_000
SEARCHED_TILES = 128
"""Each row searches this many of the nearest tiles: all of them up to 32,768 rows."""
MOST_LINKS = 500_000_000
WORK_WORTH_A_BAR = 2e10
SPLIT_PROBE_ROWS = 512


class Neighbors(NamedTuple):
    """For each row, its nearest other rows, nearest first."""

    indices: np.ndarray
    distances: np.ndarray

    def first(self, k: int) -> Neighbors:
        return Neighbors(self.indices[:, :k], self.distances[:, :k])


class ScaledRows:
    """Rows centred, brought to an extent near 1 and padded. Whole numbers keep their exact ties."""

    def __init__(self, values: np.ndarray, metric: Metric = "euclidean") -> None:
        self.order = norm_order(metric)
        count, width = values.shape
        probe = values[:: max(count // PROBE_ROWS, 1)].astype(np.float64)
        centre = np.sort(probe, axis=0)[len(probe) // 2]
        extent = max((values.max(axis=0) - centre).max(), (centre - values.min(axis=0)).max())
        self.unit = float(np.ldexp(1.0, np.frexp(extent)[1]))
        """What a distance of 1 between these points is in the rows' own units."""
        coarse = count > EXACT_ROWS and width > 3 and _spacing(probe / self.unit) > FLOAT32_RESOLVES
        self.values = np.zeros((count, padded_width(width)), np.float32 if coarse else np.float64)
        for start in range(0, count, EXACT_ROWS):
            rows = slice(start, start + EXACT_ROWS)
            self.values[rows, :width] = (values[rows] - centre) / self.unit

    def powers(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """Distances between pairs of rows, raised to `order`. The index arrays broadcast."""
        shape = np.broadcast_shapes(first.shape, second.shape)
        ones, others = (np.broadcast_to(rows, shape).astype(np.int32) for rows in (first, second))
        ones, others, powers = ones.ravel(), others.ravel(), np.empty(ones.size)

        def fill(start: int, stop: int) -> None:
            part = slice(start, stop)
            pair_powers(self.values, ones[part], others[part], self.order, powers[part])

        run_slices(fill, len(powers), PAIRS_PER_SLICE)
        return powers.reshape(shape)


def nearest(rows: np.ndarray | ScaledRows, k: int, metric: Metric = "euclidean") -> Neighbors:
    """The k nearest other rows of each row, or all others when there are fewer."""
    points = rows if isinstance(rows, ScaledRows) else ScaledRows(rows, metric)
    count, width = points.values.shape
    k = min(k, count - 1)
    require_links(count, k)
    indices = np.full((count, k), count, np.int32)
    powers = np.full((count, k), np.inf, points.values.dtype)
    if k == 0:
        return Neighbors(indices, powers)
    tiles, tile_rows = as_tiles(points.values, spatial_order(points.values, TILE))
    filled = (tile_rows >= 0)[:, None, :]
    lows, highs = tiles.min(axis=2), tiles.max(axis=2, where=filled, initial=-np.inf)
    centres = tiles.mean(axis=2, where=filled)
    searched = max(SEARCHED_TILES, 2 * k // TILE + 2)

    def search(tile: int, _: int) -> None:
        gaps = np.maximum(np.maximum(lows - highs[tile], lows[tile] - highs), 0)
        # In few columns the boxes say which tiles are near; in many, only the centres do.
        apart = (gaps**2 + (centres - centres[tile]) ** 2 * (1 if width > 6 else 1e-6)).sum(axis=1)
        apart[tile] = -1
        visits = np.argsort(apart, kind="stable")[:searched]
        queries = tile_rows[tile][tile_rows[tile] >= 0]
        layout = (tiles, tile_rows, lows, highs, visits)
        scan_tiles(points.values, queries, *layout, points.order, indices, powers)

    long = count * min(count, searched * TILE) * width > WORK_WORTH_A_BAR
    run_slices(search, len(tiles), 1, title="Finding neighbours" if long else None)
    distances = np.sqrt(powers, out=powers) if points.order == 2 else powers
    return Neighbors(indices, np.multiply(distances, points.unit, out=distances))


def require_links(rows: int, each: int) -> None:
    """Refuse a graph that would not fit in memory."""
    fix = "Ask for fewer neighbours or a lower perplexity, or use fewer rows."
    limits.require_within(rows * each, MOST_LINKS, "links between rows", fix)


def spatial_order(values: np.ndarray, leaf: int) -> np.ndarray:
    """Rows in the order of a k-d tree's leaves: each run of `leaf` rows lies close together."""
    order = np.arange(len(values))
    pending = [order]
    while pending:
        rows = pending.pop()
        if len(rows) > leaf:
            axis = values[rows[:: len(rows) // SPLIT_PROBE_ROWS + 1]].var(axis=0).argmax()
            half = -(-len(rows) // leaf) // 2 * leaf
            rows[:] = rows[np.argpartition(values[rows, axis], half)]
            pending += [rows[:half], rows[half:]]
    return order


def _spacing(probe: np.ndarray) -> float:
    """How near the more crowded of these rows lie to their nearest unlike row."""
    gaps = np.array([np.linalg.norm(probe - row, axis=1) for row in probe])
    return float(np.quantile(np.where(gaps > 0, gaps, 1).min(axis=1), 0.1))
