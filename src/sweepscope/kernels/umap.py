"""UMAP's membership strengths, and one epoch of its stochastic descent."""

from typing import Any

import numpy as np

from sweepscope.kernels.compiling import jit
from sweepscope.kernels.draws import drawn_row

BATCH = 64
"""Unrelated edges that move together in vector lanes, as they would on separate threads."""
NEGATIVE_SAMPLES = 5
NARROWEST = 1e-3
"""The least bandwidth, as a share of a row's mean distance to its neighbours."""

_compiled = jit(fastmath=True, error_model="numpy")
_inlined = jit(fastmath=True, error_model="numpy", forceinline=True)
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


@_inlined
def _power(value: np.float32, exponent: np.float32) -> np.float32:
    """`value ** exponent` within 1e-4, by way of the float format: libm does not vectorise."""
    bits = _f(value).view(np.int32)
    fraction = np.int32((bits & 0x7FFFFF) | 0x3F800000).view(np.float32)
    s = (fraction - _f(2**0.5)) / (fraction + _f(2**0.5))
    log = _f(np.int32(bits >> 23)) - _f(126.5) + s * (_f(2.88539) + s * s * _f(0.97885))
    log = _within(log * exponent, _f(100))
    whole = np.floor(log + _f(0.5))
    t = (log - whole) * _f(0.69314718)
    series = _f(1) + t * (_f(1) + t * (_f(0.5) + t * (_f(1 / 6) + t * _f(1 / 24))))
    return series * np.int32((np.int32(whole) + 127) << 23).view(np.float32)


@_inlined
def _within(value: np.float32, limit: np.float32) -> np.float32:
    value = value if value < limit else limit
    return value if value > -limit else -limit


@_compiled
def run_epoch(
    axes: tuple[np.ndarray, ...],
    heads: np.ndarray,
    tails: np.ndarray,
    a: Any,
    b: Any,
    repulsion: float,
    rate: Any,
    counter: int,
) -> None:
    """Pull each edge's ends together, then push its head away from random rows."""
    xs, ys, zs = axes[0], axes[1], axes[-1]
    solid, count = len(axes) == 3, len(xs)
    a, b, rate, push = _f(a), _f(b), _f(rate), _f(2 * repulsion * b)
    # Separate arrays, which the compiler knows cannot overlap.
    at_x, at_y, at_z = np.zeros(BATCH, _f), np.zeros(BATCH, _f), np.zeros(BATCH, _f)
    by_x, by_y, by_z = np.zeros(BATCH, _f), np.zeros(BATCH, _f), np.zeros(BATCH, _f)
    to_x, to_y, to_z = np.zeros(BATCH, _f), np.zeros(BATCH, _f), np.zeros(BATCH, _f)
    others = np.zeros(BATCH, np.uint32)
    # In a small map, a full batch would move the same row several times from one stale position.
    stride = min(BATCH, count // 8 + 1)
    for first in range(0, len(heads), stride):
        size = min(stride, len(heads) - first)
        for lane in range(size):
            row, others[lane] = heads[np.uint64(first + lane)], tails[np.uint64(first + lane)]
            at_x[lane], at_y[lane], at_z[lane] = xs[row], ys[row], zs[row]
            by_x[lane] = by_y[lane] = by_z[lane] = 0
        for sample in range(1 + NEGATIVE_SAMPLES):
            pull, shove, soften = (_f(0), push, _f(0.001)) if sample else (-b - b, _f(0), _f(0))
            for lane in range(size):
                to_x[lane], to_y[lane] = xs[others[lane]], ys[others[lane]]
                if solid:
                    to_z[lane] = zs[others[lane]]
            for lane in range(BATCH):
                dx, dy = at_x[lane] + by_x[lane] - to_x[lane], at_y[lane] + by_y[lane] - to_y[lane]
                dz = at_z[lane] + by_z[lane] - to_z[lane] if solid else _f(0)
                square = _f(1e-20) + dx * dx + dy * dy + dz * dz
                power = a * _power(square, b)
                force = (pull * power + shove) / ((square + soften) * (power + _f(1)))
                by_x[lane] += rate * _within(force * dx, _f(4))
                by_y[lane] += rate * _within(force * dy, _f(4))
                if solid:
                    by_z[lane] += rate * _within(force * dz, _f(4))
            for lane in range(0 if sample else size):
                xs[others[lane]] -= by_x[lane]
                ys[others[lane]] -= by_y[lane]
                if solid:
                    zs[others[lane]] -= by_z[lane]
            for lane in range(BATCH):
                others[lane] = drawn_row(counter + lane, count)
            counter += BATCH
        for lane in range(size):
            row = heads[np.uint64(first + lane)]
            xs[row] += by_x[lane]
            ys[row] += by_y[lane]
            if solid:
                zs[row] += by_z[lane]


@_compiled
def due_edges(
    edges: np.ndarray, strengths: np.ndarray, epoch: int, heads: np.ndarray, tails: np.ndarray
) -> int:
    """List the edges whose turn it is: one of strength s comes up in that share of the epochs."""
    due = 0
    for edge in range(len(strengths)):
        heads[np.uint64(due)], tails[np.uint64(due)] = edges[0, edge], edges[1, edge]
        due += int(
            np.int32(strengths[edge] * _f(epoch + 1)) > np.int32(strengths[edge] * _f(epoch))
        )
    return due
