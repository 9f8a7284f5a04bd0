"""Non-negative matrix factorisation by coordinate descent (Cichocki and Phan, 2009)."""

import numpy as np
from scipy import sparse

from sweepscope.data.arrays.components import leading_axes
from sweepscope.kernels.factorisation import descend
from sweepscope.kernels.lanes import LANES

TOLERANCE = 1e-4
"""The descent stops when the projected gradient has shrunk to this share of its first size."""
SOLVING_PASSES = 40
AXES_STEP = 32
SPARE_AXES = 16
POWER_STEPS = 8
NEGLIGIBLE = 1e-6


def axes_needed(topics: int) -> int:
    """Rounded up, so that settings share their axes and yet do not depend on each other."""
    return -(-topics // AXES_STEP) * AXES_STEP


def singular_axes(matrix: sparse.csr_array, count: int, seed: int) -> np.ndarray:
    """The leading right singular vectors, as columns."""

    def times(basis: np.ndarray) -> np.ndarray:
        return matrix.T @ (matrix @ basis.astype(np.float32))

    return leading_axes(times, matrix.shape[1], count, SPARE_AXES, POWER_STEPS, seed)


def svd_start(matrix: sparse.csr_array, axes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """NNDSVDa (Boutsidis and Gallopoulos, 2008): the heavier sign of each singular pair."""
    scores = matrix @ axes

    def one_sign(sign: np.ndarray | int) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
        left, right = np.maximum(sign * scores, 0), np.maximum(sign * axes, 0)
        return left, right, np.linalg.norm(left, axis=0), np.linalg.norm(right, axis=0)

    positive, negative = (np.multiply(*one_sign(sign)[2:]) for sign in (1, -1))
    left, right, left_length, right_length = one_sign(np.where(positive > negative, 1, -1))
    balance = np.sqrt(np.maximum(right_length, NEGLIGIBLE) / np.maximum(left_length, NEGLIGIBLE))
    mixtures, topics = left * balance, (right / balance).T
    for factor in (mixtures, topics):
        factor[factor < NEGLIGIBLE] = _mean(matrix)
    return mixtures, topics


def random_start(matrix: sparse.csr_array, count: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """The draws of scikit-learn's `init="random"` with this `random_state`."""
    draw, scale = np.random.RandomState(seed).standard_normal, np.sqrt(_mean(matrix) / count)
    topics = scale * np.abs(draw((count, matrix.shape[1])))
    return scale * np.abs(draw((matrix.shape[0], count))), topics


def fit_topics(
    matrix: sparse.csr_array,
    transposed: sparse.csr_array,
    start: tuple[np.ndarray, np.ndarray],
    max_iter: int,
) -> np.ndarray:
    """H, with rows of unit length. A topic that died on the way is left out."""
    count = len(start[1])
    mixtures, topics = _padded(start[0]), _padded(start[1].T)
    first = 0.0
    for _ in range(max_iter):
        gradient = _update(matrix, mixtures, topics, count, 1)
        gradient += _update(transposed, topics, mixtures, count, 1)
        first = first or gradient
        if gradient <= TOLERANCE * first:
            break
    lengths = np.linalg.norm(topics, axis=0)
    alive = lengths * np.linalg.norm(mixtures, axis=0) > NEGLIGIBLE
    return np.ascontiguousarray((topics[:, alive] / lengths[alive]).T)


def mixtures_of(matrix: sparse.csr_array, topics: np.ndarray) -> np.ndarray:
    """W for a given H. A row's result depends on that row alone."""
    mixtures = _padded(np.zeros((matrix.shape[0], len(topics)), np.float32))
    _update(matrix, mixtures, _padded(topics.T), len(topics), SOLVING_PASSES)
    return np.ascontiguousarray(mixtures[:, : len(topics)])


def _update(
    matrix: sparse.csr_array, factor: np.ndarray, other: np.ndarray, count: int, passes: int
) -> float:
    rows = matrix.indptr, matrix.indices, matrix.data
    return descend(*rows, factor, other, other.T @ other, count, passes)


def _padded(factor: np.ndarray) -> np.ndarray:
    padded = np.zeros((len(factor), -(-factor.shape[1] // LANES) * LANES), np.float32)
    padded[:, : factor.shape[1]] = factor
    return padded


def _mean(matrix: sparse.csr_array) -> float:
    return float(matrix.data.sum(dtype=np.float64)) / matrix.shape[0] / matrix.shape[1]
