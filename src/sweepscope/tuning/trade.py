"""The trade between trials: which is best for each thing that a map is read for."""

from collections.abc import Sequence
from dataclasses import dataclass

from sweepscope.tuning.records import Trial

PURPOSES = {
    "local detail": "neighbor_recall",
    "separation": "silhouette",
    "global layout": "spearman",
}


@dataclass(frozen=True)
class Offer:
    purpose: str
    metric: str
    """What the purpose is judged by."""
    trial: int


def offers(trials: Sequence[Trial]) -> tuple[Offer, ...]:
    """Trials that were set aside compete too: their cost is the analyst's to accept."""
    found = []
    for purpose, metric in PURPOSES.items():
        values = {trial.index: getattr(trial.metrics, metric) for trial in trials}
        if None not in values.values():
            found.append(Offer(purpose, metric, max(values, key=values.__getitem__)))
    return tuple(found)
