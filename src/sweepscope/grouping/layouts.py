"""1D and 2D layouts of the pooled groups, each with a measure of how faithful it is."""

from dataclasses import dataclass

import numpy as np

from sweepscope.data.arrays.distinct import distinct_rows
from sweepscope.embedding.methods import find_method, method_names
from sweepscope.embedding.quality import neighborhood_scores
from sweepscope.embedding.reference import Reference
from sweepscope.errors import InputError
from sweepscope.grouping.cluster_scores import nearest_centres
from sweepscope.grouping.pool import Pool

LEAF_ORDER = "leaves"
DEFAULT_LAYOUTS = {1: LEAF_ORDER, 2: "pacmap"}
LINKED_GROUPS = 5_000
"""The tree needs all pairs, so further groups stand beside their nearest linked one."""
FEWEST_TO_SCORE = 4


@dataclass(frozen=True, eq=False)
class Layout:
    method: str
    coordinates: np.ndarray
    """A row for each group of the pool, and one or two columns."""
    trustworthiness: float | None
    continuity: float | None

    @property
    def quality(self) -> float:
        """What layouts are ranked by."""
        return ((self.trustworthiness or 0) + (self.continuity or 0)) / 2


def layout_methods(dimensions: int) -> list[str]:
    if dimensions not in DEFAULT_LAYOUTS:
        raise InputError(f"A layout has 1 or 2 dimensions, not {dimensions!r}.")
    return [LEAF_ORDER] * (dimensions == 1) + method_names()


def lay_out(pool: Pool, method: str, dimensions: int) -> Layout:
    """Identical groups share a place, and count once in the layout and in its scores."""
    distinct = distinct_rows(pool.points)
    points = pool.points[distinct.first]
    if len(points) < 2:
        return Layout(method, np.zeros((len(pool.points), dimensions), np.float32), None, None)
    reference = Reference(points)
    if method == LEAF_ORDER:
        places = _leaf_positions(points)[:, None]
    else:
        places = find_method(method).embed(reference, {}, 0, dimensions).coordinates
    scored = len(points) >= FEWEST_TO_SCORE
    scores = neighborhood_scores(reference, places) if scored else (None, None)
    return Layout(method, places[distinct.inverse].astype(np.float32), *scores)


def _leaf_positions(points: np.ndarray) -> np.ndarray:
    from scipy.cluster import hierarchy

    linked = points[:: -(-len(points) // LINKED_GROUPS)]
    ranks = np.argsort(hierarchy.leaves_list(hierarchy.linkage(linked, "average")))
    return ranks[nearest_centres(points, linked)] / (len(linked) - 1)
