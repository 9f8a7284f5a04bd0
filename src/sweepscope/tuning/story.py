"""A tuning as a whole: what was asked for, and all that has happened so far."""

from dataclasses import dataclass, field
from typing import Literal

from sweepscope.llm.records import Call
from sweepscope.parameters import Params
from sweepscope.tuning.objective import Objective
from sweepscope.tuning.records import Confirmation, FailedTrial, Labels, Trial

Scoring = Literal["implicit", "explicit"]


@dataclass(frozen=True)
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
    weigh_labels: bool = True
    model: str | None = None
    base_url: str | None = None
    """For the record only, without credentials."""
    vision: bool = True
    scoring: Scoring = "explicit"
    model_sets_weights: bool = False
    wish: str | None = None
    """The user's goal in words."""


@dataclass(frozen=True)
class Ending:
    cause: Literal["target", "no_gain", "budget", "planner"]
    text: str
    confirmation: Confirmation


@dataclass(frozen=True, eq=False)
class Story:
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

    @property
    def best(self) -> Trial:
        """The highest score. The composite settles a tie, and then the earlier trial."""
        return max(self.trials, key=lambda trial: (trial.score, trial.composite))
