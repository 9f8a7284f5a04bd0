"""Finds groups whose membership has two peaks: a sign of two populations."""

import numpy as np

from sweepscope.grouping.records import Iteration
from sweepscope.kernels.dips import BINS, MARGIN, STEPS, deepest_dip

ROWS_READ = 50_000
FEWEST_ROWS = 30
SMALLER_MODE = 0.1
MODES_APART = 0.15
CERTAIN_DIP, DEEP_DIP = 3.5, 0.5


def bimodal_groups(iteration: Iteration) -> np.ndarray:
    """For each group, whether its rows' membership has two distinct peaks."""
    step = -(-len(iteration.labels) // ROWS_READ)
    labels, membership = iteration.labels[::step], iteration.scores.membership[::step]
    groups = range(iteration.group_count)
    return np.array([_bimodal(np.sort(membership[labels == group])) for group in groups], bool)


def _bimodal(values: np.ndarray) -> bool:
    if len(values) < FEWEST_ROWS:
        return False
    # Otsu's cut: the one that leaves the most variance between the two sides.
    below, sums = np.arange(1, len(values)), np.cumsum(values, dtype=float)
    above = len(values) - below
    low, high = sums[:-1] / below, (sums[-1] - sums[:-1]) / above
    cut = np.argmax(below * above * (high - low) ** 2)
    apart = high[cut] - low[cut]
    if min(below[cut], above[cut]) < SMALLER_MODE * len(values) or apart < MODES_APART:
        return False
    counts = np.histogram((values - low[cut]) / apart * STEPS + MARGIN, BINS, (0, BINS))[0]
    strength, level = deepest_dip(counts)
    return strength > CERTAIN_DIP and level < DEEP_DIP
