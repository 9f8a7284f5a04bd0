"""What can be measured on one map beyond its metrics: label by label, and between labels."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from sweepscope.embedding.dendrogram import Dendrograms, compare_dendrograms
from sweepscope.embedding.neighbors import nearest
from sweepscope.embedding.quality import measure
from sweepscope.embedding.quality.rows import LOF_NEIGHBORS, outlier_factors
from sweepscope.embedding.records import Quality
from sweepscope.embedding.reference import Reference
from sweepscope.tuning.records import Labels, Run

OUTLIER_LOF = 1.5
PIECE_NEIGHBORS = 15
SMALLEST_PIECE = 0.05
"""As a share of its label."""
FEWEST_ROWS = 10
"""A piece, or a label, with fewer rows says nothing about the map."""
FIRM_LINKS, FIRM_SHARE = 8, 0.1
"""So many links out of a piece, or that share, are no strays. A cut through a line crosses 28."""
ROWS_PER_CELL = 4


@dataclass(frozen=True, eq=False)
class Inspection:
    reference: Reference
    labels: Labels
    coordinates: np.ndarray
    quality: Quality

    @classmethod
    def of(cls, reference: Reference, labels: Labels, coordinates: np.ndarray) -> Self:
        return cls(reference, labels, coordinates, measure(reference, coordinates, labels.codes))

    @property
    def run(self) -> Run:
        return Run(**vars(self.quality.metrics), tears=tuple(self.tears.tolist()))

    @cached_property
    def dendrograms(self) -> Dendrograms:
        labels = self.labels
        return compare_dendrograms(self.reference, self.coordinates, labels.codes, labels.names)

    @cached_property
    def sizes(self) -> np.ndarray:
        return np.bincount(self.labels.codes + 1, minlength=len(self.labels.names) + 1)[1:]

    def mean_by_label(self, values: np.ndarray) -> np.ndarray:
        return np.bincount(self.labels.codes + 1, values, len(self.sizes) + 1)[1:] / self.sizes

    @cached_property
    def data_neighbors(self) -> np.ndarray:
        return self.reference.neighbors(self.quality.metrics.k).indices

    @cached_property
    def mixing(self) -> tuple[sparse.csr_array, sparse.csr_array]:
        """The share of each label's neighbours that carry each label: in the data, on the map."""
        on_map = nearest(self.coordinates, self.quality.metrics.k).indices
        return self._mixing(self.data_neighbors), self._mixing(on_map)

    @cached_property
    def pieces(self) -> np.ndarray:
        """Each row's piece of its label on the map; -1 for rows in none of any size.

        A piece is joined by mutual nearest neighbours within the label, so that neither rows of
        other labels in between nor one stray row in a gap can change it.
        """
        codes = self.labels.codes
        apart = 2.0 * (float(np.ptp(self.coordinates)) or 1) * codes
        pieces = islands(np.column_stack([self.coordinates, apart]), codes)
        least = np.maximum(SMALLEST_PIECE * self.sizes[codes], FEWEST_ROWS)
        return np.where((codes >= 0) & (np.bincount(pieces)[pieces] >= least), pieces, -1)

    @cached_property
    def piece_counts(self) -> np.ndarray:
        pieces, first = np.unique(self.pieces, return_index=True)
        counts = np.bincount(self.labels.codes[first[pieces >= 0]], minlength=len(self.sizes))
        return np.maximum(counts, 1)

    @cached_property
    def tears(self) -> np.ndarray:
        """For each label, its pieces on the map less those that they make in the data.

        The data is cut into pieces as the map is, and a piece of the map belongs where most of its
        rows' true neighbours lie, unless only stray links lead out of it. So a ring that is cut
        counts, however small a share of its links the cut crosses.
        """
        codes, pieces = self.labels.codes, self.pieces
        others = self.reference.neighbors(PIECE_NEIGHBORS).indices
        links = _mutual(others, codes)
        in_data = connected_components(links, directed=False)[1]
        homes: Counter[tuple[int, int]] = Counter()
        for piece in np.unique(pieces[(pieces >= 0) & (self.piece_counts[codes] > 1)]):
            rows = np.flatnonzero(pieces == piece)
            code, near, leaving = codes[rows[0]], others[rows], pieces[links[rows].indices] != piece
            near = near[codes[near] == code]
            if len(near) and leaving.sum() >= min(FIRM_LINKS, FIRM_SHARE * len(leaving)):
                homes[code, int(np.bincount(in_data[near]).argmax())] += 1
        tears = np.zeros(len(self.sizes), int)
        for (code, _), count in homes.items():
            tears[code] += count - 1
        return tears

    @cached_property
    def squares(self) -> tuple[np.ndarray, int]:
        """Each row's square in a grid over the plot, and the number of squares."""
        plane = self.coordinates[:, :2] - self.coordinates[:, :2].min(axis=0)
        side = int(np.clip(np.sqrt(len(plane) / ROWS_PER_CELL), 2, 100))
        places = np.minimum((plane * (side / (plane.max() or 1))).astype(int), side - 1)
        return places[:, 0] * side + places[:, 1], int(np.prod(places.max(axis=0) + 1))

    @cached_property
    def outliers(self) -> np.ndarray:
        return self.quality.rows.lof > OUTLIER_LOF

    @property
    def outliers_in_data(self) -> np.ndarray:
        space = self.reference
        factors = space.keep(
            "outlier factors", lambda: outlier_factors(space.values, space.neighbors(LOF_NEIGHBORS))
        )
        return factors > OUTLIER_LOF

    def _mixing(self, neighbors: np.ndarray) -> sparse.csr_array:
        codes = self.labels.codes
        rows, places = np.nonzero((codes[neighbors] >= 0) & (codes >= 0)[:, None])
        own, other = codes[rows], codes[neighbors[rows, places]]
        shares = 1 / (self.sizes[own] * neighbors.shape[1])
        return sparse.csr_array((shares, (own, other)), (len(self.sizes),) * 2)


def islands(points: np.ndarray, codes: np.ndarray | None = None) -> np.ndarray:
    """Each row's island: the rows joined to it by mutual nearest neighbours of the same code."""
    links = _mutual(nearest(points, PIECE_NEIGHBORS).indices, codes)
    return connected_components(links, directed=False)[1]


def _mutual(others: np.ndarray, codes: np.ndarray | None) -> sparse.csr_array:
    count = len(others)
    rows, places = np.nonzero(others >= 0 if codes is None else codes[others] == codes[:, None])
    links = sparse.csr_array((np.ones(len(rows)), (rows, others[rows, places])), (count, count))
    return links * links.T
