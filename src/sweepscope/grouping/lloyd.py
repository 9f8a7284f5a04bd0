"""K-means from a greedy k-means++ start, with the draws and the labels of scikit-learn's."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np
import scipy.linalg  # noqa: F401 (The kernel's BLAS is held to one thread only once it is loaded.)

from sweepscope.kernels import lloyd as kernel

TOLERANCE = 1e-4
"""The steps end when the centres' squared moves sum to this share of a column's mean variance."""


@dataclass(frozen=True, eq=False)
class Centred:
    """Rows about their mean, where dot products keep the most digits."""

    values: np.ndarray
    mean: np.ndarray
    squares: np.ndarray
    """Each row's squared length, in float64."""
    variance: float

    @classmethod
    def of(cls, values: np.ndarray) -> Self:
        mean = values.mean(axis=0)
        centred = np.subtract(values, mean, order="C")
        squares = np.einsum("ij,ij->i", centred, centred, dtype=float)
        return cls(centred, mean, squares, squares.mean() / values.shape[1])


def candidates_for(k: int) -> int:
    """Rows tried for each centre. Where two k try as many, the larger start holds the smaller."""
    return 2 + int(math.log(k))


def draw_start(rows: Centred, k: int, random: np.random.RandomState) -> np.ndarray:
    """The rows to start from (Arthur and Vassilvitskii, 2007)."""
    precise, count = rows.values.astype(float, copy=False), len(rows.values)
    ones = np.ones(count, rows.values.dtype)
    drawn = np.array([random.choice(count, p=np.full(count, 1 / count))])
    chosen, nearest = [], np.full(count, np.inf, ones.dtype)
    while True:
        apart = (-2 * precise[drawn]) @ precise.T
        apart += rows.squares[drawn, None]
        apart += rows.squares
        apart = apart.astype(ones.dtype, copy=False)
        totals = np.clip(apart, 0, nearest, out=apart) @ ones
        best = totals.argmin()
        chosen.append(drawn[best])
        if len(chosen) == k:
            return np.array(chosen)
        nearest, marks = apart[best], random.uniform(size=candidates_for(k)) * totals[best]
        drawn = np.searchsorted(nearest.cumsum(), marks).clip(max=count - 1)


def settle(rows: Centred, start: np.ndarray, max_iter: int) -> tuple[np.ndarray, np.ndarray]:
    """Labels and centres after Lloyd's steps from the rows `start`. Centres are about the mean."""
    values, centres = rows.values, rows.values[start]
    rounding = 4 * math.sqrt(values.shape[1]) * float(np.finfo(values.dtype).eps)
    labels, margins = np.zeros(len(values), np.int32), np.zeros(len(values))
    sums, sizes = np.zeros_like(centres), np.zeros(len(start), np.int64)
    changed, losses, settled = np.ones(len(start), bool), np.zeros(len(start)), False
    for step in range(max_iter + 1):
        lengths = np.einsum("ij,ij->i", centres, centres)
        kernel.reassign(
            values, rows.squares, centres, lengths, losses, rounding, margins, labels, changed
        )
        if settled or step == max_iter or not changed.any():
            break
        kernel.add_up(values, labels, changed, sums, sizes)
        changed[:] = False
        totals, counts = (sums, sizes) if sizes.all() else _refilled(values, labels, centres, sums)
        moved = totals * (1 / np.maximum(counts, 1)).astype(values.dtype)[:, None]
        steps = np.subtract(moved, centres, dtype=float)
        moves = np.einsum("ij,ij->i", steps, steps)
        centres, settled = moved, moves.sum() <= TOLERANCE * rows.variance
        losses = np.sqrt(moves)
        losses += losses.max()
    return labels, centres


def _refilled(
    values: np.ndarray, labels: np.ndarray, centres: np.ndarray, sums: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Sums and sizes in which each empty group has taken one of the rows farthest from a centre."""
    sums, sizes = sums.copy(), np.bincount(labels, minlength=len(sums))
    empty = np.flatnonzero(sizes == 0)
    apart = np.square(values - centres[labels]).sum(axis=1)
    for group, row in zip(empty, np.argpartition(apart, -len(empty))[::-1], strict=False):
        sums[labels[row]] -= values[row]
        sizes[labels[row]] -= 1
        sums[group], sizes[group] = values[row], 1
    return sums, sizes
