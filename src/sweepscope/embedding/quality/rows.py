"""Scores of single rows that need only neighbour lists."""

from functools import lru_cache

import numpy as np

from sweepscope.data.arrays.distinct import distinct_rows
from sweepscope.embedding.neighbors import Neighbors, nearest
from sweepscope.embedding.quality.pairs import score_of_penalty

LOF_NEIGHBORS = 20
VOTERS = 10
SHUFFLES = 2_000
SIGNIFICANCE = 0.01


def outlier_factors(coordinates: np.ndarray, graph: Neighbors) -> np.ndarray:
    """Local outlier factors (Breunig et al. 2000). Rows in one place count once."""
    if graph.distances[:, 0].all():
        return _factors(graph.first(LOF_NEIGHBORS))
    places = distinct_rows(coordinates)
    if len(places) == 1:
        return np.ones(len(coordinates))
    return _factors(nearest(coordinates[places.first], LOF_NEIGHBORS))[places.inverse]


def _factors(graph: Neighbors) -> np.ndarray:
    reach = np.maximum(graph.distances, graph.distances[:, -1][graph.indices]).mean(axis=1)
    reach += 1e-12 * (reach.max() or 1)
    return reach * (1 / reach)[graph.indices].mean(axis=1)


def label_accuracy(coordinates: np.ndarray, labels: np.ndarray, graph: Neighbors) -> float:
    """The share of labelled rows whose label wins the vote of their nearest labelled rows."""
    if (labels < 0).any():
        graph = nearest(coordinates[labels >= 0], VOTERS)
        labels = labels[labels >= 0]
    votes = np.sort(labels[graph.indices[:, :VOTERS]], axis=1)
    tallies = (votes[:, :, None] == votes[:, None, :]).sum(axis=2)
    return float(np.mean(votes[np.arange(len(votes)), tallies.argmax(axis=1)] == labels))


@lru_cache(maxsize=32)
def chance_level(rows: int, k: int) -> float:
    """The trustworthiness or continuity that a row passes once in 100 shuffles of the map.

    Shuffling the positions gives a row's k neighbours k distinct ranks at random.
    """
    generator, ranks = np.random.default_rng(0), np.empty((k, SHUFFLES), np.int32)
    # Floyd's sampling: a draw that is already taken gives way to the highest rank allowed.
    for at, highest in enumerate(range(rows - k, rows)):
        drawn = generator.integers(1, highest + 1, SHUFFLES, np.int32)
        ranks[at] = np.where((ranks[:at] == drawn).any(axis=0), highest, drawn)
    scores = score_of_penalty(np.maximum(ranks - k, 0).sum(axis=0), rows, k)
    return float(np.quantile(scores, 1 - SIGNIFICANCE, method="lower"))
