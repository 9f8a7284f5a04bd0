"""The rows that the groups of one labeling share with the groups of another."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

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
    flows = overlap(left, right)
    sides = (np.bincount(side - NOISE, flows.count) for side in (flows.source, flows.target))
    in_left, in_right = (_pairs(sizes).sum() for sizes in sides)
    return float(_adjusted(_pairs(flows.count).sum(), in_left, in_right, len(left)))


def indicators(labelings: Sequence[np.ndarray]) -> tuple[sparse.csr_array, np.ndarray]:
    """Rows x the groups of all labelings, and the column where each begins, which is its noise."""
    starts = np.cumsum([0, *(int(labels.max(initial=0)) + 2 for labels in labelings)])
    columns = (np.column_stack(labelings) + (starts[:-1] - NOISE)).ravel()
    rows = np.arange(0, len(columns) + 1, len(labelings))
    marks = np.ones(len(columns)), columns, rows
    return sparse.csr_array(marks, (len(rows) - 1, starts[-1])), starts[:-1]


def adjusted_rands(lefts: Sequence[np.ndarray], rights: Sequence[np.ndarray]) -> np.ndarray:
    """`adjusted_rand` of each of `lefts` with each of `rights`."""
    (left, left_starts), (right, right_starts) = indicators(lefts), indicators(rights)
    counts = sparse.coo_array(left.T @ right)
    sides = zip((left_starts, right_starts), counts.coords, strict=True)
    which = tuple(np.searchsorted(starts, groups, "right") - 1 for starts, groups in sides)
    together = np.zeros((len(lefts), len(rights)))
    np.add.at(together, which, _pairs(counts.data))
    in_left = np.add.reduceat(_pairs(left.sum(axis=0)), left_starts)[:, None]
    in_right = np.add.reduceat(_pairs(right.sum(axis=0)), right_starts)
    return _adjusted(together, in_left, in_right, left.shape[0])


def _pairs(sizes: Any) -> Any:
    return sizes * (sizes - 1.0) / 2


def _adjusted(together: Any, in_left: Any, in_right: Any, rows: int) -> np.ndarray:
    expected = in_left * in_right / max(_pairs(rows), 1)
    equal = (together == in_left) & (together == in_right)
    room = np.where(equal, 1, (in_left + in_right) / 2 - expected)
    return np.where(equal, 1, (together - expected) / room)
