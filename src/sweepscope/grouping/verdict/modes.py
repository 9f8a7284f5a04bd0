"""Where the rows' density dips, found without the sweep, so that any method can be held to it."""

import math
from collections.abc import Sequence
from functools import cache, cached_property

import numpy as np

from sweepscope.execution import run_tasks
from sweepscope.grouping.flows import adjusted_rands
from sweepscope.grouping.lloyd import Centred, draw_start, settle
from sweepscope.grouping.records import NOISE
from sweepscope.grouping.verdict.basins import Basins
from sweepscope.grouping.verdict.dips import DIVIDED, Centres, merge_undivided
from sweepscope.grouping.verdict.sample import Sample

FEWEST_POINTS = 12
PROBES = 3
PROBE_STEPS = 20
CENTRE_LIMITS = (1.5, 2.0, DIVIDED, 3.0)
BASIN_LIMITS = ((2.0, 0.8), (2.0, 1.0), (2.5, 1.25), (3.0, 1.5))
"""From lenient to strict. No single limit suits all data, so each gives a reading."""
CERTAIN_CENTRES = 3.25
CERTAIN_BASINS = (3.0, math.inf, 1.8)
"""Limits that data with a single peak almost never passes."""
FLAT = 3.5
"""Up to this intrinsic dimension, a ball around a point measures the density there."""


class Modes:
    """A reading labels each point of the sample with its region."""

    def __init__(self, sample: Sample) -> None:
        self.sample = sample
        self._sharp = Modes(sample.sharp) if sample.sharp else None
        self._basin_regions = cache(lambda *limits: self._basins.regions(*limits))

    @property
    def testable(self) -> bool:
        return len(self.sample.points) >= FEWEST_POINTS and bool(self.sample.points.any())

    @cached_property
    def _basins(self) -> Basins:
        return Basins(self.sample.points)

    @cached_property
    def _probes(self) -> list[list[np.ndarray]]:
        found = dict(run_tasks(_probe, self.sample.points, range(PROBES), here=True))
        return [found[seed] for seed in range(PROBES)]

    def readings(self, any_shape: bool) -> list[np.ndarray]:
        """Those with several regions, drawn by the method's own idea of a group where it can be."""
        if self._sharp:
            return self._sharp.readings(any_shape)
        found = []
        if any_shape or self.sample.points.shape[1] <= FLAT:
            found += [self._basin_regions(*limits) for limits in BASIN_LIMITS]
        if not any_shape or self._basins.dimension > FLAT or not np.any(found):
            found += [labels for probe in self._probes for labels in probe[:-1]]
        found = [labels for labels in found if labels.any()]
        if any_shape and self._basins.dimension <= FLAT:
            found += [self._basins.without_background(labels) for labels in found]
        return found

    def certain_regions(self, any_shape: bool) -> int:
        """How many regions stay apart at the strictest limits. One means a continuum.

        Either test is enough, so the method decides only which is tried first.
        """
        tests = [
            lambda: self._centre_regions(-1),
            lambda: int(self._basin_regions(*CERTAIN_BASINS).max()) + 1,
        ]
        counts = (test() for test in (reversed(tests) if any_shape else tests))
        return next((count for count in counts if count > 1), 1)

    def agreement(self, labelings: Sequence[np.ndarray], readings: list[np.ndarray]) -> np.ndarray:
        """Each labeling's adjusted Rand index with the readings, averaged.

        Sparse rows may be a group's fringe or may be noise, so the readings that take each view
        are averaged apart, and the better view counts.
        """
        sampled, best = [each[self.sample.rows] for each in labelings], np.zeros(len(labelings))
        for noisy in False, True:
            if view := [labels for labels in readings if (labels == NOISE).any() == noisy]:
                best = np.maximum(best, adjusted_rands(sampled, view).mean(axis=1))
        return best

    def likely_regions(self) -> int:
        """How many regions stay apart at a limit that chance passes now and then."""
        return self._centre_regions(CENTRE_LIMITS.index(DIVIDED))

    def _centre_regions(self, limit: int) -> int:
        return int(np.median([probe[limit].max() for probe in self._probes])) + 1


def _probe(points: np.ndarray, seed: int) -> list[np.ndarray]:
    """Cut the points into too many pieces, then merge them at ever stricter limits."""
    rows = Centred.of(points)
    start = draw_start(rows, math.isqrt(len(points)), np.random.RandomState(seed))
    pieces = np.unique(settle(rows, start, PROBE_STEPS)[0], return_inverse=True)[1]
    centres = Centres(points, pieces)
    return [merge_undivided(centres, limit) for limit in (*CENTRE_LIMITS, CERTAIN_CENTRES)]
