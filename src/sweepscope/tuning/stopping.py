"""When a tuning ends before its budget does."""

from sweepscope.data.wording import counted
from sweepscope.tuning.history import Budget, Cause, History

Stop = tuple[Cause, str]

PLANNER_DONE: dict[bool, Stop] = {
    False: ("no_gain", "The planner expects no further gain."),
    True: ("planner", "The model recommended no setting that was both usable and new."),
}
"""By whether the planner is a model."""


def reason_to_stop(history: History, budget: Budget, noise: float) -> Stop | None:
    """The target is met, or the last `patience` trials gained no more than seeds alone do."""
    spec, best = history.spec, history.best
    # Someone who asks for more trials has seen that the target was met.
    if spec.target is not None and budget.first == 0 and best.score >= spec.target:
        return "target", f"Trial {best.index} reached the target score of {spec.target:g}."
    if spec.patience is None:
        return None
    recent = len(history.trials) + len(history.failed) - spec.patience
    if recent >= max(budget.first, 1):
        earlier = max(trial.score for trial in history.trials if trial.index < recent)
        if best.score <= earlier + noise:
            return "no_gain", f"The last {counted(spec.patience, 'trial')} brought no gain."
    return None
