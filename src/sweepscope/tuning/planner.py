"""What a planner is told, and the changes that its proposal makes."""

from dataclasses import dataclass

from sweepscope.embedding.reference import Reference

from sweepscope.parameters import Params
from sweepscope.tuning.objective import Objective
from sweepscope.tuning.records import Change, FailedTrial, Labels, Trial


@dataclass(frozen=True, eq=False)
class Situation:
    """All that a planner may use. A resumed tuning relies on equal situations giving equal plans."""

    reference: Reference
    labels: Labels
    objective: Objective
    methods: tuple[str, ...]
    """The methods to choose among; more than one for "auto"."""
    dimensions: int
    seed: int
    trials: tuple[Trial, ...]
    failed: tuple[FailedTrial, ...]
    remaining: int
    """Trials left in the budget, the one being planned included."""
    noise: float
    """Standard deviation of the baseline's composite between seeds."""


def changes_from(parent: Trial, method: str, params: Params) -> tuple[Change, ...]:
    """How a setting differs from a trial's."""
    if method != parent.method:
        return (Change("method", parent.method, method),)
    return tuple(
        Change(name, parent.params.get(name), value)
        for name, value in params.items()
        if value != parent.params.get(name)
    )
