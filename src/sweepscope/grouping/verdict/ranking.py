"""The support for each iteration: one figure from 0 to 1, and its parts."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from sweepscope.grouping.evidence import Evidence
from sweepscope.grouping.flows import adjusted_rand
from sweepscope.grouping.records import NOISE, Iteration


def rank(
    own: Evidence,
    iterations: Sequence[Iteration],
    rows: np.ndarray,
    readings: Sequence[np.ndarray],
) -> pd.DataFrame:
    """`readings` label `rows` with the regions that dips in density divide."""
    settings = [each.setting for each in iterations]
    counts = [each.group_count for each in iterations]
    agreed = agreement([each.labels[rows] for each in iterations], readings)
    support = (1 - own.weight) * agreed + own.weight * own.values
    parts = {"support": support, "agreement": agreed, own.name: own.values}
    return pd.DataFrame({"setting": settings, "groups": counts, **parts})


def agreement(labelings: Sequence[np.ndarray], readings: Sequence[np.ndarray]) -> np.ndarray:
    """Each labeling's adjusted Rand index with the readings, averaged.

    Sparse rows may be a group's fringe or may be noise, so the readings that take each view are
    averaged apart, and the better view counts.
    """
    best = np.zeros(len(labelings))
    for noisy in False, True:
        if view := [labels for labels in readings if (labels == NOISE).any() == noisy]:
            scores = [[adjusted_rand(a, b) for b in view] for a in labelings]
            best = np.maximum(best, np.mean(scores, axis=1))
    return best


def best_position(support: np.ndarray) -> int:
    """Of equally good settings the middle one, which is the safest from what lies on each side."""
    tied = np.flatnonzero(support >= support.max() - 1e-9)
    return int(tied[(len(tied) - 1) // 2])
