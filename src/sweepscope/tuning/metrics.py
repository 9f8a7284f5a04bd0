"""The metrics that a tuning reports: what they are called, and which way is better."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from sweepscope.embedding.records import Metrics

SMALLEST_CHANGE = 1e-4
"""Less than this is no change, even where seeds change nothing at all."""


@dataclass(frozen=True)
class Reported:
    title: str
    pattern: str
    """Its name in a model's prose."""
    better: Literal["higher", "lower", "near 1"] = "higher"

    def merit(self, value: float) -> float:
        """The value, turned so that higher is better."""
        return {"higher": value, "lower": -value, "near 1": -abs(value - 1)}[self.better]


REPORTED = {
    "neighbor_recall": Reported("Neighbour recall", r"(?:neighbou?r[ _])?recall"),
    "trustworthiness": Reported("Trustworthiness", "trustworthiness"),
    "continuity": Reported("Continuity", "continuity"),
    "silhouette": Reported("Silhouette", "silhouette"),
    "spearman": Reported("Spearman", "spearman"),
    "stress": Reported("Stress", "stress", "lower"),
    "lof_median": Reported("Median LOF", "median lof|lof[ _]median", "near 1"),
    "distance_ratio": Reported("Distance ratio", "distance[ _]ratio", "near 1"),
    "label_accuracy": Reported("Label accuracy", "label[ _]accuracy"),
}


def values_of(metrics: Metrics) -> dict[str, float]:
    """The reported metrics that are defined for this map."""
    values = {name: getattr(metrics, name) for name in REPORTED}
    return {name: value for name, value in values.items() if value is not None}


def spread(values: Sequence[float | None]) -> float:
    known = [value for value in values if value is not None]
    return float(np.std(known, ddof=1)) if len(known) > 1 else 0.0


def name_of(metric: str) -> str:
    """A metric's title inside a sentence."""
    title = REPORTED[metric].title
    return title if metric == "spearman" else title[0].lower() + title[1:]


def moved(metric: str, before: float, after: float) -> str:
    digits = 3 if abs(after - before) >= 1e-3 else 4
    return f"{name_of(metric)} ({before:.{digits}f} to {after:.{digits}f})"


def in_words(parts: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))
