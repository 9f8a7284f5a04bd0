"""The support for each iteration: one figure from 0 to 1, and its parts."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import pandas as pd

from sweepscope.grouping.changes import flow_kinds
from sweepscope.grouping.flows import adjusted_rand, overlap
from sweepscope.grouping.method import Family
from sweepscope.grouping.records import NOISE, Iteration
from sweepscope.grouping.verdict.doubts import wastebaskets

COMPARED_ROWS = 4_000
COMPARED_SETTINGS = 48
SHARPNESS = 4
"""Raised to this power, only nearly equal partitions count as alike."""
SILHOUETTE_WEIGHT = 0.25
ELBOW_WEIGHT = 2 / 3
PERSISTENCE_WEIGHT = {"density": 0.35, "partition": 0.7}
"""A graph method finds real groups that touch, which dips miss; its plateaus show them."""


def rank(
    family: Family,
    iterations: Sequence[Iteration],
    rows: np.ndarray,
    readings: Sequence[np.ndarray],
) -> pd.DataFrame:
    """`readings` label `rows` with the regions that dips in density divide."""
    sampled = [each.labels[rows] for each in iterations]
    settings = [each.setting for each in iterations]
    spans = np.ones(len(settings))
    if family == "density" and len(settings) > 1:
        # Distances and counts compare by ratio, and their steps may be uneven.
        spans = np.gradient(np.log(np.array(settings, float)))
    parts = {"agreement": agreement(sampled, readings), "persistence": persistence(sampled, spans)}
    counts = [each.group_count for each in iterations]
    if family == "topics":
        parts["elbow"] = elbow(iterations)
        support = _blend(parts["agreement"], parts["elbow"], ELBOW_WEIGHT)
    elif family == "partition" and len(set(counts)) == len(counts):
        # Where the number of groups is dictated, no partition can persist.
        support = parts["persistence"]
        if readings:
            silhouette = [each.scores.metrics["silhouette"] or 0 for each in iterations]
            support = _blend(parts["agreement"], np.clip(silhouette, 0, 1), SILHOUETTE_WEIGHT)
    else:
        lasting = parts["persistence"]
        lasting = lasting / (lasting.max() or 1) if family == "partition" else lasting
        support = _blend(parts["agreement"], lasting, PERSISTENCE_WEIGHT[family])
    return pd.DataFrame({"setting": settings, "groups": counts, "support": support, **parts})


def _blend(agreed: np.ndarray, other: np.ndarray, weight: float) -> np.ndarray:
    return (1 - weight) * agreed + weight * other


def agreement(labelings: Sequence[np.ndarray], readings: Sequence[np.ndarray]) -> np.ndarray:
    """Each labeling's adjusted Rand index with the readings, averaged."""
    if not readings:
        return np.zeros(len(labelings))
    return np.array([[adjusted_rand(a, b) for b in readings] for a in labelings]).mean(1).clip(0)


def persistence(labelings: Sequence[np.ndarray], spans: np.ndarray) -> np.ndarray:
    """The share of the sweep that gives nearly the same groups, times the share of rows in them."""
    short = [labels[:COMPARED_ROWS] for labels in labelings]
    step = -(-len(short) // COMPARED_SETTINGS)
    others = short[::step]
    alike = [
        [adjusted_rand(a, b) if min(a.max(), b.max()) > 0 else 0 for b in others] for a in short
    ]
    grouped = [np.mean(labels != NOISE) for labels in short]
    return np.average(np.clip(alike, 0, 1) ** SHARPNESS, 1, spans[::step]) * grouped


def elbow(iterations: Sequence[Iteration]) -> np.ndarray:
    """How much less any later topic explains than the last one added here, from 0 to 1.

    A wastebasket explains nothing: it is no reason to go on, and no place to stop.
    """
    explained = [each.scores.metrics["reconstruction_pct"] or 0 for each in iterations]
    steps = np.diff([0, *(each.group_count for each in iterations)])
    gains = np.diff([0, *explained]).clip(0) / steps.clip(1)
    for at, (left, right) in enumerate(pairwise(iterations), 1):
        flows = overlap(left.labels, right.labels)
        fed_thinly = set(flows.target[flow_kinds(flows) == "wastebasket"].tolist())
        if fed_thinly and len(fed_thinly & wastebaskets(right).keys()) >= steps[at]:
            gains[at] = 0
    later = np.append(np.maximum.accumulate(gains[::-1])[::-1][1:], 0)
    sharpness = (1 - later / np.where(gains > 0, gains, np.nan)).clip(0)
    # The ends have no step on one side, and only a later real topic gives a measure.
    sharpness[0] = 0
    return np.nan_to_num(sharpness) * (later > 0)


def best_position(support: np.ndarray) -> int:
    """Of equally good settings the middle one, which is the safest from what lies on each side."""
    tied = np.flatnonzero(support >= support.max() - 1e-9)
    return int(tied[(len(tied) - 1) // 2])
