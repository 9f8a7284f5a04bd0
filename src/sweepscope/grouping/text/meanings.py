"""Texts as vectors, with the terms that describe them and the neighbours that refits share."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from sweepscope.data.arrays.distinct import distinct_rows
from sweepscope.data.records import Prepared
from sweepscope.embedding.neighbors import Neighbors, nearest
from sweepscope.grouping.text.corpus import Corpus

LISTED = 45
"""So many neighbours leave enough in any two thirds of the rows."""


@dataclass(eq=False)
class Whole:
    """All rows of a round. In hundreds of columns, finding neighbours takes longer than fitting."""

    prepared: Prepared

    @cached_property
    def listed(self) -> tuple[np.ndarray, Neighbors]:
        """The number of each row among the distinct ones, and their neighbours."""
        values, distinct = self.prepared.values, distinct_rows(self.prepared.values)
        return distinct.inverse, nearest(values[distinct.first], LISTED, self.prepared.metric)


@dataclass(frozen=True, eq=False, kw_only=True)
class Meanings(Prepared):
    corpus: Corpus
    """Of all rows. It has no part in a fit."""
    whole: Whole
    rows: np.ndarray
    """Positions in the whole."""

    @classmethod
    def of(cls, prepared: Prepared, corpus: Corpus) -> Self:
        rows = np.arange(len(prepared))
        return cls(**vars(prepared), corpus=corpus, whole=Whole(prepared), rows=rows)

    def take(self, rows: np.ndarray) -> Self:
        return replace(super().take(rows), rows=self.rows[rows])

    def neighbors(self, rows: np.ndarray, count: int) -> Neighbors:
        """Those of some distinct rows among themselves, read from the whole's where they last."""
        numbers, listed = self.whole.listed
        own, positions = numbers[self.rows[rows]], np.full(len(listed.indices), -1, np.int32)
        positions[own] = np.arange(len(own))
        indices = positions[listed.indices[own]]
        kept = (indices >= 0) & (np.cumsum(indices >= 0, axis=1) <= count)
        if (kept.sum(axis=1) < count).any():
            return nearest(self.values[rows], count, self.metric)
        return Neighbors(
            *(part[kept].reshape(len(own), count) for part in (indices, listed.distances[own]))
        )
