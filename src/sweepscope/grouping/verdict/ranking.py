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
WEIGHTS = {
    ("partition", "silhouette"): 0.25,
    ("density", "persistence"): 0.35,
    # Graph methods and topic models find real groups that touch, which dips miss.
    ("partition", "persistence"): 0.7,
    ("topics", "elbow"): 2 / 3,
}
"""The weight of each kind of sweep's own evidence. Agreement with the regions has the rest."""


def rank(
    family: Family,
    iterations: Sequence[Iteration],
    rows: np.ndarray,
    readings: Sequence[np.ndarray],
) -> pd.DataFrame:
    """`readings` label `rows` with the regions that dips in density divide."""
    sampled = [each.labels[rows] for each in iterations]
    settings = [each.setting for each in iterations]
    counts = [each.group_count for each in iterations]
    silhouette = np.array([each.scores.metrics["silhouette"] for each in iterations], float)
    # Where the number of groups is dictated, no partition can persist.
    dictated = len(set(counts)) == len(counts) and np.isfinite(silhouette).any()
    if family == "topics":
        name, figure = "elbow", elbow(iterations)
    elif family == "density":
        # Distances and counts compare by ratio, and their steps may be uneven.
        spans = np.gradient(np.log(np.array(settings, float))) if len(counts) > 1 else np.ones(1)
        name, figure = "persistence", persistence(sampled, spans)
    elif dictated:
        name, figure = "silhouette", np.nan_to_num(silhouette).clip(0)
    else:
        lasting = persistence(sampled, np.ones(len(counts)))
        name, figure = "persistence", lasting / (lasting.max() or 1)
    agreed, weight = agreement(sampled, readings), WEIGHTS[family, name]
    support = (1 - weight) * agreed + weight * figure
    parts = {"support": support, "agreement": agreed, name: figure}
    return pd.DataFrame({"setting": settings, "groups": counts, **parts})


def agreement(labelings: Sequence[np.ndarray], readings: Sequence[np.ndarray]) -> np.ndarray:
    """Each labeling's adjusted Rand index with the readings, averaged.

    Sparse rows may be a group's fringe or may be noise, so the readings that take each view are
    averaged apart, and the better view counts.
    """
    best = np.zeros(len(labelings))
    for noisy in False, True:
        if view := [labels for labels in readings if (labels == NOISE).any() == noisy]:
            scores = [[adjusted_rand(a, b) for b in view] for a in labelings]
            best = np.maximum(best, np.mean(scores, axis=1))
    return best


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
