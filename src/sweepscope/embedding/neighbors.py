"""Nearest neighbours. Ties go to the earlier row, so a wider graph holds each narrower one."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from sweepscope import limits
from sweepscope.data.arrays.metric import Metric, norm_order
from sweepscope.embedding.inverted_lists import InvertedLists
from sweepscope.execution import one_native_thread, run_slices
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
FEW_COLUMNS = 6
CHECKED_ROWS, CHECKED_NEIGHBORS, RECALL = 512, 100, 0.985
"""The check takes this many neighbours at least, so that all narrower graphs search alike."""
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
    if k == 0:
        return Neighbors(np.empty((count, 0), np.int32), np.empty((count, 0), points.values.dtype))
    by_boxes = count <= SEARCHED_TILES * TILE or width <= FEW_COLUMNS
    with one_native_thread():
        scan = _by_boxes(points, k) if by_boxes else _by_lists(points, k)
    distances = np.sqrt(scan.powers, out=scan.powers) if points.order == 2 else scan.powers
    return Neighbors(scan.indices, np.multiply(distances, points.unit, out=distances))


class _Scan:
    """The rows as tiles, and the neighbours found so far for some or all of them."""

    def __init__(self, points: ScaledRows, order: np.ndarray) -> None:
        self.points = points
        self.tiles, self.rows = as_tiles(points.values, order)
        self.filled = (self.rows >= 0)[:, None, :]
        self.lows = self.tiles.min(axis=2)
        self.highs = self.tiles.max(axis=2, where=self.filled, initial=-np.inf)

    def begin(self, queries: int, k: int) -> None:
        self.indices = np.full((queries, k), len(self.points.values), np.int32)
        self.powers = np.full((queries, k), np.inf, self.points.values.dtype)

    def search(
        self, queries: np.ndarray, slots: np.ndarray, visits: np.ndarray, wanted: Any = True
    ) -> None:
        """Results go to the rows `slots`. `wanted` is visits x queries."""
        wanted = np.broadcast_to(wanted, (len(visits), len(queries))).copy()
        layout = self.tiles, self.rows, self.lows, self.highs, visits, wanted
        found = slots, self.indices, self.powers
        scan_tiles(self.points.values, queries, *layout, self.points.order, *found)

    def run(self, search: Callable[[int, np.ndarray], None], visited: float) -> None:
        """Call `search` with each tile and its rows."""
        long = self.points.values.size * visited * TILE > WORK_WORTH_A_BAR
        run_slices(
            lambda tile, _: search(tile, self.rows[tile][self.rows[tile] >= 0]),
            len(self.rows),
            1,
            title="Finding neighbours" if long else None,
        )


def _by_boxes(points: ScaledRows, k: int) -> _Scan:
    """The leaves of a k-d tree. In few columns, their boxes say which are near."""
    count, width = points.values.shape
    scan = _Scan(points, spatial_order(points.values, TILE))
    centres = scan.tiles.mean(axis=2, where=scan.filled)
    searched = max(SEARCHED_TILES, 2 * k // TILE + 2)

    def search(tile: int, queries: np.ndarray) -> None:
        gaps = np.maximum(np.maximum(scan.lows - scan.highs[tile], scan.lows[tile] - scan.highs), 0)
        shifts = (centres - centres[tile]) ** 2 * (1 if width > FEW_COLUMNS else 1e-6)
        apart = (gaps**2 + shifts).sum(axis=1)
        apart[tile] = -1
        scan.search(queries, queries, np.argsort(apart, kind="stable")[:searched])

    scan.begin(count, k)
    scan.run(search, min(searched, len(centres)))
    return scan


def _by_lists(points: ScaledRows, k: int) -> _Scan:
    """Each row searches its nearest lists: as many as a sample shows are needed for RECALL."""
    values, lists = points.values, InvertedLists.of(points.values)
    order, list_of_tile = lists.padded(TILE)
    scan, every = _Scan(points, order), np.arange(len(list_of_tile))
    checked = np.random.default_rng(1).permutation(len(values))[:CHECKED_ROWS].astype(np.int32)
    slots = np.arange(len(checked), dtype=np.int32)
    scan.begin(len(checked), max(k, CHECKED_NEIGHBORS))
    run_slices(lambda a, b: scan.search(checked[a:b], slots[a:b], every), len(checked), 32)
    probes = lists.probes_for(values[checked], scan.indices, RECALL)

    def search(_: int, queries: np.ndarray) -> None:
        remoteness = lists.remoteness(values[queries])
        farthest = np.partition(remoteness, probes - 1, axis=1)[:, probes - 1 : probes]
        wanted = (remoteness <= farthest).T
        visits = every[wanted.any(axis=1)[list_of_tile]]
        visits = visits[np.argsort(remoteness.sum(axis=0)[list_of_tile[visits]], kind="stable")]
        scan.search(queries, queries, visits, wanted[list_of_tile[visits]])

    scan.begin(len(values), k)
    scan.run(search, probes * len(every) / len(lists.centres))
    return scan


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
