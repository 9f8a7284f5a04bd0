"""The rows that the groups of one labeling share with the groups of another."""

from dataclasses import dataclass

import numpy as np

from sweepscope.grouping.records import NOISE


@dataclass(frozen=True, eq=False)
class Overlap:
    """One entry for each pair of groups that share rows, by source then target, noise last."""

    source: np.ndarray
    target: np.ndarray
    count: np.ndarray


def overlap(left: np.ndarray, right: np.ndarray) -> Overlap:
    """The flows between two labelings of the same rows."""
    # Taken modulo these sizes, NOISE is the last label.
    height, width = int(left.max(initial=0)) + 2, int(right.max(initial=0)) + 2
    pairs = np.where(left == NOISE, height - 1, left).astype(np.int64) * width
    pairs += np.where(right == NOISE, width - 1, right)
    if height * width <= 16 * len(pairs):
        counts = np.bincount(pairs)
        pairs = np.flatnonzero(counts)
        counts = counts[pairs]
    else:
        pairs, counts = np.unique(pairs, return_counts=True)
    source, target = np.divmod(pairs, width)
    source[source == height - 1] = NOISE
    target[target == width - 1] = NOISE
    return Overlap(source, target, counts)


def adjusted_rand(left: np.ndarray, right: np.ndarray) -> float:
    """Hubert and Arabie's agreement of two labelings: 1 if equal, 0 by chance.

    Noise counts as one label.
    """

    def pairs(sizes: np.ndarray) -> float:
        return float(sizes @ (sizes - 1.0)) / 2

    flows = overlap(left, right)
    in_left = pairs(np.bincount(flows.source + 1, flows.count))
    in_right = pairs(np.bincount(flows.target + 1, flows.count))
    together = pairs(flows.count)
    if together == in_left == in_right:
        return 1.0
    expected = in_left * in_right / pairs(np.array([len(left)]))
    return (together - expected) / ((in_left + in_right) / 2 - expected)
