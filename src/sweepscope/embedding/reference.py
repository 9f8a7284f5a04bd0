"""The space that maps are made from and measured against, and the work that they share."""

import threading
from collections.abc import Callable, Hashable
from typing import Any, Self

import numpy as np

from sweepscope.data.arrays.components import principal_components
from sweepscope.data.arrays.distinct import Distinct, distinct_rows
from sweepscope.data.arrays.metric import Metric
from sweepscope.data.dataset import Prepared
from sweepscope.embedding.neighbors import Neighbors, ScaledRows, nearest

WIDEST = 100
"""Wider features are cut to this many principal components."""
GRAPH_STEP = 96
"""Graphs for maps grow by this many neighbours, which covers every method's defaults."""
CUTS_KEPT = 3


class Reference:
    """Rows as given. What is derived from them is computed once, whichever thread asks first."""

    def __init__(
        self, values: np.ndarray, metric: Metric = "euclidean", source_width: int | None = None
    ) -> None:
        self.values = values
        self.metric = metric
        self.source_width = source_width or values.shape[1]
        """The width of the features before they were cut to principal components."""
        self._kept: dict[Hashable, Any] = {}
        self._locks: dict[Hashable, threading.Lock] = {}

    @classmethod
    def of(cls, prepared: Prepared) -> Self:
        """The reference space of a round: the features, cut to 100 components when wider."""
        values = prepared.values
        # Components keep straight distances, but not Manhattan ones.
        if values.shape[1] <= WIDEST or prepared.metric == "manhattan":
            return cls(values, prepared.metric)
        cut = principal_components(values, min(WIDEST, len(values)))
        distinct = distinct_rows(values)
        return cls(cut[distinct.first[distinct.inverse]], prepared.metric, values.shape[1])

    def __len__(self) -> int:
        return len(self.values)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.values, self.metric, self.source_width)

    @property
    def width(self) -> int:
        return self.values.shape[1]

    @property
    def notes(self) -> tuple[str, ...]:
        notes = []
        if self.width < self.source_width:
            notes.append(
                f"Maps are measured against the first {self.width} principal components of the "
                f"{self.source_width:,} features."
            )
        if repeats := len(self) - len(self.distinct):
            notes.append(f"{repeats:,} of the rows repeat an earlier one and share its position.")
        return tuple(notes)

    def take(self, rows: np.ndarray) -> Self:
        """Some of the rows, in the same space."""
        return type(self)(self.values[rows], self.metric, self.source_width)

    def keep[Kept](self, key: Hashable, make: Callable[[], Kept]) -> Kept:
        """`make()`, computed on the first call with this key."""
        with self._lock(key):
            if key not in self._kept:
                self._kept[key] = make()
            return self._kept[key]

    @property
    def distinct(self) -> Distinct:
        return self.keep("distinct", lambda: distinct_rows(self.values))

    @property
    def points(self) -> ScaledRows:
        return self.keep("points", lambda: ScaledRows(self.values, self.metric))

    def components(self, count: int, solver: str = "full") -> np.ndarray:
        """Each row's scores on the first `count` principal components."""
        return principal_components(self.values, count, solver)

    def start(self, dimensions: int) -> np.ndarray:
        """The leading components, in units of the range of all the values."""
        extent = float(self.values.max()) - float(self.values.min()) or 1
        leading = self.keep("start", lambda: principal_components(self.points.values, 3))
        return leading[:, :dimensions] * (self.points.unit / extent)

    def neighbors(self, k: int, *, with_room: bool = False) -> Neighbors:
        """Each row's k nearest others. `with_room` finds more, for later calls to slice."""
        k = min(k, len(self) - 1)
        with self._lock("graph"):
            graph = self._kept.get("graph")
            if graph is None or graph.indices.shape[1] < k:
                wanted = k + -k % GRAPH_STEP if with_room else k
                graph = self._kept["graph"] = nearest(self.points, wanted)
        return graph.first(k)

    def cut(self, n_pcs: int, solver: str = "full") -> Reference:
        """What a method lays out: the distinct rows, on `n_pcs` components if that is fewer."""
        whole = n_pcs >= self.width
        if whole and len(self.distinct) == len(self):
            return self
        key = None if whole else (n_pcs, solver)
        with self._lock("cuts"):
            cuts = self._kept.setdefault("cuts", {})
            if key not in cuts:
                values = self.values if whole else self.components(n_pcs, solver)
                cuts[key] = Reference(values[self.distinct.first], self.metric)
            cuts[key] = cuts.pop(key)
            if len(cuts) > CUTS_KEPT:
                del cuts[next(iter(cuts))]
            return cuts[key]

    def _lock(self, key: Hashable) -> threading.Lock:
        return self._locks.setdefault(key, threading.Lock())
