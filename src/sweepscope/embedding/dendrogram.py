"""Dendrograms of label centroids in the reference space and on the map, and how they differ."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform

from sweepscope.data.arrays import centroids
from sweepscope.data.arrays.metric import norm_order
from sweepscope.embedding.reference import Reference

MOST_LEAVES = 150
"""With more labels than this, the largest are the leaves."""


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


def compare_dendrograms(
    reference: Reference, coordinates: np.ndarray, codes: np.ndarray, names: Sequence[str]
) -> Dendrograms:
    """UPGMA over the centroids of the labels that have rows, in the data and on the map."""
    sizes = np.bincount(codes[codes >= 0], minlength=len(names))
    kept = np.sort(np.argsort(-sizes, kind="stable")[: min(MOST_LEAVES, np.count_nonzero(sizes))])
    leaves = tuple(names[code] for code in kept)
    if len(leaves) < 2:
        return Dendrograms(leaves, np.empty((0, 4)), np.empty((0, 4)), None, None, ())
    metric = "cityblock" if norm_order(reference.metric) == 1 else "euclidean"
    in_data, on_map = (
        hierarchy.linkage(centroids(values, codes, len(names))[kept], "average", distance)
        for values, distance in ((reference.values, metric), (coordinates, "euclidean"))
    )
    if len(leaves) < 3:
        return Dendrograms(leaves, in_data, on_map, None, None, ())
    heights = np.array([hierarchy.cophenet(in_data), hierarchy.cophenet(on_map)])
    cophenetic = float(np.corrcoef(heights)[0, 1]) if np.ptp(heights, axis=1).all() else None
    data_branches, map_branches = _branches(in_data), _branches(on_map)
    shared = len(set(data_branches[:-1]) & set(map_branches[:-1])) / (len(leaves) - 2)
    moved = (_move(leaf, data_branches, map_branches) for leaf in _misplaced(*heights))
    return Dendrograms(leaves, in_data, on_map, cophenetic, shared, tuple(filter(None, moved)))


def newick(linkage: np.ndarray, leaves: Sequence[str]) -> str:
    """The tree as Newick text, with quoted names and a total height of 1."""
    texts = ["'" + leaf.replace("'", "''") + "'" for leaf in leaves]
    top = linkage[:, 2].max(initial=0) or 1
    heights = [0.0] * len(leaves) + list(linkage[:, 2] / top)
    for *children, height, _ in linkage:
        parts = (f"{texts[at]}:{height / top - heights[at]:.2f}" for at in map(int, children))
        texts.append(f"({','.join(parts)})")
    return f"{texts[-1]};"


def _branches(linkage: np.ndarray) -> list[frozenset[int]]:
    """The leaves under each join, lowest join first."""
    count = len(linkage) + 1
    branches = [frozenset([leaf]) for leaf in range(count)]
    for left, right in linkage[:, :2].astype(int):
        branches.append(branches[left] | branches[right])
    return branches[count:]


def _misplaced(data_heights: np.ndarray, map_heights: np.ndarray) -> list[int]:
    """A few leaves without which the two trees agree, the worst first.

    Naming every leaf whose sibling changed would blame the ones that a moved leaf left or joined.
    Two trees agree when, of every three leaves, the same two join first.
    """
    first_in_data, first_on_map = (
        square[:, :, None] < square[:, None, :]
        for square in (squareform(data_heights), squareform(map_heights))
    )
    conflicts = np.array(np.nonzero(first_in_data != first_on_map))
    misplaced = []
    while conflicts.shape[1]:
        leaf = int(np.bincount(conflicts.ravel()).argmax())
        conflicts = conflicts[:, (conflicts != leaf).all(axis=0)]
        misplaced.append(leaf)
    return misplaced


def _move(
    leaf: int, data_branches: list[frozenset[int]], map_branches: list[frozenset[int]]
) -> MovedBranch | None:
    """The company that a leaf first meets where its two paths to the root part."""
    paths = ([each for each in tree if leaf in each] for tree in (data_branches, map_branches))
    together = frozenset([leaf])
    for in_data, on_map in zip(*paths, strict=False):
        if in_data != on_map:
            return MovedBranch(
                leaf, tuple(sorted(in_data - together)), tuple(sorted(on_map - together))
            )
        together = in_data
    return None
