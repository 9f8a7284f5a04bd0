"""A tuning as a whole: what was asked for, all that has happened so far, and when it ends."""

from dataclasses import dataclass, field, replace
from typing import Annotated, Literal, Self

from pydantic import AliasChoices, Field

from sweepscope.data.wording import counted
from sweepscope.errors import InputError, listed
from sweepscope.llm.records import Call
from sweepscope.parameters import Params
from sweepscope.tuning.objective import Objective
from sweepscope.tuning.records import Confirmation, FailedTrial, Labels, Trial

Scoring = Literal["implicit", "explicit"]
Cause = Literal["target", "no_gain", "budget", "planner"]
Stop = tuple[Cause, str]

PLANNER_DONE: dict[bool, Stop] = {
    False: ("no_gain", "The planner expects no further gain."),
    True: ("planner", "The model recommended no setting that was both usable and new."),
}
"""By whether the planner is a model."""


@dataclass(frozen=True, eq=False)
class TuningSpec:
    """What was asked for. `make_spec` checks a user's options and builds one."""

    method: str
    """A method's name, or "auto"."""
    objective: Objective
    start: Params = field(default_factory=dict)
    dimensions: int = 2
    seed: int = 0
    max_trials: int = 8
    target: float | None = None
    patience: int | None = None
    color_by: Labels | None = None
    """Labels that stand in for the dataset's, and get no weight in the score."""
    model: str | None = None
    server: str | None = None
    """Scheme, host and port of `base_url`, for the record only."""
    vision: bool = True
    scoring: Scoring = "explicit"
    model_sets_weights: bool = False
    goal_text: Annotated[str | None, Field(validation_alias=AliasChoices("goal_text", "wish"))] = (
        None
    )
    """The user's goal in words. Release 0.1 stored it under the second name."""
    guard: bool = False
    """Whether the best trial must keep what the baseline keeps. In release 0.1 it need not."""


@dataclass(frozen=True)
class Ending:
    cause: Cause
    text: str
    confirmation: Confirmation | None
    """None where the runs on fresh seeds failed."""
    set_aside: dict[int, str] = field(default_factory=dict)
    """The trials that led but did not hold on fresh seeds, each with the reason."""


@dataclass(frozen=True)
class Budget:
    """The trials that one request allows: those first asked for, or more asked for later."""

    first: int
    stop: int


@dataclass(frozen=True, eq=False)
class History:
    spec: TuningSpec
    labels: Labels
    objective: Objective
    """As really used."""
    trials: tuple[Trial, ...]
    failed: tuple[FailedTrial, ...] = ()
    ending: Ending | None = None
    """None while the tuning runs, and after it was cut short."""
    calls: tuple[Call, ...] = ()
    notes: tuple[str, ...] = ()
    problem: str | None = None
    """Why the model cut the tuning short, if it did."""

    @property
    def best(self) -> Trial:
        """The highest score not set aside. The composite settles a tie, then the earlier trial."""
        ranked = tuple(trial for trial in self.trials if not trial.set_aside)
        if self.spec.scoring == "implicit":
            ranked = tuple(trial for trial in ranked if trial.model_score is not None) or ranked
        return max(ranked, key=lambda trial: (trial.score, trial.composite))

    def setting_aside(self, reasons: dict[int, str]) -> Self:
        trials = (
            replace(each, set_aside=reasons.get(each.index, each.set_aside)) for each in self.trials
        )
        return replace(self, trials=tuple(trials))

    @property
    def stopped(self) -> str:
        if self.ending:
            return self.ending.text
        return f"Cut short: {self.problem}" if self.problem else "The tuning is unfinished."

    def trial(self, index: int | str) -> Trial:
        for trial in self.trials:
            if str(trial.index) == str(index):
                return trial
        for failed in self.failed:
            if str(failed.index) == str(index):
                raise InputError(f"Trial {index} failed: {failed.error}")
        numbers = listed((trial.index for trial in self.trials), 60)
        raise InputError(f"This tuning has no trial {index}. It has: {numbers}.")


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
        earlier = max(t.score for t in history.trials if t.index < recent and not t.set_aside)
        if best.score <= earlier + noise:
            return "no_gain", f"The last {counted(spec.patience, 'trial')} brought no gain."
    return None
