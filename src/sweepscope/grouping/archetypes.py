"""Archetypes: group patterns that recur across iterations, found by HDBSCAN over the pool."""

from dataclasses import dataclass

import numpy as np

from sweepscope.data.arrays import centroids
from sweepscope.grouping.density.excess_of_mass import hdbscan_at_thresholds
from sweepscope.grouping.pool import Pool
from sweepscope.grouping.records import Setting

NO_ARCHETYPE = -1


@dataclass(frozen=True, eq=False)
class Archetypes:
    """The archetypes at one threshold. Noise groups are apart from them and never count."""

    threshold: int
    """The least number of groups that make an archetype."""
    settings: tuple[Setting, ...]
    pool: Pool
    labels: np.ndarray
    """The archetype of each group of the pool, or NO_ARCHETYPE."""
    probabilities: np.ndarray
    """How near each group of the pool is to the core of its archetype."""

    @property
    def centres(self) -> np.ndarray:
        return centroids(self.pool.points, self.labels)

    @property
    def count(self) -> int:
        return int(self.labels.max(initial=NO_ARCHETYPE)) + 1

    @property
    def noise_pct(self) -> float:
        """The share of groups that belong to no archetype."""
        return 100 * float(np.mean(self.labels == NO_ARCHETYPE)) if len(self.labels) else 0.0

    @property
    def by_setting(self) -> dict[Setting, np.ndarray]:
        """For each iteration, the archetype of each of its groups."""
        return {
            setting: self.labels[self.pool.span(at)] for at, setting in enumerate(self.settings)
        }

    @property
    def lacks(self) -> np.ndarray:
        """Iterations by archetypes: whether none of the iteration's groups belongs to it."""
        # The extra last column is where NO_ARCHETYPE points.
        flags = np.ones((len(self.settings), self.count + 1), bool)
        flags[np.repeat(np.arange(len(flags)), np.diff(self.pool.starts)), self.labels] = False
        return flags[:, :-1]

    @property
    def lacking(self) -> dict[Setting, list[int]]:
        pairs = zip(self.settings, self.lacks, strict=True)
        return {setting: np.flatnonzero(flags).tolist() for setting, flags in pairs}

    @property
    def unassigned(self) -> dict[Setting, list[int]]:
        """For each iteration, its groups that belong to no archetype."""
        return {
            setting: np.flatnonzero(labels == NO_ARCHETYPE).tolist()
            for setting, labels in self.by_setting.items()
        }

    @property
    def complete(self) -> list[Setting]:
        """The settings whose iterations hold every archetype."""
        return [setting for setting, lacks in self.lacking.items() if self.count and not lacks]

    def __repr__(self) -> str:
        return (
            f"Archetypes(threshold={self.threshold}, count={self.count}, "
            f"noise_pct={self.noise_pct:.1f}, complete={self.complete})"
        )


def thresholds(iterations: int) -> range:
    return range(2, max(iterations, 3))


def default_threshold(iterations: int) -> int:
    return max(2, iterations // 2)


def find_archetypes(pool: Pool) -> tuple[np.ndarray, np.ndarray]:
    """Labels and probabilities of the pool's groups, with a row for each of `thresholds`."""
    iterations = len(pool.starts) - 1
    shape = len(thresholds(iterations)), len(pool.points)
    labels, probabilities = np.full(shape, NO_ARCHETYPE, np.int32), np.zeros(shape, np.float32)
    # Nothing can recur in a single iteration.
    if iterations > 1 and len(pool.points) > 1:
        levels = hdbscan_at_thresholds(pool.points, thresholds(iterations), allow_single=True)
        for at, found in enumerate(levels):
            labels[at], probabilities[at] = found
    return labels, probabilities
