"""The points on which the verdict looks for dips in density."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from sweepscope.data.arrays.components import principal_axes, principal_components
from sweepscope.data.arrays.distinct import distinct_rows

MOST_ROWS = 20_000
MOST_WIDE_ROWS = 6_000
WIDE = 8
"""With more columns than this, finding neighbours takes time in the square of the rows."""
MOST_COLUMNS = 50
FEWEST_GRID_LEVELS = 4


@dataclass(frozen=True, eq=False)
class Sample:
    rows: np.ndarray
    """In random order, so that the first few are a sample too."""
    points: np.ndarray
    """Centred, with unit spread overall."""


def sample_features(values: np.ndarray) -> Sample:
    """Rounding and copies would both fake dips, so the one is undone and the other dropped."""
    rng = np.random.default_rng(0)
    rows = rng.permutation(len(values))[: MOST_WIDE_ROWS if values.shape[1] > WIDE else MOST_ROWS]
    points = values[rows].astype(float)
    if not points.size:
        return Sample(rows, points)
    distinct = distinct_rows(points).first
    if points.shape[1] > MOST_COLUMNS:
        reduced = principal_components(points[distinct], MOST_COLUMNS)
        return _scaled(rows[distinct], reduced)
    if len(distinct) == 1:
        return _scaled(rows[:1], points[:1])
    levels = [np.unique(column) for column in points.T]
    # Where values repeat across distinct rows, or there are only a few, copies are real mass.
    if 2 * max(map(len, levels)) > len(distinct) > len(rows) ** 0.5:
        rows, points = rows[distinct], points[distinct]
    steps = np.array([np.diff(each).min() if len(each) > 1 else 0.0 for each in levels])
    on_grid = [FEWEST_GRID_LEVELS <= len(each) <= len(distinct) / 2 for each in levels]
    steps *= np.where(on_grid, 1, 1e-3)
    return _scaled(rows, points + steps * rng.uniform(-0.5, 0.5, points.shape))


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
