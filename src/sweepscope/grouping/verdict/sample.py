"""The points on which the verdict looks for dips in density."""

from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse

from sweepscope.data.arrays.components import principal_axes, principal_components
from sweepscope.data.arrays.distinct import distinct_rows
from sweepscope.data.records import Prepared
from sweepscope.grouping.method import Space
from sweepscope.grouping.text.corpus import Corpus

MOST_ROWS = 20_000
MOST_WIDE_ROWS = 6_000
WIDE = 8
"""With more columns than this, finding neighbours takes time in the square of the rows."""
MOST_COLUMNS = 50
SMALL_PANEL = 5
"""Genes for each component."""
FEWEST_GRID_LEVELS = 4


@dataclass(frozen=True, eq=False)
class Sample:
    rows: np.ndarray
    """In random order, so that the first few are a sample too."""
    points: np.ndarray
    """Centred, with unit spread overall."""
    sharp: Sample | None = None
    """The same rows with their yes-or-no columns unblurred, if they have any."""


def sample_of(space: Space, most_groups: int) -> Sample:
    if isinstance(space, Corpus):
        return sample_documents(space.tfidf, most_groups)
    assert isinstance(space, Prepared), "A method's space must extend Prepared or Corpus."
    return sample_features(_above_noise(space))


def _above_noise(space: Prepared) -> np.ndarray:
    """The components of a small panel keep each rare gene's gap between none and some.

    So only those count that noise could not give (Marchenko and Pastur, 1967).
    """
    transform, (rows, kept) = space.transform, space.values.shape
    genes, counted = len(transform.inputs), transform.library_size is not None
    if not counted or transform.components is None or genes > SMALL_PANEL * kept:
        return space.values
    real = np.count_nonzero(space.values.var(axis=0) > (1 + (genes / rows) ** 0.5) ** 2)
    return space.values[:, : max(real, 1)]


def sample_features(values: np.ndarray) -> Sample:
    """Rounding and copies would both fake dips, so the one is undone and the other dropped."""
    rng = np.random.default_rng(0)
    rows = rng.permutation(len(values))[: MOST_WIDE_ROWS if values.shape[1] > WIDE else MOST_ROWS]
    points = values[rows].astype(float)
    if not points.size:
        return Sample(rows, points)
    distinct = distinct_rows(points).first
    if len(distinct) == 1:
        return _scaled(rows[:1], points[:1])
    if points.shape[1] > MOST_COLUMNS:
        return _scaled(rows[distinct], principal_components(points[distinct], MOST_COLUMNS))
    gaps = np.diff(np.sort(points, axis=0), axis=0)
    levels = np.count_nonzero(gaps, axis=0) + 1
    # Where values repeat across distinct rows, or there are only a few, copies are real mass.
    if 2 * levels.max() > len(distinct) > len(rows) ** 0.5:
        rows, points = rows[distinct], points[distinct]
    steps = np.min(gaps, axis=0, where=gaps > 0, initial=np.inf)
    steps = np.where(levels > 1, steps, 0) * np.where(levels <= len(distinct) / 2, 1, 1e-3)
    jitter = steps * rng.uniform(-0.5, 0.5, points.shape)
    # Yes or no is the coarsest rounding of all: it proves no gap, but does show where to cut.
    coarse = (levels > 1) & (levels < FEWEST_GRID_LEVELS)
    sharp = _scaled(rows, points + jitter * np.where(coarse, 1e-3, 1)) if coarse.any() else None
    return replace(_scaled(rows, points + jitter), sharp=sharp)


def sample_documents(tfidf: sparse.csr_array, dimensions: int) -> Sample:
    """Documents by their first principal components."""
    rows = np.random.default_rng(0).permutation(np.flatnonzero(np.diff(tfidf.indptr)))
    rows = rows[:MOST_WIDE_ROWS]
    points = document_components(tfidf[rows], min(dimensions, MOST_COLUMNS))
    distinct = distinct_rows(points).first
    return _scaled(rows[distinct], points[distinct].astype(float))


def document_components(tfidf: sparse.csr_array, most: int) -> np.ndarray:
    mean = tfidf.mean(axis=0)
    axes = principal_axes(tfidf, max(min(most, min(tfidf.shape) - 1), 1), mean)
    return tfidf @ axes - mean @ axes


def _scaled(rows: np.ndarray, points: np.ndarray) -> Sample:
    centred = points - points.mean(axis=0)
    return Sample(rows, centred / (centred.std() or 1))
