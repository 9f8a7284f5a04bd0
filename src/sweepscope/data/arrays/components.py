"""Principal components of dense and sparse rows, the same on any number of cores."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import sparse

from sweepscope.data.arrays import dense
from sweepscope.data.source import Matrix
from sweepscope.execution import one_native_thread, run_slices

ROWS_PER_SLICE = 8_192
LARGEST_DIRECT, LARGEST_SPARSE_DIRECT = 3_000, 600
"""With more rows and more columns than this, only an iterative solver is practical."""
SPARE_DIRECTIONS = 10
POWER_STEPS = 7
LANCZOS_ROWS = 16_384
LANCZOS_TOLERANCE = 1e-5


def principal_components(values: np.ndarray, count: int, solver: str = "full") -> np.ndarray:
    """Scores on the first `count` components; columns past the data's rank are near zero."""
    mean = values.mean(axis=0, dtype=np.float64)
    axes = principal_axes(values, count, mean, solver=solver)
    with one_native_thread():
        parts = run_slices(lambda a, b: (values[a:b] - mean) @ axes, len(values), _step(values))
    return np.pad(np.concatenate(parts), [(0, 0), (0, count - axes.shape[1])])


def principal_axes(
    matrix: Matrix,
    count: int,
    mean: np.ndarray,
    spread: np.ndarray | None = None,
    solver: str = "full",
) -> np.ndarray:
    """The first `count` axes of `(matrix - mean) / spread`, as columns."""
    rows, width = matrix.shape

    def centred(start: int, stop: int) -> np.ndarray:
        block = dense(matrix[start:stop]) - mean
        return block if spread is None else block / spread

    def scatter(basis: np.ndarray | None = None) -> np.ndarray:
        """The scatter matrix, or its product with `basis`, with no copy of all the rows."""
        step = _step(matrix)

        def total(start: int, stop: int) -> np.ndarray:
            blocks = (centred(at, min(at + step, stop)) for at in range(start, stop, step))
            return np.asarray(sum(b.T @ (b if basis is None else b @ basis) for b in blocks))

        return np.asarray(sum(run_slices(total, rows, max(step, rows // 8 + 1))))

    with one_native_thread():
        if sparse.issparse(matrix) and min(rows, width) > LARGEST_SPARSE_DIRECT:
            axes = _by_lanczos(matrix, count, mean, np.ones(width) if spread is None else spread)
        elif solver == "randomized" or min(rows, width) > LARGEST_DIRECT:
            axes = leading_axes(scatter, width, count, SPARE_DIRECTIONS, POWER_STEPS)
        elif width > rows:
            axes = np.linalg.svd(centred(0, rows), full_matrices=False)[2][:count].T
        else:
            axes = np.linalg.eigh(scatter())[1][:, ::-1][:, :count]
    # As in scikit-learn, each axis points the way of its largest loading.
    largest = axes[np.abs(axes).argmax(axis=0), np.arange(axes.shape[1])]
    return np.ascontiguousarray(axes * np.sign(largest))


def leading_axes(
    times: Callable[[np.ndarray], np.ndarray],
    width: int,
    count: int,
    spare: int,
    steps: int,
    seed: int = 0,
) -> np.ndarray:
    """The first eigenvectors of the symmetric matrix that `times` multiplies by.

    Subspace iteration, after Halko, Martinsson and Tropp (2011).
    """
    basis = np.random.default_rng(seed).standard_normal((width, min(count + spare, width)))
    for _ in range(steps):
        basis = np.linalg.qr(times(basis))[0]
    turn = np.linalg.eigh(basis.T.astype(float) @ times(basis))[1]
    return basis @ turn[:, ::-1][:, :count]


def _step(matrix: Matrix) -> int:
    return int(np.clip(ROWS_PER_SLICE * 1_000 // matrix.shape[1], 1, ROWS_PER_SLICE))


def _by_lanczos(matrix: Any, count: int, mean: np.ndarray, spread: np.ndarray) -> np.ndarray:
    from scipy.sparse.linalg import LinearOperator, eigsh

    rows, width = matrix.shape
    blocks = {at: matrix[at : at + LANCZOS_ROWS] for at in range(0, rows, LANCZOS_ROWS)}

    def scatter_times(vector: np.ndarray) -> np.ndarray:
        scaled = vector.ravel() / spread
        shift, single = float(mean @ scaled), scaled.astype(np.float32)

        def share(start: int, stop: int) -> np.ndarray:
            scores = blocks[start] @ single - shift
            return blocks[start].T @ scores - mean * scores.sum(dtype=float)

        # The identity changes no axis, and keeps the solver going where rows are all alike.
        return sum(run_slices(share, rows, LANCZOS_ROWS)) / spread + vector.ravel()

    scatter = LinearOperator((width, width), scatter_times, dtype=float)
    start = np.random.default_rng(0).standard_normal(width)
    # Again, since the import may have loaded SciPy's own BLAS.
    with one_native_thread():
        sizes, axes = eigsh(scatter, count, v0=start, which="LA", tol=LANCZOS_TOLERANCE)
    return axes[:, np.argsort(-sizes)]
