"""Spearman's correlation between the distances in the data and those on the map."""

import numpy as np

from sweepscope.embedding.reference import Reference
from sweepscope.execution import run_slices

PAIRS = 500_000
"""All pairs are used while there are no more than this, and otherwise this many random ones."""


def spearman(reference: Reference, drawn: Reference, pairs: int) -> tuple[float, float | None]:
    """The correlation, and its standard error if pairs were sampled."""
    ends = reference.keep(("pairs", pairs), lambda: _pairs(len(reference), pairs))

    def side(on_map: int, _: int) -> np.ndarray:
        space = drawn if on_map else reference
        return space.keep(("ranks", pairs), lambda: _standard_ranks(space.points.powers(*ends)))

    data_ranks, map_ranks = run_slices(side, 2, 1)
    if not data_ranks.any() and not map_ranks.any():
        return 1.0, None
    correlation = float(np.clip((data_ranks * map_ranks).mean(), -1, 1))
    if len(ends[0]) == len(reference) * (len(reference) - 1) // 2:
        return correlation, None
    influence = data_ranks * map_ranks - correlation / 2 * (data_ranks**2 + map_ranks**2)
    return correlation, float(influence.std() / np.sqrt(len(influence)))


def _pairs(count: int, pairs: int) -> tuple[np.ndarray, np.ndarray]:
    if count * (count - 1) // 2 <= pairs:
        first, second = np.triu_indices(count, 1)
    else:
        # Every row starts equally many pairs, which removes part of the sampling error.
        first = np.arange(pairs) * count // pairs
        second = (first + np.random.default_rng(0).integers(1, count, pairs)) % count
    return first.astype(np.int32), second.astype(np.int32)


def _standard_ranks(values: np.ndarray) -> np.ndarray:
    """Ranks of non-negative values, ties averaged, with mean 0 and variance 1 (or all zero)."""
    # Sorting each value's bits with its position attached is several times faster than argsort.
    keys = values.astype(np.float32).view(np.int32).astype(np.int64) << 32
    keys |= np.arange(len(keys))
    keys.sort()
    bits = keys >> 32
    edges = np.flatnonzero(np.concatenate([[True], bits[1:] != bits[:-1], [True]]))
    ranks = np.empty(len(keys))
    ranks[keys & 0xFFFFFFFF] = np.repeat(edges[1:] + edges[:-1] - len(keys), np.diff(edges))
    return ranks / (np.sqrt((ranks**2).mean()) or 1)
