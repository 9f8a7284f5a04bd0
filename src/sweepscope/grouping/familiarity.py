"""The known rows nearest to new ones, and whether they are near enough to judge by."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from sweepscope.data.check.drift import FAMILIAR_SHARE
from sweepscope.execution import cores
from sweepscope.grouping.method import VOTERS

PROBED_ROWS = 2_000
SAME = 1e-6
"""Of the rows' extent. Nearer than this, a row is a copy."""


@dataclass(frozen=True, eq=False)
class Nearby:
    rows: np.ndarray
    """New rows x their nearest known rows."""
    weights: np.ndarray
    """The nearer count for more, and a copy for all."""
    strangeness: np.ndarray
    """The distance to the nearest, where 1 is the furthest that is usual among known rows."""

    def vote(self, labels: np.ndarray) -> np.ndarray:
        theirs = labels[self.rows]
        support = [(self.weights * (theirs == each[:, None])).sum(axis=1) for each in theirs.T]
        return theirs[np.arange(len(theirs)), np.argmax(support, axis=0)]

    def mean(self, values: np.ndarray, among: np.ndarray) -> np.ndarray:
        """Of known rows' values, over the neighbours that `among` flags; 0 where it flags none."""
        weights = self.weights * among
        return (weights * values[self.rows]).sum(axis=1) / weights.sum(axis=1).clip(1e-300)


def nearby(known: Any, new: Any, order: float = 2) -> Nearby:
    """Both are dense rows, or both sparse. `order` is that of the norm."""
    from sklearn.neighbors import NearestNeighbors

    # The search multiplies rows, which loses digits far from the origin.
    centre = None if sparse.issparse(known) else known.mean(axis=0, dtype=float)
    known, new = (each.astype(float) if centre is None else each - centre for each in (known, new))
    extent = abs(known).max() or 1
    count = known.shape[0]
    search = NearestNeighbors(n_neighbors=min(VOTERS, count), p=order, n_jobs=cores())
    search.fit(known / extent)
    probed = np.random.default_rng(0).permutation(count)[:PROBED_ROWS]
    own = search.kneighbors(known[probed] / extent)[0]
    gaps = np.where(own > SAME, own, np.inf).min(axis=1)
    reach = np.quantile(np.where(np.isfinite(gaps), gaps, SAME), FAMILIAR_SHARE, method="higher")
    distances, rows = search.kneighbors(new / extent)
    return Nearby(rows, distances.clip(SAME, 1e100) ** -2, distances[:, 0] / (reach + SAME))
