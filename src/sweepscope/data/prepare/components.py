"""Principal axes of a sparse matrix, the same on any number of cores."""

from typing import Any

import numpy as np
from scipy import sparse
from scipy.linalg import eigh
from scipy.sparse.linalg import LinearOperator, eigsh

from sweepscope.execution import one_native_thread, run_slices

BLOCK_ROWS = 4_096
WIDEST_DIRECT = 600
ROWS_A_THREAD = 16_384
TOLERANCE = 1e-5


def principal_axes(
    matrix: sparse.csr_matrix, mean: np.ndarray, spread: np.ndarray, count: int
) -> np.ndarray:
    """The first `count` axes of `(matrix - mean) / spread`, as columns."""
    rows, width = matrix.shape
    with one_native_thread():
        if rows <= WIDEST_DIRECT:
            centred = (matrix.toarray() - mean) / spread
            axes = np.linalg.svd(centred, full_matrices=False)[2][:count].T
        elif width <= WIDEST_DIRECT:
            scatter = np.zeros((width, width))
            for start in range(0, rows, BLOCK_ROWS):
                block = (matrix[start : start + BLOCK_ROWS].toarray() - mean) / spread
                scatter += block.T @ block
            axes = eigh(scatter, subset_by_index=(width - count, width - 1))[1][:, ::-1]
        else:
            axes = _by_lanczos(matrix, mean, spread, count)
    largest = axes[np.abs(axes).argmax(axis=0), np.arange(count)]
    return np.ascontiguousarray(axes * np.sign(largest))


def _by_lanczos(matrix: Any, mean: np.ndarray, spread: np.ndarray, count: int) -> np.ndarray:
    rows, width = matrix.shape
    blocks = {at: matrix[at : at + ROWS_A_THREAD] for at in range(0, rows, ROWS_A_THREAD)}

    def scatter_times(vector: np.ndarray) -> np.ndarray:
        scaled = vector.ravel() / spread
        shift, single = float(mean @ scaled), scaled.astype(np.float32)

        def share(start: int, stop: int) -> np.ndarray:
            scores = blocks[start] @ single - shift
            return blocks[start].T @ scores - mean * scores.sum(dtype=float)

        # The identity changes no axis, and keeps the solver going where rows are all alike.
        return sum(run_slices(share, rows, ROWS_A_THREAD)) / spread + vector.ravel()

    scatter = LinearOperator((width, width), scatter_times, dtype=float)
    start = np.random.default_rng(0).standard_normal(width)
    sizes, axes = eigsh(scatter, count, v0=start, which="LA", tol=TOLERANCE)
    return axes[:, np.argsort(-sizes)]
