"""What a planner is told, and the changes that its proposal makes."""

from dataclasses import dataclass

from sweepscope.embedding.reference import Reference
from sweepscope.parameters import Params
from sweepscope.tuning.guard import Guard
from sweepscope.tuning.objective import Objective
from sweepscope.tuning.records import Change, FailedTrial, Labels, Proposal, Trial


@dataclass(frozen=True, eq=False)
class SearchState:
    """All that a planner may use. Resuming relies on equal states giving equal plans."""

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
    insist: bool = False
    """The user asked for more trials, so the planner stops only if it has nothing left to try."""
    guard: Guard | None = None

    @property
    def tried(self) -> dict[int, Proposal]:
        """Every setting so far, failed or not, by the index of its trial."""
        attempts: list[Trial | FailedTrial] = [*self.trials, *self.failed]
        return {each.index: each.proposal for each in attempts}


def changes_from(parent: Trial, method: str, params: Params) -> tuple[Change, ...]:
    """How a setting differs from a trial's."""
    if method != parent.method:
        return (Change("method", parent.method, method),)
    return tuple(
        Change(name, parent.params.get(name), value)
        for name, value in params.items()
        if value != parent.params.get(name)
    )
