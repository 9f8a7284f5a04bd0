"""The choices that turn a source into a dataset."""

from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
import pandas as pd

from sweepscope.data.arrays.metric import Metric
from sweepscope.data.encoder.vectors import Encoder

PLACES = "places"
"""The value of `use` that makes the places the features."""
COLUMNS = "columns"
"""The value of `use` that takes the default columns, although there are places or texts."""
NONE = "none"
"""The value of `graph`, `correct` or `encoder` that does without one."""

Scale = Literal["standard", "log", "robust", "none"]
type Codes = dict[str, tuple[float, ...]]


@dataclass(frozen=True)
class Roles:
    """Which columns play which part, by their exact names in `Dataset.table`."""

    id: str | None = None
    columns: tuple[str, ...] = ()
    """The feature columns that the user named. `Dataset.basis` has those in use."""
    label: str | None = None
    batch: str | None = None
    text: tuple[str, ...] = ()
    lon: str | None = None
    lat: str | None = None
    x: str | None = None
    y: str | None = None
    time: str | None = None

    @property
    def place(self) -> tuple[str, ...]:
        """The two coordinate columns, or none."""
        pair = (self.lon, self.lat) if self.lon else (self.x, self.y)
        return tuple(name for name in pair if name)


@dataclass(frozen=True)
class Prior:
    """What is taken from the earlier work in an AnnData, where no option says otherwise."""

    matrix: str | None = None
    """The key of the matrix that its graph was built on."""
    n_pcs: int | None = None
    metric: Metric | None = None
    graph: str | None = None
    """The key in .obsp, if the graph itself is in use."""
    n_neighbors: int = 15
    rebuildable: bool = False
    """Whether the features' nearest neighbours give such a graph. Not so after BBKNN."""
    links: int = 0
    genes: tuple[str, ...] = ()
    """Those that are marked as highly variable."""
    notes: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Recipe:
    """All that turns a source into a dataset. Each round of a study stores its own."""

    roles: Roles = field(default_factory=Roles)
    use: str | None = None
    scale: Scale | None = None
    metric: Metric | None = None
    rows: np.ndarray | None = None
    """Ascending positions in the source of the rows in use; None for all."""
    joined: pd.DataFrame | None = None
    """Columns of a second table, aligned to the source rows."""
    shapes: dict[str, Any] | None = None
    """A GeoJSON FeatureCollection; each feature's `id` is `str()` of a row id."""
    notes: tuple[str, ...] = ()
    """Which rows were left out, and why."""
    exclude: tuple[str, ...] = ()
    drop_duplicates: bool = False
    decimal: str | None = None
    dayfirst: bool | None = None
    chosen: np.ndarray | None = None
    """The positions that a subset asked for, before any row was left out; None for all."""
    join_notes: tuple[str, ...] = ()
    """How the second table and the shapes matched the rows."""
    files: tuple[str, ...] = ()
    """The marks of the files that they came from."""
    yearfirst: bool = False
    missing: tuple[float, ...] | None = ()
    """Numbers that the user named as missing values, beside those found. None keeps all."""
    codes: Codes = field(default_factory=dict)
    """For each feature, the numbers that are taken as missing."""
    n_pcs: int | None = None
    graph: str | None = None
    correct: Literal["harmony"] | None = None
    prior: Prior = field(default_factory=Prior)
    encoder: Encoder | None = None
    """If there is one, the features are the meanings of the texts."""
    by_words: bool = False
    """Whether the user has declined an encoder."""

    @property
    def components(self) -> int | None:
        """How many components to keep, if the user or the file has said."""
        return self.n_pcs or self.prior.n_pcs

    @property
    def date_order(self) -> str | None:
        """What a date of three bare numbers starts with, if the user has said."""
        return (
            "year" if self.yearfirst else {True: "day", False: "month", None: None}[self.dayfirst]
        )
