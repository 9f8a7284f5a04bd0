"""The composite score: a weighted sum of metrics, each turned so that 1 is ideal."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from numbers import Real
from typing import Any, Self

from sweepscope.errors import InputError, unknown

BEST_SCORE = 10

TERMS: dict[str, Callable[[float], float]] = {
    "neighbor_recall": lambda recall: recall,
    "trustworthiness": lambda trustworthiness: trustworthiness,
    "continuity": lambda continuity: continuity,
    "silhouette": lambda silhouette: (silhouette + 1) / 2,
    "spearman": lambda spearman: spearman,
    "stress": lambda stress: 1 - stress,
    "lof_median": lambda lof: min(lof, 1 / lof),
}


def _weights(*values: float) -> dict[str, float]:
    return {term: value for term, value in zip(TERMS, values, strict=True) if value}


# Columns follow TERMS. Trustworthiness hardly leaves 0.9 to 1, so recall is what keeps a goal
# from rewarding a blurred map.
GOALS = {
    "local": _weights(0.50, 0.20, 0.10, 0.10, 0.05, 0.05, 0),
    "balanced": _weights(0.35, 0.15, 0.10, 0.15, 0.15, 0.10, 0),
    "global": _weights(0.20, 0.10, 0.05, 0.05, 0.35, 0.25, 0),
}
# Listing 3 of Susam and Mu, named after the models that chose them.
PRESETS = {
    "gpt-5.2": _weights(0, 0.30, 0, 0.30, 0.20, 0.15, 0.05),
    "claude-opus-4-5": _weights(0, 0.20, 0, 0.35, 0.15, 0.10, 0.20),
    "gemini-3-pro-preview": _weights(0, 0.25, 0, 0.25, 0.20, 0.15, 0.15),
}
NAMED_WEIGHTS = GOALS | PRESETS


@dataclass(frozen=True)
class Objective:
    name: str
    """A goal, a preset, "custom", or "model" for weights that a model set."""
    weights: dict[str, float]
    """By metric. They are positive and sum to 1."""
    rationale: str = ""

    @classmethod
    def of(cls, goal: str | Mapping[str, Any]) -> Self:
        """The objective with that name, or with those weights."""
        if isinstance(goal, Mapping):
            return cls("custom", normalised(goal))
        if not isinstance(goal, str):
            raise InputError(f"A goal is a name, or weights by metric, not {goal!r}.")
        if goal not in NAMED_WEIGHTS:
            raise unknown("goal", goal, NAMED_WEIGHTS)
        return cls(goal, dict(NAMED_WEIGHTS[goal]))

    def without_labels(self) -> Self:
        """The same objective for labels that must not steer the map."""
        rest = {term: weight for term, weight in self.weights.items() if term != "silhouette"}
        if not rest:
            raise InputError(
                "These weights score only the silhouette, which needs two or more labels. Name a "
                "label column, or give weight to another metric."
            )
        return replace(self, weights=normalised(rest))

    def contributions(self, metrics: Any) -> dict[str, float]:
        """Points earned by each metric. One that a map leaves undefined earns none."""
        points = {}
        for term, weight in self.weights.items():
            value = getattr(metrics, term)
            defined = value is not None and math.isfinite(value)
            points[term] = BEST_SCORE * weight * TERMS[term](value) if defined else 0.0
        return points

    def score(self, metrics: Any) -> float:
        """Out of 10, for anything with the weighted metrics as attributes."""
        return sum(self.contributions(metrics).values())


def normalised(weights: Mapping[str, Any]) -> dict[str, float]:
    """Weights checked and scaled to sum to 1."""
    for term, weight in weights.items():
        if term not in TERMS:
            raise unknown("metric to weigh", term, TERMS)
        if not isinstance(weight, Real) or not 0 <= float(weight) < math.inf:
            raise InputError(f"The weight of {term} must be a number of 0 or more, not {weight!r}.")
    total = math.fsum(weights.values())
    if total == 0:
        raise InputError("At least one weight must be above 0.")
    return {term: float(weights[term]) / total for term in TERMS if weights.get(term)}
