"""Signs within one iteration that a group is not one thing."""

import numpy as np
import pandas as pd

from sweepscope.grouping.changes import WASTEBASKET_PARENTS
from sweepscope.grouping.records import NOISE, Iteration
from sweepscope.kernels.dips import BINS, MARGIN, STEPS, deepest_dip

ROWS_READ = 50_000
FEWEST_ROWS = 30
SMALLER_MODE = 0.1
MODES_APART = 0.15
CERTAIN_DIP, DEEP_DIP = 3.5, 0.5
WORSE = 2.0
"""A wastebasket is this many times worse than the median topic."""
PUREST, MORE_MIXED = 0.9, 1.5
"""Or even its purest tenth of documents are this much more mixed with other topics."""
NOTICEABLE = 0.03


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


def wastebaskets(iteration: Iteration) -> dict[int, int]:
    """The topics that collect general words, each with the number of topics that it draws on.

    A real topic, too, can draw its documents from many others when it first appears. A wastebasket
    also has none to itself, or runs through all other documents, or has terms that do not cohere.
    """
    if "W" not in iteration.fit.arrays or iteration.group_count <= WASTEBASKET_PARENTS:
        return {}
    rows = np.flatnonzero(iteration.labels != NOISE)[:: -(-len(iteration.labels) // ROWS_READ)]
    labels, mixtures = iteration.labels[rows], iteration.fit.arrays["W"][rows]
    shares = mixtures / mixtures.sum(axis=1, keepdims=True)
    own = labels[:, None] == np.arange(shares.shape[1])
    sizes = own.sum(axis=0)
    purest = pd.Series(shares[own]).groupby(labels).quantile(PUREST)
    mixed = 1 - purest.reindex(range(len(sizes)), fill_value=0).to_numpy()
    elsewhere = (shares * ~own).sum(axis=0) / np.maximum(len(rows) - sizes, 1)
    coherence = iteration.scores.groups["coherence_npmi"].to_numpy(float)[: len(sizes)]
    usual = np.median(np.nan_to_num(coherence))
    weak = (
        (mixed > MORE_MIXED * np.median(mixed) + NOTICEABLE)
        | (elsewhere > WORSE * np.median(elsewhere) + NOTICEABLE)
        | (coherence < usual / WORSE**2 - NOTICEABLE)
    )
    runner_up = np.where(own, -1, shares).argmax(axis=1)
    parents = {g: np.bincount(runner_up[labels == g]) for g in np.flatnonzero(weak & (sizes > 0))}
    return {
        int(group): int(np.count_nonzero(counts))
        for group, counts in parents.items()
        if 2 * counts.max() < counts.sum()
    }
