"""The two halves of a step of K-means: rows to their nearest centres, and the groups' sums.

Each sum is taken in scikit-learn's order and precision, so that a tie falls the same way.
"""

import numpy as np

from sweepscope.kernels.compiling import jit

BLOCK = 256

_compiled = jit(error_model="numpy")


@_compiled
def reassign(
    values: np.ndarray,
    squares: np.ndarray,
    centres: np.ndarray,
    centre_squares: np.ndarray,
    losses: np.ndarray,
    rounding: float,
    margins: np.ndarray,
    labels: np.ndarray,
    changed: np.ndarray,
) -> None:
    """Measure only the rows that another centre may have come nearer to (Hamerly, 2010).

    A row's margin is the least by which its own centre is the nearest, and `losses` is the most
    that the centres' last move took from it, by group. Groups that gain or lose a row are flagged.
    """
    rows, taken = np.empty(len(values), np.uint32), 0
    for row in range(len(values)):
        margins[row] -= losses[np.uint32(labels[row])]
        rows[taken] = row
        taken += margins[row] <= 0
    block = np.zeros((BLOCK, values.shape[1]), values.dtype)
    products = np.empty((len(centres), BLOCK), values.dtype)
    first, second = np.empty(BLOCK, values.dtype), np.empty(BLOCK, values.dtype)
    nearest, farthest = np.empty(BLOCK, np.int32), 0.0
    for square in centre_squares:
        farthest = max(farthest, square)
    for start in range(0, taken, BLOCK):
        count = min(BLOCK, taken - start)
        for lane in range(count):
            row = rows[np.uint32(start + lane)]
            first[lane], second[lane], nearest[lane] = np.inf, np.inf, 0
            for column in range(values.shape[1]):
                block[lane, column] = values[row, column]
        np.dot(centres, block.T, products)
        for group in range(len(centres)):
            own, number = centre_squares[group], np.int32(group)
            for lane in range(count):
                # All is read first, or the stores become masked ones, which are slow.
                along, best, rival, held = (
                    products[group, lane],
                    first[lane],
                    second[lane],
                    nearest[lane],
                )
                apart = own - (along + along)
                second[lane] = min(rival, max(best, apart))
                first[lane] = min(best, apart)
                nearest[lane] = max(held, number * (apart < best))
        for lane in range(count):
            row = rows[start + lane]
            error = rounding * (squares[row] + farthest)
            margins[row] = np.sqrt(max(squares[row] + second[lane] - error, 0.0)) - np.sqrt(
                max(squares[row] + first[lane] + error, 0.0)
            )
            if labels[row] != nearest[lane]:
                changed[labels[row]] = changed[nearest[lane]] = True
                labels[row] = nearest[lane]


@_compiled
def add_up(
    values: np.ndarray, labels: np.ndarray, changed: np.ndarray, sums: np.ndarray, sizes: np.ndarray
) -> None:
    """Sum and count the rows of the flagged groups afresh."""
    for group in range(len(sums)):
        if changed[group]:
            sizes[group] = 0
            for column in range(sums.shape[1]):
                sums[group, column] = 0
    rows, taken = np.empty(len(values), np.uint32), 0
    for row in range(len(values)):
        rows[taken] = row
        taken += changed[np.uint32(labels[row])]
    for row in rows[:taken]:
        own = np.uint32(labels[row])
        sizes[own] += 1
        for column in range(values.shape[1]):
            sums[own, column] += values[row, column]
