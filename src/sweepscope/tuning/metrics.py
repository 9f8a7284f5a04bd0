"""The metrics that a tuning reports: what they are called, and which way is better."""

from dataclasses import dataclass
from typing import Literal

from sweepscope.embedding.records import Metrics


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
