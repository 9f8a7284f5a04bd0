"""Follows each group through a sweep."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import pandas as pd

from sweepscope.grouping.flows import Overlap, overlap
from sweepscope.grouping.records import NOISE

SAME_GROUP = 0.5
"""Above this Jaccard, a group can match only one group of another iteration."""


def jaccards(flows: Overlap) -> np.ndarray:
    """For each flow, the rows that its two groups share over the rows in either; 0 for noise."""
    sizes = [
        np.bincount(side - NOISE, flows.count)[side - NOISE]
        for side in (flows.source, flows.target)
    ]
    grouped = (flows.source != NOISE) & (flows.target != NOISE)
    return grouped * flows.count / (sizes[0] + sizes[1] - flows.count)


def best_by_group(groups: np.ndarray, values: np.ndarray, count: int) -> np.ndarray:
    """The highest of `values` for each of `count` groups."""
    best = np.zeros(count + 1)
    np.maximum.at(best, groups, values)
    return best[:count]


def track_groups(labelings: Sequence[np.ndarray], counts: Sequence[int]) -> pd.DataFrame:
    """A row for each group of each iteration, which has `counts` of them.

    `track` numbers the chains of matching groups; `first` and `last` are the positions at which
    the chain begins and ends, and `lifespan` is its length. `persistence` is the group's Jaccard
    with its best match in each neighbouring iteration, averaged.
    """
    starts = np.cumsum([0, *counts])
    track = np.arange(starts[-1])
    matches = np.full((starts[-1], 2), np.nan)
    for at, (left, right) in enumerate(pairwise(labelings)):
        flows = overlap(left, right)
        alike = jaccards(flows)
        here, there, end = starts[at : at + 3]
        matches[here:there, 1] = best_by_group(flows.source, alike, counts[at])
        matches[there:end, 0] = best_by_group(flows.target, alike, counts[at + 1])
        same = alike > SAME_GROUP
        track[there + flows.target[same]] = track[here + flows.source[same]]
    position = np.repeat(np.arange(len(counts)), counts)
    table = pd.DataFrame(
        {
            "position": position,
            "group": np.arange(starts[-1]) - starts[position],
            "track": pd.factorize(track)[0],
            "persistence": pd.DataFrame(matches).mean(axis=1),
        }
    )
    chains = table.groupby("track")["position"]
    return table.assign(
        lifespan=chains.transform("size"),
        first=chains.transform("min"),
        last=chains.transform("max"),
    )
