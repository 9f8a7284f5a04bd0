"""The closed menu of further metrics that a report may ask to have measured on the next trial."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from sweepscope.data.arrays import centroids
from sweepscope.embedding.dendrogram import MOST_LEAVES
from sweepscope.embedding.quality import metrics_of
from sweepscope.embedding.quality.spearman import spearman
from sweepscope.embedding.reference import Reference
from sweepscope.embedding.silhouettes import silhouettes
from sweepscope.tuning.inspection import Inspection
from sweepscope.tuning.labels import clusters
from sweepscope.tuning.records import FollowUpResult, Labels
from sweepscope.tuning.report import FollowUp, FollowUpName

MOST_FOLLOW_UPS = 5
LARGEST_K = 100
SUBCLUSTERS = 3
PAIRS = 50_000


@dataclass(frozen=True)
class Measure:
    title: str
    takes: Literal["k", "label", "nothing"]
    compute: Callable[[Inspection, Any], float | None]
    """Given the k, or the label's code."""


def _at_k(name: str) -> Callable[[Inspection, int], float]:
    return lambda seen, k: getattr(metrics_of(seen.reference, seen.coordinates, k=k), name)


def _spearman(values: np.ndarray, coordinates: np.ndarray, seen: Inspection) -> float | None:
    if len(values) < 3:
        return None
    return spearman(Reference(values, seen.reference.metric), Reference(coordinates), PAIRS)[0]


def _spearman_within(seen: Inspection, code: int) -> float | None:
    rows = seen.labels.codes == code
    return _spearman(seen.reference.values[rows], seen.coordinates[rows], seen)


def _centroid_spearman(seen: Inspection, _: None) -> float | None:
    largest = np.argsort(-seen.sizes, kind="stable")[:MOST_LEAVES]
    in_data, on_map = (
        centroids(values, seen.labels.codes, len(seen.sizes))[largest]
        for values in (seen.reference.values, seen.coordinates)
    )
    return _spearman(in_data, on_map, seen)


def _mean_within(name: str) -> Callable[[Inspection, int], float | None]:
    def mean(seen: Inspection, code: int) -> float | None:
        value = float(seen.mean_by_label(getattr(seen.quality.rows, name))[code])
        return None if np.isnan(value) else value

    return mean


def _subcluster_silhouette(seen: Inspection, code: int) -> float | None:
    rows = seen.labels.codes == code
    parts = clusters(seen.reference.values[rows], SUBCLUSTERS)
    return silhouettes(seen.coordinates[rows], [parts])[0].mean if parts.any() else None


MENU: dict[FollowUpName, Measure] = {
    "trustworthiness_at_k": Measure("Trustworthiness at k = {}", "k", _at_k("trustworthiness")),
    "continuity_at_k": Measure("Continuity at k = {}", "k", _at_k("continuity")),
    "recall_at_k": Measure("Neighbour recall at k = {}", "k", _at_k("neighbor_recall")),
    "spearman_within_label": Measure("Spearman within {}", "label", _spearman_within),
    "recall_within_label": Measure(
        "Neighbour recall of {}", "label", _mean_within("neighbor_recall")
    ),
    "silhouette_of_label": Measure("Silhouette of {}", "label", _mean_within("silhouette")),
    "silhouette_of_subclusters": Measure(
        "Silhouette of the sub-clusters of {}", "label", _subcluster_silhouette
    ),
    "pieces_of_label": Measure(
        "Pieces of {}", "label", lambda seen, code: float(seen.piece_counts[code])
    ),
    "centroid_spearman": Measure("Spearman between label centroids", "nothing", _centroid_spearman),
}


def largest_k(labels: Labels) -> int:
    return max(min(LARGEST_K, (len(labels.codes) - 1) // 2), 1)


def fault_in(request: FollowUp, labels: Labels) -> str | None:
    """Why a request cannot be measured, if it cannot."""
    takes = MENU[request.metric].takes
    if takes == "k" and not 1 <= (request.k or 0) <= largest_k(labels):
        return f"{request.metric} needs a k from 1 to {largest_k(labels)}, not {request.k}."
    if takes == "label" and request.label not in labels.names:
        return f"{request.metric} needs the name of a label, not {request.label!r}."
    return None


def follow_up(
    requests: Sequence[FollowUp], before: Inspection, after: Inspection
) -> tuple[FollowUpResult, ...]:
    """Each sound request, measured on the map that prompted it and on the next."""
    sound = [request for request in requests if not fault_in(request, after.labels)]
    results = {}
    for request in sound[:MOST_FOLLOW_UPS]:
        measure = MENU[request.metric]
        named: Any = {"k": request.k, "label": request.label, "nothing": None}[measure.takes]
        argument = after.labels.names.index(named) if measure.takes == "label" else named
        title = measure.title.format(named)
        results[title] = FollowUpResult(
            title, measure.compute(after, argument), measure.compute(before, argument)
        )
    return tuple(results.values())
