"""Prepared features, and the fitted steps that made them."""

from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from sweepscope.data.metric import Metric


@dataclass(frozen=True, eq=False)
class Transform:
    """What preparation learned, in the order in which it applies. None skips a step."""

    inputs: tuple[str, ...] = ()
    """The columns or genes that are used."""
    categories: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """For each categorical column, the values that have an indicator."""
    library_size: float | None = None
    """Each row is scaled to this sum, and log1p is taken."""
    fill: np.ndarray | None = None
    """Takes the place of a missing or infinite value."""
    ceiling: np.ndarray | None = None
    centre: np.ndarray | None = None
    spread: np.ndarray | None = None
    components: np.ndarray | None = None
    """Principal axes, a column each."""


@dataclass(frozen=True, eq=False)
class Prepared:
    """Features ready for a method: dense, finite, C-ordered, read-only, a row for each row."""

    values: np.ndarray
    names: tuple[str, ...]
    metric: Metric = "euclidean"
    unit: str = "the data's own units"
    """The unit of a distance such as eps."""
    notes: tuple[str, ...] = ()
    """What preparation did."""
    transform: Transform = field(default_factory=Transform)

    def take(self, rows: np.ndarray) -> Self:
        """The same preparation on some of the rows."""
        return replace(self, values=self.values[rows])
