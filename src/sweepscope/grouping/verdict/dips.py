"""Tests for a dip in density between the centres of neighbouring groups."""

from typing import NamedTuple

import numpy as np

from sweepscope.data.arrays import group_sums
from sweepscope.grouping.records import NOISE
from sweepscope.kernels.dips import along_line, deepest_dip

DIVIDED = 2.5
"""The strength from which a dip is said to divide two groups."""
NEIGHBOURS_TESTED = 4


class Dip(NamedTuple):
    strength: float
    """In standard errors."""
    depth: float
    """How far density falls below the lower of the two centres, from 0 to 1."""


class Centres:
    """Groups of points that can be tested in pairs, and merged."""

    def __init__(self, points: np.ndarray, labels: np.ndarray, count: int = 0) -> None:
        self.labels = labels.astype(np.int64)
        self.sizes = np.bincount(labels[labels != NOISE], minlength=count).astype(float)
        sums = group_sums(points, labels, len(self.sizes))
        self._norms = np.square(points).sum(axis=1)
        self._products = sums @ points.T
        self._gram = sums @ sums.T

    def dip(self, a: int, b: int) -> Dip:
        """The deepest dip in the two groups' points, projected on the line between the centres."""
        counts = along_line(self._norms, self.labels, self._products, self._gram, self.sizes, a, b)
        strength, level = deepest_dip(counts)
        return Dip(strength, max(1 - level, 0.0))

    def merge(self, a: int, b: int) -> None:
        self.labels[self.labels == b] = a
        for sums in (self._products, self._gram, self._gram.T):
            sums[a] += sums[b]
        self.sizes[a], self.sizes[b] = self.sizes[a] + self.sizes[b], 0

    def squared_distances(self) -> np.ndarray:
        """Between centres; infinite for a group without points."""
        sizes = np.maximum(self.sizes, 1)
        products = self._gram / np.outer(sizes, sizes)
        own = np.where(self.sizes > 0, products.diagonal(), np.inf)
        apart = own[:, None] + own - 2 * products
        np.fill_diagonal(apart, np.inf)
        return apart


def weakest_dips(centres: Centres) -> dict[int, tuple[int, Dip]]:
    """For each group, the neighbour from which it is least divided, and the dip between them."""
    apart, weakest = centres.squared_distances(), {}
    for a, nearest in enumerate(np.argsort(apart, kind="stable")[:, :NEIGHBOURS_TESTED].tolist()):
        dips = [(b, centres.dip(a, b)) for b in nearest if _adjacent(apart, a, b)]
        if dips:
            weakest[a] = min(dips, key=lambda found: found[1].strength)
    return weakest


def merge_undivided(centres: Centres, strength: float) -> np.ndarray:
    """Merge neighbours, cheapest first by Ward's cost, until a dip divides each pair.

    Small parts of one group merge first, so the tests between real groups have all their points.
    Returns the labels that are left, numbered from 0.
    """
    settled = np.tri(len(centres.sizes), dtype=bool)
    while True:
        apart, sizes = centres.squared_distances(), np.maximum(centres.sizes, 1)
        first, second = np.nonzero(np.isfinite(apart) & ~settled)
        costs = apart[first, second] / (1 / sizes[first] + 1 / sizes[second])
        for at in np.argsort(costs, kind="stable"):
            a, b = int(first[at]), int(second[at])
            settled[a, b] = True
            if _adjacent(apart, a, b) and centres.dip(a, b).strength < strength:
                centres.merge(a, b)
                settled[a, a + 1 :] = settled[:a, a] = False
                break
        else:
            return np.unique(centres.labels, return_inverse=True)[1]


def _adjacent(apart: np.ndarray, a: int, b: int) -> bool:
    """Whether no third centre is nearer than these two to the point halfway between them."""
    return bool(np.isfinite(apart[a, b])) and not (apart[a] + apart[b] < apart[a, b]).any()
