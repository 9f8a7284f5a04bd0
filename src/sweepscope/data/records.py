"""Prepared features, and the fitted steps that made them."""

from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np
from scipy import sparse

from sweepscope.data.arrays.metric import Metric

SMALLEST_INDUCED = 0.5
"""In a smaller share of the rows, too few of a row's neighbours are left."""


@dataclass(frozen=True, eq=False)
class Reduction:
    centre: np.ndarray
    axes: np.ndarray


@dataclass(frozen=True, eq=False)
class Correction:
    anchors: dict[str, tuple[np.ndarray, np.ndarray]]
    """For each batch, some of its rows before and after."""


@dataclass(frozen=True, eq=False)
class Graph:
    """A neighbour graph that came with the data."""

    name: str
    links: sparse.csr_array | None
    """Each once, above the diagonal. None where the rows must find new neighbours."""
    n_neighbors: int
    rebuildable: bool
    share: float = 1.0
    """Of the rows that it was made for."""

    def take(self, rows: np.ndarray) -> Self:
        if self.links is None:
            return self
        share = self.share * len(rows) / self.links.shape[0]
        too_few = self.rebuildable and share < SMALLEST_INDUCED
        return replace(self, links=None if too_few else self.links[rows][:, rows], share=share)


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
    floors: np.ndarray | None = None
    """For each column on a log scale, the value below which it is linear; 0 for the others."""
    ceiling: np.ndarray | None = None
    centre: np.ndarray | None = None
    spread: np.ndarray | None = None
    mixing: np.ndarray | None = None
    """Multiplies the scaled rows, to keep of each category what it shares with other columns."""
    sets: sparse.csr_array | None = None
    """Under Jaccard, the distinct rows. Similarities to them are what `components` applies to."""
    components: np.ndarray | None = None
    """Principal axes, a column each."""
    reduction: Reduction | None = None
    correction: Correction | None = None
    idle: tuple[str, ...] = ()
    """Columns that got no weight. They are no inputs, and still describe the groups."""

    @property
    def owners(self) -> np.ndarray:
        """For each matrix column, the position of the input that it came from."""
        widths = [len(self.categories.get(name, [name])) for name in self.inputs]
        return np.repeat(np.arange(len(widths)), widths)

    @property
    def logged(self) -> list[str]:
        """The inputs on a log scale."""
        return (
            [] if self.floors is None else [self.inputs[at] for at in self.owners[self.floors > 0]]
        )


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
    graph: Graph | None = None

    def __len__(self) -> int:
        return len(self.values)

    def take(self, rows: np.ndarray) -> Self:
        """The same preparation on some of the rows."""
        return replace(self, values=self.values[rows], graph=self.graph and self.graph.take(rows))
