"""Trustworthiness, continuity, stress and the distance ratio, from one pass over pairs of rows."""

from dataclasses import dataclass

import numpy as np

from sweepscope.embedding.neighbors import EXACT_ROWS, spatial_order
from sweepscope.embedding.reference import Reference
from sweepscope.execution import run_slices
from sweepscope.kernels import ranks as kernel
from sweepscope.kernels.tiles import TILE, as_tiles

SAMPLE_ROWS = 8 * TILE
"""Above EXACT_ROWS, every row is held against this many."""
ROWS_PER_SLICE = 256
WORK_WORTH_A_BAR = 2e10


@dataclass(frozen=True, eq=False)
class PairScores:
    trustworthiness: np.ndarray
    continuity: np.ndarray
    recall: np.ndarray
    stress: float
    distance_ratio: float
    errors: dict[str, float]


def score_of_penalty(penalty: np.ndarray, rows: int, k: int) -> np.ndarray:
    """A row's trustworthiness or continuity, from the sum of its ranks beyond k."""
    return 1 - penalty * 2 / (k * max(2 * rows - 3 * k - 1, 1))


def pair_scores(reference: Reference, mapped: Reference, k: int) -> PairScores:
    """Scores of a map at k neighbours, where k is less than the number of rows."""
    count = len(reference)
    data, drawn, rows = reference.points, mapped.points, np.arange(count)
    neighbors = np.stack([reference.neighbors(k).indices, mapped.neighbors(k).indices])
    # Side 0 ranks the map's false neighbours in the data; side 1, the missed ones on the map.
    strangers = np.stack([_without(neighbors[1 - side], neighbors[side]) for side in (0, 1)])
    limits = np.stack(
        [
            points.powers(rows[:, None], np.maximum(others, 0)).astype(np.float32)
            for points, others in zip((data, drawn), strangers, strict=True)
        ]
    ).view(np.int32)

    exact = count <= EXACT_ROWS
    if exact:
        # Most tiles of near rows then lie beyond all of a row's strangers, and need no counting.
        sample = spatial_order(drawn.values, TILE)
    else:
        sample = np.random.default_rng(0).permutation(count)[:SAMPLE_ROWS]
    places = np.full(count, -1)
    places[sample] = np.arange(len(sample))
    data_tiles, tile_rows = as_tiles(data.values, sample)
    drawn_tiles, _ = as_tiles(drawn.values, sample)
    layout = (data_tiles, drawn_tiles, tile_rows, (tile_rows >= 0).sum(axis=1), places, data.order)
    closer = np.empty((2, count, len(tile_rows)), np.int32)

    def compare(start: int, stop: int) -> np.ndarray:
        sums = np.zeros((len(tile_rows), kernel.SUMS))
        kernel.compare_spaces(
            start, stop, data.values, drawn.values, *layout, exact, limits, strangers, closer, sums
        )
        return sums

    title = "Scoring the map" if count * len(sample) * reference.width > WORK_WORTH_A_BAR else None
    sums = np.sum(run_slices(compare, count, ROWS_PER_SLICE, title=title), axis=0)

    # A stranger's rank beyond k is 1, plus the rows nearer than it that are not true neighbours.
    missed = (strangers >= 0).sum(axis=2)
    between = closer.sum(axis=2) - missed * (places[neighbors] >= 0).sum(axis=2)
    penalties = missed + np.maximum(between, 0) * (count / len(sample))
    trustworthiness, continuity = np.maximum(score_of_penalty(penalties, count, k), 0)
    stress, ratio = _distance_scores(sums.sum(axis=0))
    errors = {} if exact else _errors(closer, sums, k)
    return PairScores(trustworthiness, continuity, 1 - missed[0] / k, stress, ratio, errors)


def _without(candidates: np.ndarray, known: np.ndarray) -> np.ndarray:
    """`candidates` with -1 for each that the same row of `known` holds."""

    def part(start: int, stop: int) -> np.ndarray:
        offsets = np.arange(stop - start)[:, None] * len(known)
        held = (np.sort(known[start:stop], axis=1) + offsets).ravel()
        wanted = candidates[start:stop] + offsets
        found = held[np.minimum(np.searchsorted(held, wanted), len(held) - 1)] == wanted
        return np.where(found, np.int32(-1), candidates[start:stop])

    return np.concatenate(run_slices(part, len(known), 8 * ROWS_PER_SLICE))


def _distance_scores(sums: np.ndarray) -> tuple[float, float]:
    """Stress-1 after the best rescaling, and the mean ratio of distances brought to equal mean."""
    if not (sums[kernel.DATA] and sums[kernel.MAP]):
        return (0.0, 1.0) if sums[kernel.DATA] == sums[kernel.MAP] else (1.0, 0.0)
    fit = sums[kernel.PRODUCT] ** 2 / sums[kernel.DATA_SQUARED] / sums[kernel.MAP_SQUARED]
    ratio = sums[kernel.RATIO] / sums[kernel.APART] * sums[kernel.DATA] / sums[kernel.MAP]
    return float(np.sqrt(max(1 - fit, 0))), float(ratio)


def _errors(closer: np.ndarray, sums: np.ndarray, k: int) -> dict[str, float]:
    """Standard errors, from how the estimates of the sample's tiles differ."""
    _, count, tiles = closer.shape
    ranked = score_of_penalty(closer.mean(axis=1) * count / TILE, count, k)
    distances = np.array([_distance_scores(each) for each in sums]).T
    errors = np.vstack([ranked, distances]).std(axis=1, ddof=1) / np.sqrt(tiles)
    names = ("trustworthiness", "continuity", "stress", "distance_ratio")
    return dict(zip(names, errors.tolist(), strict=True))
