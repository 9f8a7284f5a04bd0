"""Principal components, with the same result on any number of cores."""

import numpy as np

from sweepscope.execution import one_native_thread, run_slices

ROWS_PER_SLICE = 8_192
FULL_SOLVER_SIZE = 3_000
"""With more rows and more columns than this, only the randomized solver is practical."""
EXTRA_DIRECTIONS = 10
POWER_ITERATIONS = 7


def principal_components(values: np.ndarray, count: int, solver: str = "full") -> np.ndarray:
    """Scores on the first `count` components; columns past the data's rank are near zero."""
    mean = values.mean(axis=0, dtype=np.float64)
    with one_native_thread():
        if solver == "randomized" or min(values.shape) > FULL_SOLVER_SIZE:
            axes = _randomized_axes(values, mean, count)
        elif values.shape[1] > len(values):
            axes = np.linalg.svd(values - mean, full_matrices=False)[2][:count].T
        else:
            axes = np.linalg.eigh(_scatter(values, mean))[1][:, ::-1][:, :count]
        # As in scikit-learn, each axis points the way of its largest loading.
        axes = axes * np.sign(axes[np.abs(axes).argmax(axis=0), np.arange(axes.shape[1])])
        parts = run_slices(lambda a, b: (values[a:b] - mean) @ axes, len(values), _step(values))
    return np.pad(np.concatenate(parts), [(0, 0), (0, count - axes.shape[1])])


def _step(values: np.ndarray) -> int:
    return int(np.clip(ROWS_PER_SLICE * 1_000 // values.shape[1], 1, ROWS_PER_SLICE))


def _scatter(values: np.ndarray, mean: np.ndarray, basis: np.ndarray | None = None) -> np.ndarray:
    """The centred scatter matrix, or its product with `basis`, with no copy of all the rows."""
    step = _step(values)

    def total(start: int, stop: int) -> np.ndarray:
        blocks = (values[at : min(at + step, stop)] - mean for at in range(start, stop, step))
        return np.asarray(sum(b.T @ (b if basis is None else b @ basis) for b in blocks))

    return np.asarray(sum(run_slices(total, len(values), max(step, len(values) // 8 + 1))))


def _randomized_axes(values: np.ndarray, mean: np.ndarray, count: int) -> np.ndarray:
    """Subspace iteration, after Halko, Martinsson and Tropp (2011)."""
    width = values.shape[1]
    basis = np.random.default_rng(0).normal(size=(width, min(count + EXTRA_DIRECTIONS, width)))
    for _ in range(POWER_ITERATIONS):
        basis = np.linalg.qr(_scatter(values, mean, basis))[0]
    turn = np.linalg.eigh(basis.T @ _scatter(values, mean, basis))[1]
    return basis @ turn[:, ::-1][:, :count]
