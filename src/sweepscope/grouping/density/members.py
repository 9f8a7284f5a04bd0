"""The points of each group side by side, and samples of the groups that are too large."""

from dataclasses import dataclass

import numpy as np

from sweepscope.kernels.kdtree import Tree, as_runs

PAIR_WORK = 2.5e8
"""Groups are whole while their distinct rows squared, times (columns + 8), sum to this or less."""
ALWAYS_WHOLE = 100


@dataclass(frozen=True, eq=False)
class Members:
    runs: Tree
    points: np.ndarray
    groups: np.ndarray

    @property
    def counts(self) -> np.ndarray:
        return self.runs.stops - self.runs.starts

    def where(self, kept: np.ndarray) -> "Members":
        return _members(self.runs, kept, self.points[kept], self.groups[kept])

    def sample(self, priority: np.ndarray, most: int) -> "Members":
        """The `most` points of each group that have the lowest `priority`."""
        kept = np.ones(len(self.points), bool)
        for group in np.flatnonzero(self.counts > most):
            run = slice(self.runs.starts[group], self.runs.stops[group])
            kept[run][np.argpartition(priority[self.points[run]], most)[most:]] = False
        return self.where(np.flatnonzero(kept))

    def affordable(self) -> int:
        """The most points that a group may keep, if all pairs within groups are to be measured."""
        counts = np.sort(self.counts).astype(float)
        smaller = np.cumsum(counts**2) - counts**2
        pairs = PAIR_WORK / (len(self.runs.columns) + 7)
        caps = np.sqrt(np.maximum(pairs - smaller, 0) / np.arange(len(counts), 0, -1))
        return max(
            int(caps[caps < counts][0] if (caps < counts).any() else counts[-1]), ALWAYS_WHOLE
        )


def gather(tree: Tree, labels: np.ndarray, by_row: np.ndarray) -> Members:
    """The grouped points, in the order of `by_row` within each group."""
    grouped = by_row[labels[by_row] >= 0]
    narrow = labels[grouped].astype(np.min_scalar_type(labels.max()))  # Short keys sort by radix.
    points = grouped[np.argsort(narrow, kind="stable")]
    return _members(tree, points, points, labels[points].astype(np.int64))


def _members(source: Tree, taken: np.ndarray, points: np.ndarray, groups: np.ndarray) -> Members:
    columns = source.columns.take(taken, axis=1)
    runs = as_runs(columns, source.weights[taken], groups, source.manhattan)
    return Members(runs, points, groups)
