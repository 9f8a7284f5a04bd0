"""The kinds of evidence that methods bring to a verdict."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sweepscope.grouping.flows import adjusted_rands
from sweepscope.grouping.records import NOISE, Iteration

COMPARED_ROWS = 4_000
COMPARED_SETTINGS = 48
SHARPNESS = 4
"""Raised to this power, only nearly equal partitions count as alike."""


class Evidence(NamedTuple):
    name: str
    values: np.ndarray
    """For each setting, from 0 to 1."""
    weight: float
    """Its share of a setting's support. What the rows themselves show has the rest."""
    span: range | None = None
    """Positions, if only these are worth a look. The most stable of them is then recommended."""


def usual_evidence(iterations: Sequence[Iteration], rows: np.ndarray) -> Evidence:
    """How long groups last; or, where each setting dictates their number, the silhouette."""
    counts = [each.group_count for each in iterations]
    silhouette = np.array([each.scores.metrics.get("silhouette") for each in iterations], float)
    if len(set(counts)) == len(counts) and np.isfinite(silhouette).any():
        return Evidence("silhouette", np.nan_to_num(silhouette).clip(0), 0.25)
    lasting = persistence(iterations, rows, np.ones(len(counts)))
    return Evidence("persistence", lasting / (lasting.max() or 1), 0.7)


def persistence(iterations: Sequence[Iteration], rows: np.ndarray, spans: np.ndarray) -> np.ndarray:
    """The share of the sweep that gives nearly the same groups, times the share of rows in them."""
    short = [each.labels[rows[:COMPARED_ROWS]] for each in iterations]
    step = -(-len(short) // COMPARED_SETTINGS)
    others = short[::step]
    divides = np.array([labels.max() > 0 for labels in short])
    alike = adjusted_rands(short, others) * np.outer(divides, divides[::step])
    grouped = [np.mean(labels != NOISE) for labels in short]
    return np.average(np.clip(alike, 0, 1) ** SHARPNESS, 1, spans[::step]) * grouped
