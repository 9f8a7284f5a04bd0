"""A dataset: source rows with ids, their roles, and prepared features."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, Self

import numpy as np
import pandas as pd

from sweepscope.data.metric import Metric
from sweepscope.data.source import Source


@dataclass(frozen=True)
class Roles:
    """Which columns play which part, by their exact names in `Dataset.table`."""

    id: str | None = None
    columns: tuple[str, ...] = ()
    label: str | None = None
    batch: str | None = None
    text: tuple[str, ...] = ()
    lon: str | None = None
    lat: str | None = None
    x: str | None = None
    y: str | None = None
    time: str | None = None


@dataclass(frozen=True, eq=False)
class Recipe:
    """All that turns a source into a dataset. Each round of a study stores its own."""

    roles: Roles = field(default_factory=Roles)
    use: str | None = None
    scale: Literal["standard", "none"] | None = None
    metric: Metric | None = None
    rows: np.ndarray | None = None
    """Ascending positions in the source of the rows in use; None for all."""
    joined: pd.DataFrame | None = None
    """Columns of a second table, aligned to the source rows."""
    shapes: dict[str, Any] | None = None
    """A GeoJSON FeatureCollection; each feature's `id` is `str()` of a row id."""
    notes: tuple[str, ...] = ()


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

    def take(self, rows: np.ndarray) -> Self:
        """The same preparation on some of the rows."""
        return replace(self, values=self.values[rows])


class Dataset:
    """What `load` returns. Every array and table has one entry for each row in use."""

    def __init__(
        self, source: Source, recipe: Recipe, stored: Callable[[], Prepared | None] | None = None
    ) -> None:
        """`stored` gives features that a study kept, which are then not prepared again."""
        self.source = source
        self.recipe = recipe
        self._stored = stored

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def roles(self) -> Roles:
        return self.recipe.roles

    @cached_property
    def rows(self) -> np.ndarray:
        """Positions in the source of the rows in use."""
        every = self.recipe.rows is None
        return np.arange(len(self.source.table)) if every else np.asarray(self.recipe.rows)
