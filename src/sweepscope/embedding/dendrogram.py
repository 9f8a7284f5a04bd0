"""Dendrograms of label centroids in the reference space and on the map, and how they differ."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class MovedBranch:
    """A label that joins other company on the map than in the data. Numbers index `leaves`."""

    leaf: int
    beside_in_data: tuple[int, ...]
    beside_on_map: tuple[int, ...]


@dataclass(frozen=True, eq=False)
class Dendrograms:
    leaves: tuple[str, ...]
    in_data: np.ndarray
    """A SciPy linkage matrix, by UPGMA."""
    on_map: np.ndarray
    cophenetic: float | None
    """Correlation of the heights at which pairs of leaves join. None below three leaves."""
    shared_branches: float | None
    """Share of the data's inner branches that the map has too. None below three leaves."""
    moved: tuple[MovedBranch, ...]
