"""How far rows lie from the centre of their group, and the rows that lie nearest."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from sweepscope.data.dataset import Prepared
from sweepscope.data.text.cleaning import cleaned
from sweepscope.data.text.tokens import PUNCTUATION, split_words
from sweepscope.grouping.cluster_scores import distances_to
from sweepscope.grouping.describe.ranking import ranked, rows_by_group
from sweepscope.grouping.method import Space
from sweepscope.grouping.records import NOISE, Iteration
from sweepscope.grouping.text.corpus import Corpus

PERCENTILES = range(0, 101, 5)


def centre_distances(space: Space, iteration: Iteration) -> np.ndarray | None:
    """Each row's distance to its centroid, medoid or topic. None where rows have no features."""
    labels, centres = iteration.labels, iteration.scores.representatives
    if isinstance(space, Corpus):
        return np.maximum(1 - (space.tfidf @ centres.T)[np.arange(len(labels)), labels], 0)
    if isinstance(space, Prepared) and space.values.shape[1]:
        return distances_to(space.values, labels, centres, space.metric)
    return None


def exemplars(
    labels: np.ndarray, distances: np.ndarray | None, count: int, texts: Sequence[str] | None = None
) -> pd.DataFrame:
    """The rows nearest to each group's centre; without distances, its first rows.

    Of `texts` that have the same words, only one is shown.
    """
    parts = []
    for group, rows in _groups(labels).items():
        if distances is not None:
            own, last = distances[rows], (len(rows) if texts else min(count, len(rows))) - 1
            near = np.flatnonzero(own <= np.partition(own, last)[last])
            rows = rows[near[np.argsort(own[near], kind="stable")]]
        parts.append((group, {"row": _distinct(rows, texts, count) if texts else rows[:count]}))
    return ranked(parts, ["row"]).astype(int)


def _distinct(rows: np.ndarray, texts: Sequence[str], count: int) -> np.ndarray:
    firsts: dict[tuple[str, ...], int] = {}
    for row in rows:
        (text,) = cleaned([texts[row]])
        firsts.setdefault(tuple(word for word in split_words(text) if word != PUNCTUATION), row)
        if len(firsts) == count:
            break
    return np.array(list(firsts.values()))


def distance_profiles(labels: np.ndarray, distances: np.ndarray | None) -> pd.DataFrame:
    """For each group, the percentiles of its rows' distances to its centre."""
    profiles, shares = {}, np.array(PERCENTILES) / 100
    if distances is not None:
        for group, rows in _groups(labels).items():
            ranks = np.arange(len(rows))
            profiles[group] = np.interp(shares * ranks[-1], ranks, np.sort(distances[rows]))
    return pd.DataFrame(
        list(profiles.values()),
        index=pd.Index(list(profiles), int, name="group"),
        columns=pd.Index(PERCENTILES, name="percentile"),
        dtype=float,
    )


def _groups(labels: np.ndarray) -> dict[int, np.ndarray]:
    return {group: rows for group, rows in rows_by_group(labels).items() if group != NOISE}
