"""The features, genes or terms that set rows apart, by effect size.

There are no p-values: the groups were chosen to differ, so a test of that would prove nothing.
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy import sparse

from sweepscope.data.source import Matrix
from sweepscope.execution import run_slices
from sweepscope.grouping.describe.ranking import best, ranked, rows_by_group

COLUMNS = ("name", "effect", "mean_in", "mean_out", "share_in", "share_out")
LEAST_SPREAD = 0.01
"""Of a column's spread over both sides. It keeps the effect of a perfect marker finite."""
VALUES_PER_BLOCK = 500_000


def markers(
    values: Matrix,
    names: Sequence[str],
    labels: np.ndarray,
    top: int | None = 20,
    *,
    higher_only: bool = False,
    inside: np.ndarray | None = None,
) -> pd.DataFrame:
    """For each group, the columns in which it differs most from all other rows `inside`."""
    compared = np.arange(len(labels)) if inside is None else np.flatnonzero(inside)
    members = [(group, compared[at]) for group, at in rows_by_group(labels[compared]).items()]
    if len(members) < 2 or not len(names):
        return ranked([], COLUMNS)
    sums = _Sums(values, names)
    total = sums.of(compared)

    def describe(at: int, _: int) -> tuple[int, dict[str, np.ndarray]]:
        group, rows = members[at]
        own = sums.of(rows)
        return group, sums.compare(own, total - own, top, higher_only)

    return ranked(run_slices(describe, len(members), 1), COLUMNS)


def contrast(
    values: Matrix, names: Sequence[str], rows: np.ndarray, others: np.ndarray, top: int | None = 10
) -> pd.DataFrame:
    """The columns in which two sets of rows differ most. A positive effect is higher in `rows`."""
    if not (len(rows) and len(others) and len(names)):
        return ranked([], COLUMNS)[list(COLUMNS)]
    sums = _Sums(values, names)
    return pd.DataFrame(sums.compare(sums.of(rows), sums.of(others), top, False))


class _Sums:
    """Column sums of some rows: their number, values, squares and values that are not zero."""

    def __init__(self, values: Matrix, names: Sequence[str]) -> None:
        self.values, self.names = values, np.array(names, object)
        # Squares of values far from zero would lose the digits that hold their variance.
        self.origin = 0.0 if sparse.issparse(values) else values[0].astype(float)
        self.block = max(VALUES_PER_BLOCK * values.shape[0] // max(values.size, 1), 1)

    def of(self, rows: np.ndarray) -> np.ndarray:
        width = len(self.names)
        sums = np.zeros((4, width))
        sums[0] = len(rows)
        for start in range(0, len(rows), self.block):
            some = rows[start : start + self.block]
            if isinstance(self.values, np.ndarray):
                # Column by column, since NumPy is slow to sum along short rows.
                part = self.values.take(some, axis=0).T
                moved = np.subtract(part, np.reshape(self.origin, (-1, 1)), order="C")
                present = np.not_equal(part, 0, order="C").sum(axis=1)
                sums[1:] += moved.sum(axis=1), np.einsum("ij,ij->i", moved, moved), present
            else:
                part = self.values[some]
                columns, data = part.indices.astype(np.intp), part.data.astype(float)
                sums[1:] += [np.bincount(columns, w, width) for w in (data, data**2, data != 0)]
        return sums

    def compare(
        self, inside: np.ndarray, outside: np.ndarray, top: int | None, higher_only: bool
    ) -> dict[str, np.ndarray]:
        """Cohen's d, with the two variances averaged so that the larger side does not rule."""
        sides = np.array([inside, outside, inside + outside])
        means, squares, shares = (sides[:, at] / sides[:, 0] for at in (1, 2, 3))
        variances = np.maximum(squares - means**2, 0)
        spread = np.sqrt(np.maximum(variances[:2].mean(axis=0), LEAST_SPREAD**2 * variances[2]))
        effect = (means[0] - means[1]) / np.where(variances[2] > 1e-12 * squares[2], spread, np.inf)
        chosen = best(effect if higher_only else np.abs(effect), top)
        found = self.names, effect, *(means[:2] + self.origin), *shares[:2]
        return {name: column[chosen] for name, column in zip(COLUMNS, found, strict=True)}
