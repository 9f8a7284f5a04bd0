"""An inverted file (Jégou, Douze and Schmid, 2011): rows listed by their nearest centre."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from sweepscope.data.arrays import group_sums
from sweepscope.execution import one_native_thread, run_slices

FEWEST_LISTED = 400
"""The least mean length of a list, so that few lanes of its tiles are spare."""
TRAINING_ROWS, TRAINING_STEPS = 40, 6
"""For each centre."""
ROWS_PER_SLICE = 4_096


@dataclass(frozen=True, eq=False)
class InvertedLists:
    centres: np.ndarray
    list_of: np.ndarray
    """For each row, its nearest centre."""

    @classmethod
    def of(cls, values: np.ndarray) -> Self:
        count = min(len(values) // FEWEST_LISTED, 2 * math.isqrt(len(values)))
        sample = values[np.random.default_rng(0).permutation(len(values))[: count * TRAINING_ROWS]]
        centres = sample[:count]
        for _ in range(TRAINING_STEPS):
            used, labels = np.unique(_closest(sample, centres), return_inverse=True)
            sums = group_sums(sample, labels, len(used))
            centres = (sums / np.bincount(labels)[:, None]).astype(values.dtype)
        used, list_of = np.unique(_closest(values, centres), return_inverse=True)
        return cls(centres[used], list_of)

    def remoteness(self, points: np.ndarray) -> np.ndarray:
        """Points x lists: the squared distance to the centre, less a constant for each point."""
        return _remoteness(points, self.centres)

    def padded(self, lanes: int) -> tuple[np.ndarray, np.ndarray]:
        """The rows list by list, each filled up with -1 to whole tiles; and each tile's list."""
        sizes = np.bincount(self.list_of)
        tiles = -(-sizes // lanes)
        spare = np.repeat(np.cumsum(sizes), tiles * lanes - sizes)
        rows = np.insert(np.argsort(self.list_of, kind="stable"), spare, -1)
        return rows, np.repeat(np.arange(len(sizes)), tiles)

    def probes_for(self, points: np.ndarray, neighbors: np.ndarray, recall: float) -> int:
        """How many of their nearest lists these points must search to find this share."""
        ranks = self.remoteness(points).argsort(axis=1).argsort(axis=1)
        needed = np.take_along_axis(ranks, self.list_of[neighbors], axis=1)
        # Even the shortest lists must hold a full set of neighbours.
        enough = np.searchsorted(
            np.sort(np.bincount(self.list_of)).cumsum(), neighbors.shape[1] + 1
        )
        return int(max(np.quantile(needed, recall, method="higher"), enough)) + 1


def _remoteness(points: np.ndarray, centres: np.ndarray) -> np.ndarray:
    return np.square(centres).sum(axis=1) - 2 * (points @ centres.T)


def _closest(values: np.ndarray, centres: np.ndarray) -> np.ndarray:
    def closest(start: int, stop: int) -> np.ndarray:
        return _remoteness(values[start:stop], centres).argmin(axis=1)

    with one_native_thread():
        return np.concatenate(run_slices(closest, len(values), ROWS_PER_SLICE))
