"""Regions of any shape: basins of density, joined along a neighbour graph unless a pass is low."""

import numpy as np
import pandas as pd

from sweepscope.embedding.neighbors import nearest
from sweepscope.grouping.records import NOISE
from sweepscope.kernels.dips import shortfall

SCALES = np.array([4, 8, 16, 32, 64, 128])
"""The numbers of points in the balls that are compared."""
CLIMBING_NEIGHBOURS = 5
FEWEST_LINKS = 15
SMALLEST_REGION = 9
THREAD_PENALTY = 1.5
CORE, BACKGROUND = 0.2, 15
"""Background is this many times sparser than the densest fifth of its region."""
LARGE = 0.15
SIZEABLE = 0.2
"""A region is formed anew when it takes in another of this share of its size."""


class Basins:
    """Each point climbs to a peak of density. Passes between basins are kept, highest first."""

    def __init__(self, points: np.ndarray) -> None:
        self._points = points
        self._near, distances = nearest(points, SCALES[-1])
        distances = np.maximum(distances, 1e-12)
        k = int(np.clip(round(len(points) ** 0.5 / 5), 4, 32))
        self._basin = _climb(self._near[:, : min(CLIMBING_NEIGHBOURS, k - 1)], distances, k)
        self._scales = SCALES[: np.searchsorted(SCALES, len(points))]
        radii = pd.DataFrame(distances[:, self._scales - 1]).groupby(self._basin)
        self._peaks = radii.min().to_numpy()
        self._spacing = spacing = distances[:, k - 1]
        self._formed = pd.Series(spacing).groupby(self._basin).median().to_numpy()
        self._passes = self._highest_passes(distances[:, : max(FEWEST_LINKS, k)], spacing)
        # Levina and Bickel's estimate: how fast the count in a ball grows with its radius.
        wide = distances[:, : 2 * k]
        self.dimension = float(1 / max(np.log(wide[:, -1:] / wide[:, :-1]).mean(), 1e-3))
        self._error = 1 / (self.dimension * k**0.5)
        """Of the logarithm of a point's spacing."""

    def _highest_passes(
        self, distances: np.ndarray, spacing: np.ndarray
    ) -> list[tuple[int, int, float]]:
        """For each two basins that touch: the points on either side, and the reach between."""
        near = self._near[:, : distances.shape[1]]
        here, rank = np.nonzero(self._basin[:, None] != self._basin[near])
        there = near[here, rank]
        reach = np.max([spacing[here], spacing[there], distances[here, rank]], axis=0)
        order = np.argsort(reach, kind="stable")
        low, high = np.sort(self._basin[np.array([here, there])[:, order]], axis=0)
        first = order[np.sort(np.unique(low * len(spacing) + high, return_index=True)[1])]
        return list(zip(here[first], there[first], reach[first], strict=True))

    def regions(self, strength: float, age: float, joint_age: float = np.inf) -> np.ndarray:
        """Labels of the points. All three limits are in standard errors.

        Two regions stay apart if the pass between them is sparser than both peaks by `strength`,
        or than the passes within each by `age`. Two large ones also stay apart if their two ages
        average `joint_age`, as for a dense group beside a sparse one.
        """
        peaks, formed = self._peaks.copy(), self._formed.copy()
        sizes = np.bincount(self._basin)
        region = np.arange(len(sizes))
        for here, there, reach in self._passes:
            a, b = region[self._basin[here]], region[self._basin[there]]
            if a == b:
                continue
            a, b = pair = [a, b] if sizes[a] >= sizes[b] else [b, a]
            ages = np.log(reach / formed[pair]) / self._error
            if sizes[b] >= SMALLEST_REGION and (
                ages.min() > age
                or (ages.mean() > joint_age and sizes[b] > LARGE * len(self._points))
                or self._dip(here, there, peaks[pair], sizes[pair]) > strength
            ):
                continue
            if sizes[b] > SIZEABLE * sizes[a]:
                formed[a] = max(formed[a], reach)
            region[region == b] = a
            sizes[a] += sizes[b]
            peaks[a] = np.minimum(peaks[a], peaks[b])
        return np.unique(region, return_inverse=True)[1][self._basin]

    def _dip(self, here: int, there: int, peaks: np.ndarray, sizes: np.ndarray) -> float:
        """Compares a ball at the pass with one of the same radius at the lower peak."""
        around = self._points[np.union1d(self._near[here], self._near[there])]
        away = np.linalg.norm(around - (self._points[here] + self._points[there]) / 2, axis=1)
        at_pass = (away[:, None] <= peaks.max(axis=0)).sum(axis=0)
        # The peak is the best of many places, which flatters it.
        places = sizes[peaks.argmax(axis=0)] / self._scales
        usable = np.flatnonzero(self._scales < sizes.min())
        strength = max(
            shortfall(float(at_pass[at]), 1.0, float(self._scales[at]), 1.0)
            - np.log(places[at]) ** 0.5
            for at in usable
        )
        if len(usable) < 3:
            return strength
        # Along a thread, the pass is also the worst of many places: there is no way around it.
        # Four times the points take twice the radius on a plane, and four times it on a thread.
        thinness = np.log2(peaks[:, usable[-1]] / peaks[:, usable[-3]]).mean() - 1
        return strength - THREAD_PENALTY * np.clip(thinness, 0, 1)

    def without_background(self, regions: np.ndarray) -> np.ndarray:
        """The regions, with the points that are far sparser than their cores as noise."""
        core = pd.Series(self._spacing).groupby(regions).quantile(CORE).to_numpy()[regions]
        sparseness = self.dimension * np.log(self._spacing / core)
        return np.where(sparseness > np.log(BACKGROUND), NOISE, regions)


def _climb(near: np.ndarray, distances: np.ndarray, k: int) -> np.ndarray:
    """The peak that each point reaches by stepping to its nearest denser neighbour."""
    rank = np.argsort(np.argsort(distances[:, : 2 * k].mean(axis=1), kind="stable"))
    denser, own = rank[near] < rank[:, None], np.arange(len(near))
    up = np.where(denser.any(axis=1), near[own, denser.argmax(axis=1)], own)
    while (up[up] != up).any():
        up = up[up]
    return np.unique(up, return_inverse=True)[1]
