"""Coordinate descent on one factor of a non-negative factorisation."""

import numpy as np

from sweepscope.kernels.compiling import jit
from sweepscope.kernels.lanes import LANES, add_scaled, store, zeros

TILE = 128
"""Rows handled together, so that each inner loop is one run of vector instructions."""


@jit(fastmath=True, error_model="numpy")
def descend(
    indptr: np.ndarray,
    indices: np.ndarray,
    data: np.ndarray,
    factor: np.ndarray,
    other: np.ndarray,
    gram: np.ndarray,
    count: int,
    passes: int,
) -> float:
    """Bring `factor @ other.T` closer to a CSR matrix, and return the projected gradient's size.

    Both factors are float32, with `count` columns in use, padded with zeros to a multiple of
    LANES. `gram` is `other.T @ other`.
    """
    width, zero = other.shape[1], np.float32(0)
    products = np.empty(width, np.float32)
    targets, tile = np.zeros((count, TILE), np.float32), np.zeros((count, TILE), np.float32)
    slopes = np.empty(TILE, np.float32)
    gradient = 0.0
    for start in range(0, len(factor), TILE):
        rows = min(TILE, len(factor) - start)
        for lane in range(rows):
            row = start + lane
            for block in range(0, width, LANES):
                total = zeros()
                for at in range(np.uintp(indptr[row]), np.uintp(indptr[row + 1])):
                    total = add_scaled(total, data[at], other, indices[at] * width + block)
                store(total, products, block)
            for topic in range(count):
                targets[topic, lane], tile[topic, lane] = products[topic], factor[row, topic]
        for topic in range(count):
            for lane in range(rows, TILE):
                targets[topic, lane] = tile[topic, lane] = zero

        for step in range(passes * count):
            topic = step % count
            if gram[topic, topic] == 0:
                continue
            for lane in range(TILE):
                slopes[lane] = -targets[topic, lane]
            for rival in range(count):
                overlap = gram[topic, rival]
                for lane in range(TILE):
                    slopes[lane] += overlap * tile[rival, lane]
            size, stride = zero, np.float32(1) / gram[topic, topic]
            for lane in range(TILE):
                value, slope = tile[topic, lane], slopes[lane]
                size += abs(slope) if value > 0 or slope < 0 else zero
                moved = value - slope * stride
                tile[topic, lane] = moved if moved > 0 else zero
            gradient += float(size)

        for lane in range(rows):
            for topic in range(count):
                factor[start + lane, topic] = tile[topic, lane]
    return gradient
