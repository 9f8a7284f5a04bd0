"""Topics that explain nothing, and the point at which more topics stop paying."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import pandas as pd

from sweepscope.grouping.changes import WASTEBASKET_PARENTS, flow_kinds
from sweepscope.grouping.flows import overlap
from sweepscope.grouping.records import NOISE, Iteration

ROWS_READ = 50_000
WORSE = 2.0
"""A wastebasket is this many times worse than the median topic."""
PUREST, MORE_MIXED, MIXED = 0.9, 1.5, 0.25
"""Or even its purest tenth of documents are mixed with other topics, and this much more so."""
NOTICEABLE = 0.03


def wastebaskets(iteration: Iteration, *, suspected: bool = False) -> dict[int, int]:
    """The topics that collect general words, each with the number of topics that it draws on.

    A real topic, too, can draw its documents from many others when it first appears. A wastebasket
    also has none to itself, or runs through all other documents, or has terms that do not cohere.
    In short texts few terms ever meet and most documents are pure, so there faint signs count only
    against a topic that is already `suspected`.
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
    coherence_tells = suspected or usual > WORSE * NOTICEABLE
    weak = (
        (mixed > max(MORE_MIXED * np.median(mixed) + NOTICEABLE, 0 if suspected else MIXED))
        | (elsewhere > WORSE * np.median(elsewhere) + NOTICEABLE)
        | (coherence_tells & (coherence < usual / WORSE**2 - NOTICEABLE))
    )
    runner_up = np.where(own, -1, shares).argmax(axis=1)
    parents = {g: np.bincount(runner_up[labels == g]) for g in np.flatnonzero(weak & (sizes > 0))}
    return {
        int(group): int(np.count_nonzero(counts))
        for group, counts in parents.items()
        if 2 * counts.max() < counts.sum()
    }


def elbow(iterations: Sequence[Iteration]) -> np.ndarray:
    """How much less any later topic explains than the last one added here, from 0 to 1.

    A wastebasket explains nothing: it is no reason to go on, and no place to stop.
    """
    explained = [each.scores.metrics["reconstruction_pct"] or 0 for each in iterations]
    steps = np.diff([0, *(each.group_count for each in iterations)])
    gains = np.diff([0, *explained]).clip(0) / steps.clip(1)
    for at, (left, right) in enumerate(pairwise(iterations), 1):
        flows = overlap(left.labels, right.labels)
        fed_thinly = set(flows.target[flow_kinds(flows) == "wastebasket"].tolist())
        if fed_thinly and len(fed_thinly & wastebaskets(right, suspected=True).keys()) >= steps[at]:
            gains[at] = 0
    later = np.append(np.maximum.accumulate(gains[::-1])[::-1][1:], 0)
    sharpness = (1 - later / np.where(gains > 0, gains, np.nan)).clip(0)
    # The ends have no step on one side, and only a later real topic gives a measure.
    sharpness[0] = 0
    return np.nan_to_num(sharpness) * (later > 0)
