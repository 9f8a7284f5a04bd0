"""UMAP's membership strengths, and one epoch of its stochastic descent."""

import numpy as np
from numba import njit

from sweepscope.kernels.draws import drawn_row

BATCH = 64
"""Unrelated edges that move together in vector lanes, as they would on separate threads."""
NEGATIVE_SAMPLES = 5
NARROWEST = 1e-3
"""The least bandwidth, as a share of a row's mean distance to its neighbours."""

_compiled = njit(cache=True, nogil=True, fastmath=True, error_model="numpy")
_f = np.float32


@_compiled
def memberships(distances: np.ndarray, strengths: np.ndarray) -> None:
    """Strengths that start at 1 at the nearest neighbour and sum to log2 of the neighbourhood."""
    k = distances.shape[1]
    for row in range(len(distances)):
        nearest = mean = 0.0
        for at in range(k):
            nearest = nearest if nearest > 0 else distances[row, at]
            mean += distances[row, at] / (k + 1)
        # The sum is convex and falling in the rate, so Newton's steps from 0 never overshoot.
        rate, steepest = 0.0, 1 / (NARROWEST * mean) if mean > 0 else 0.0
        for _ in range(64):
            total = slope = 0.0
            for at in range(k):
                beyond = max(distances[row, at] - nearest, 0.0)
                strengths[row, at] = np.exp(-min(beyond * rate, 60.0))
                total += strengths[row, at]
                slope += strengths[row, at] * beyond
            excess = total - np.log2(k + 1)
            if excess < 1e-5 or slope == 0 or rate == steepest:
                break
            rate = min(rate + excess / slope, steepest)


@_compiled
def _raise(values: np.ndarray, exponent: float, powers: np.ndarray, whole: np.ndarray) -> None:
    """`values ** exponent` within 1e-4, by way of the float format: libm does not vectorise."""
    value_bits, power_bits = values.view(np.int32), powers.view(np.int32)
    for lane in range(BATCH):
        whole[lane] = (value_bits[lane] >> 23) - 127
        power_bits[lane] = (value_bits[lane] & 0x7FFFFF) | 0x3F800000
    for lane in range(BATCH):
        s = (powers[lane] - _f(2**0.5)) / (powers[lane] + _f(2**0.5))
        log = _f(whole[lane]) + _f(0.5) + s * (_f(2.88539) + s * s * _f(0.97885))
        log = min(max(log * _f(exponent), _f(-100)), _f(100))
        whole[lane] = np.int32(log + _f(127.5))
        t = (log + _f(127) - _f(whole[lane])) * _f(0.69314718)
        powers[lane] = _f(1) + t * (_f(1) + t * (_f(0.5) + t * (_f(1 / 6) + t * _f(1 / 24))))
    for lane in range(BATCH):
        power_bits[lane] += (whole[lane] - 127) << 23


@_compiled
def run_epoch(
    places: np.ndarray,
    heads: np.ndarray,
    tails: np.ndarray,
    a: float,
    b: float,
    repulsion: float,
    rate: float,
    counter: int,
) -> None:
    """Pull each edge's ends together, then push its head away from random rows."""
    width, count = places.shape
    a, b, rate, push = _f(a), _f(b), _f(rate), _f(2 * repulsion * b)
    here, gaps, moves = np.zeros((3, width, BATCH), np.float32)
    squares, powers, forces = np.zeros((3, BATCH), np.float32)
    others, whole = np.zeros(BATCH, np.uint32), np.zeros(BATCH, np.int32)
    # In a small map, a full batch would move the same row several times from one stale position.
    stride = min(BATCH, count // 8 + 1)
    for first in range(0, len(heads), stride):
        size = min(stride, len(heads) - first)
        own, partners = heads[first : first + size], tails[first : first + size]
        for axis in range(width):
            for lane in range(size):
                here[axis, lane], moves[axis, lane] = places[axis, own[lane]], 0
        for sample in range(1 + NEGATIVE_SAMPLES):
            if sample == 0:
                for lane in range(size):
                    others[lane] = partners[lane]
            else:
                for lane in range(BATCH):
                    others[lane] = drawn_row(counter + lane, count)
                counter += BATCH
            for lane in range(BATCH):
                squares[lane] = 1e-20
            for axis in range(width):
                for lane in range(size):
                    gaps[axis, lane] = places[axis, others[lane]]
                for lane in range(BATCH):
                    gaps[axis, lane] = here[axis, lane] + moves[axis, lane] - gaps[axis, lane]
                    squares[lane] += gaps[axis, lane] * gaps[axis, lane]
            _raise(squares, b, powers, whole)
            for lane in range(BATCH):
                power = a * powers[lane]
                above = _f(-2) * b * power if sample == 0 else push
                below = squares[lane] + (_f(0) if sample == 0 else _f(0.001))
                forces[lane] = above / (below * (power + _f(1)))
            for axis in range(width):
                for lane in range(BATCH):
                    moves[axis, lane] += rate * min(
                        max(forces[lane] * gaps[axis, lane], _f(-4)), _f(4)
                    )
                for lane in range(size if sample == 0 else 0):
                    places[axis, partners[lane]] -= moves[axis, lane]
        for axis in range(width):
            for lane in range(size):
                places[axis, own[lane]] += moves[axis, lane]


@_compiled
def due_edges(
    edges: np.ndarray, strengths: np.ndarray, epoch: int, heads: np.ndarray, tails: np.ndarray
) -> int:
    """List the edges whose turn it is: one of strength s comes up in that share of the epochs."""
    due = 0
    for edge in range(len(strengths)):
        heads[np.uint64(due)], tails[np.uint64(due)] = edges[0, edge], edges[1, edge]
        due += np.int32(strengths[edge] * _f(epoch + 1)) > np.int32(strengths[edge] * _f(epoch))
    return due
