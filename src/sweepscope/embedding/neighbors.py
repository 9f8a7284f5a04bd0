"""Nearest neighbours. Ties go to the earlier row, so a wider graph holds each narrower one."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from sweepscope import limits
from sweepscope.data.metric import Metric
from sweepscope.embedding.scaled_rows import ScaledRows
from sweepscope.execution import run_slices
from sweepscope.kernels.nearest import scan_tiles
from sweepscope.kernels.tiles import TILE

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


def incoming_links(neighbors: np.ndarray, weights: np.ndarray) -> sparse.csr_array:
    """Entry (j, i) is the weight that row i gives its neighbour j. Columns are in order."""
    count, k = neighbors.shape
    starts = np.arange(count + 1, dtype=np.int32) * k  # Within MOST_LINKS.
    return sparse.csr_array((weights.ravel(), neighbors.ravel(), starts), (count, count)).T.tocsr()


def nearest(values: np.ndarray, k: int, metric: Metric = "euclidean") -> Neighbors:
    """The k nearest other rows of each row, or all others when there are fewer."""
    return nearest_points(ScaledRows(values, metric), k)


def nearest_points(points: ScaledRows, k: int) -> Neighbors:
    count, width = points.values.shape
    k = min(k, count - 1)
    require_links(count, k)
    indices = np.full((count, k), count, np.int32)
    powers = np.full((count, k), np.inf, points.values.dtype)
    if k == 0:
        return Neighbors(indices, powers)
    tiles, tile_rows = points.tiles(spatial_order(points.values, TILE))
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
