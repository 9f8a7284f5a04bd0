"""Lays out sets as unit vectors whose dot products are their Jaccard similarities.

Half their squared distance is then the Jaccard distance. So every method takes them, and
K-means on them is kernel K-means.
"""

from dataclasses import replace
from typing import Any

import numpy as np
from scipy import sparse

from sweepscope.data.arrays.distinct import row_hashes
from sweepscope.data.records import Transform
from sweepscope.execution import one_native_thread, run_slices

MOST_EXACT = 1_500
"""The exact layout has a column for each distinct set."""
HASHES = 512
ROWS_PER_SLICE = 2_048


def as_sets(values: Any) -> sparse.csr_array:
    """1 where a value is above 0. An empty row holds a last item of its own, "nothing"."""
    held = sparse.csr_array(values > 0)
    empty = sparse.csr_array(np.diff(held.indptr)[:, None] == 0)
    return sparse.hstack([held, empty], "csr", float)


def fit_sets(sets: sparse.csr_array, transform: Transform) -> tuple[Transform, list[str]]:
    first = np.unique(row_hashes(sets), return_index=True)[1]
    if len(first) > MOST_EXACT:
        return transform, [
            f"With over {MOST_EXACT:,} distinct rows, distances are estimated from {HASHES} "
            f"MinHash values. Their standard error is at most {HASHES**-0.5:.2f}."
        ]
    known = sets[first]
    with one_native_thread():
        sizes, axes = np.linalg.eigh(_similarities(known, known))
    # Distinct sets have a positive definite matrix.
    return replace(transform, sets=known, components=(axes / np.sqrt(sizes))[:, ::-1].copy()), []


def place_sets(sets: sparse.csr_array, transform: Transform) -> np.ndarray:
    _, first, inverse = np.unique(row_hashes(sets), return_index=True, return_inverse=True)
    distinct, known, axes = sets[first], transform.sets, transform.components
    if known is None or axes is None:
        return _min_hashes(distinct)[inverse]

    def place(start: int, stop: int) -> np.ndarray:
        similar = _similarities(distinct[start:stop], known)
        within = similar @ axes
        # A new set leaves the space of the known ones, and this keeps its distances to them exact.
        beyond = np.sqrt(np.maximum(1 - (within**2).sum(axis=1), 0)) * (similar.max(axis=1) < 1)
        return np.column_stack([within, beyond])

    with one_native_thread():
        return np.concatenate(run_slices(place, len(first), ROWS_PER_SLICE))[inverse]


def _similarities(some: sparse.csr_array, others: sparse.csr_array) -> np.ndarray:
    both = (some @ others.T).toarray()
    return np.asarray(both / (np.diff(some.indptr)[:, None] + np.diff(others.indptr) - both))


def _min_hashes(sets: sparse.csr_array) -> np.ndarray:
    """Two sets have the same first item in a random order as often as their Jaccard similarity.

    Each item has a random sign, so the products of different items cancel out.
    """
    rng, width = np.random.default_rng(0), sets.shape[1]
    signs = np.empty((HASHES, sets.shape[0]), np.float32)
    for row in signs:
        turns = 2 * rng.permutation(width) + rng.integers(2, size=width)
        row[:] = np.minimum.reduceat(turns[sets.indices], sets.indptr[:-1]) % 2 * 2 - 1
    return signs.T / np.float32(HASHES**0.5)
