"""The distribution of membership and of outlier scores in every group of a sweep."""

from collections.abc import Sequence
from typing import TypedDict

import numpy as np

from sweepscope.explorer.requests import request
from sweepscope.explorer.site import Site
from sweepscope.explorer.wire import Bytes, Floats
from sweepscope.grouping.records import Iteration

BINS = 1001
"""Scores are counted to the nearest thousandth, so nothing is sorted."""
POINTS = 65
QUARTILES = (0.25, 0.5, 0.75)
LEVELS = 255


class Curves(TypedDict):
    bandwidth: float
    points: int
    peaks: Floats
    curves: Bytes
    quartiles: Floats


@request("violins")
def violins(site: Site, round: int) -> dict[str, Curves]:
    iterations = site.sweep(round).iterations
    return {score: _violins(iterations, score) for score in ("membership", "outlier")}


def _violins(iterations: Sequence[Iteration], score: str) -> Curves:
    """For each group of the pool, a curve that peaks at LEVELS, that peak's density, quartiles."""
    counts = np.vstack([_counts(each, score) for each in iterations])
    sizes = counts.sum(axis=1)
    bandwidth = _silverman(counts.sum(axis=0), sizes.mean()) if sizes.any() else 1.0
    values, points = np.linspace(0, 1, BINS)[:, None], np.linspace(0, 1, POINTS)
    # Mirrored at both ends, so that no density is lost outside 0 to 1.
    kernel = sum(
        np.exp(-0.5 * ((points - v) / bandwidth) ** 2) for v in (values, -values, 2 - values)
    )
    density = counts @ kernel / (np.maximum(sizes, 1)[:, None] * bandwidth * np.sqrt(2 * np.pi))
    peaks = density.max(axis=1)
    return {
        "bandwidth": bandwidth,
        "points": POINTS,
        "peaks": peaks.astype(np.float32),
        "curves": (LEVELS * density / np.maximum(peaks, 1e-12)[:, None]).round().astype(np.uint8),
        "quartiles": _quartiles(counts).astype(np.float32),
    }


def _counts(iteration: Iteration, score: str) -> np.ndarray:
    values = np.nan_to_num(getattr(iteration.scores, score)).clip(0, 1)
    slots = (iteration.labels + 1) * np.intp(BINS) + (values * (BINS - 1) + 0.5).astype(np.intp)
    counts = np.bincount(slots, minlength=(iteration.group_count + 1) * BINS)
    return counts.reshape(-1, BINS)[1:].astype(np.int32)


def _quartiles(counts: np.ndarray) -> np.ndarray:
    """Interpolated between neighbouring values, as NumPy does."""
    reached = counts.cumsum(axis=1, dtype=counts.dtype)
    found = []
    for share in QUARTILES:
        rank = share * (reached[:, -1:] - 1).clip(0)
        low, high = ((reached > near).argmax(axis=1) for near in (np.floor(rank), np.ceil(rank)))
        found.append(low + (high - low) * (rank[:, 0] % 1))
    return np.column_stack(found) / (BINS - 1)


def _silverman(counts: np.ndarray, rows: float) -> float:
    """Silverman's rule for the spread of all scores and the `rows` behind one curve."""
    values = np.linspace(0, 1, BINS)
    mean = np.average(values, weights=counts)
    deviation = np.sqrt(np.average((values - mean) ** 2, weights=counts))
    low, _, high = _quartiles(counts[None])[0]
    spread = min(deviation, (high - low) / 1.34) or deviation
    # A narrower kernel would slip between the points of a curve.
    return max(0.9 * float(spread) * rows**-0.2, 1 / (POINTS - 1))
