"""Rows made ready for the distance kernels."""

import numpy as np

from sweepscope.data.metric import Metric, norm_order
from sweepscope.execution import run_slices
from sweepscope.kernels.tiles import TILE, padded_width, pair_powers

EXACT_ROWS = 12_000
"""Up to this many rows, distances are taken in float64 and scores use every pair."""
FLOAT32_RESOLVES = 1e-3
"""Rows closer to each other than this share of the extent need float64 at any size."""
PROBE_ROWS = 200
PAIRS_PER_SLICE = 100_000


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

    def __len__(self) -> int:
        return len(self.values)

    def tiles(self, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """These rows as tiles, and the row in each lane. Spare lanes hold row -1, at infinity."""
        tile_rows = np.pad(rows.astype(np.int32), (0, -len(rows) % TILE), constant_values=-1)
        values = self.values[tile_rows]
        values[len(rows) :] = np.inf
        tiles = values.reshape(-1, TILE, values.shape[1]).transpose(0, 2, 1)
        return np.ascontiguousarray(tiles), tile_rows.reshape(-1, TILE)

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


def _spacing(probe: np.ndarray) -> float:
    """How near the more crowded of these rows lie to their nearest unlike row."""
    gaps = np.array([np.linalg.norm(probe - row, axis=1) for row in probe])
    return float(np.quantile(np.where(gaps > 0, gaps, 1).min(axis=1), 0.1))
