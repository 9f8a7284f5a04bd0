"""Silhouettes of many labelings from one pass over the distances."""

import numpy as np

from sweepscope.kernels.compiling import jit

TILE = 128
"""Query rows handled together, so that each inner loop is one run of vector instructions."""
LANES = 4
"""Columns handled together. Rows are padded with zeros to a multiple of it."""

STRAIGHT, MANHATTAN, SQUARED, ARC, SHORT_ARC = range(5)


@jit(fastmath=True, error_model="numpy")
def _add_distances(
    tile: np.ndarray, row: np.ndarray, weight: float, mode: int, work: np.ndarray, sums: np.ndarray
) -> None:
    for lane in range(TILE):
        work[lane] = 0
    for at in range(0, len(row), LANES):
        p, q, r, s = row[at], row[at + 1], row[at + 2], row[at + 3]
        if mode == MANHATTAN:
            for lane in range(TILE):
                work[lane] += abs(tile[at, lane] - p) + abs(tile[at + 1, lane] - q)
                work[lane] += abs(tile[at + 2, lane] - r) + abs(tile[at + 3, lane] - s)
        else:
            for lane in range(TILE):
                a, b = tile[at, lane] - p, tile[at + 1, lane] - q
                c, d = tile[at + 2, lane] - r, tile[at + 3, lane] - s
                work[lane] += a * a + b * b + c * c + d * d
    if mode == STRAIGHT:
        for lane in range(TILE):
            sums[lane] += weight * np.sqrt(work[lane])
    elif mode == ARC:
        for lane in range(TILE):
            sums[lane] += weight * _arcsine_of_root(work[lane])
    elif mode == SHORT_ARC:
        for lane in range(TILE):
            square = work[lane]
            bend = square * (np.float32(1 / 6) + square * np.float32(3 / 40))
            sums[lane] += weight * np.sqrt(square) * (np.float32(1) + bend)
    else:
        for lane in range(TILE):
            sums[lane] += weight * work[lane]


@jit(fastmath=True, error_model="numpy")
def _arcsine_of_root(square: float) -> float:
    # The library's arcsine does not vectorise. Halving the angle twice makes its series short.
    one, two = np.float32(1), np.float32(2)
    square /= two * (one + np.sqrt(max(one - square, np.float32(0))))
    square /= two * (one + np.sqrt(one - square))
    series = np.float32(35 / 1152) + square * np.float32(63 / 2816)
    series = np.float32(3 / 40) + square * (np.float32(5 / 112) + square * series)
    return two * two * np.sqrt(square) * (one + square * (np.float32(1 / 6) + square * series))


@jit(fastmath=True, error_model="numpy")
def distance_sums(
    queries: np.ndarray,
    own_groups: np.ndarray,
    references: np.ndarray,
    weights: np.ndarray,
    block_stops: np.ndarray,
    block_groups: np.ndarray,
    group_starts: np.ndarray,
    inverse_weights: np.ndarray,
    mode: int,
    own_sums: np.ndarray,
    nearest_means: np.ndarray,
) -> None:
    """For each query and labeling: summed distance to its group, and mean distance to the next.

    References are sorted into blocks whose rows share a group in every labeling. Groups are
    numbered through all labelings, those of labeling i from `group_starts[i]`; -1 is no group.
    """
    tile = np.zeros((queries.shape[1], TILE), queries.dtype)
    totals = np.empty((len(inverse_weights), TILE), queries.dtype)
    work, block_sums = np.empty(TILE, queries.dtype), np.empty(TILE, queries.dtype)
    for start in range(0, len(queries), TILE):
        count = min(TILE, len(queries) - start)
        for lane in range(count):
            for column in range(queries.shape[1]):
                tile[column, lane] = queries[start + lane, column]
        totals.fill(0)
        reference = 0
        for block in range(len(block_stops)):
            block_sums.fill(0)
            while reference < block_stops[block]:
                _add_distances(
                    tile, references[reference], weights[reference], mode, work, block_sums
                )
                reference += 1
            for labeling in range(block_groups.shape[1]):
                group = block_groups[block, labeling]
                if group >= 0:
                    for lane in range(TILE):
                        totals[group, lane] += block_sums[lane]
        far = np.finfo(np.float32).max
        for labeling in range(block_groups.shape[1]):
            for lane in range(count):
                group = own_groups[start + lane, labeling]
                if group >= 0:
                    own_sums[start + lane, labeling] = totals[group, lane]
                    totals[group, lane] = far
            work.fill(far)
            for group in range(group_starts[labeling], group_starts[labeling + 1]):
                scale = inverse_weights[group]
                for lane in range(TILE):
                    work[lane] = min(work[lane], totals[group, lane] * scale)
            for lane in range(count):
                nearest_means[start + lane, labeling] = work[lane]
