"""The records of one tuning, each kept as soon as it exists, and the history they add up to."""

from collections import ChainMap
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Protocol

from sweepscope.llm.records import Call
from sweepscope.tuning.diagnosis import recommending
from sweepscope.tuning.history import Budget, Ending, History, TuningSpec
from sweepscope.tuning.objective import Objective
from sweepscope.tuning.records import Diagnosis, FailedTrial, Labels, Proposal, Trial

FALLBACK = "The model has not reported on this trial. This diagnosis is the built-in one."


class Records(Protocol):
    """Named records that are written once."""

    def find[Record](self, name: str, kind: type[Record]) -> Record | None: ...

    def put(self, name: str, record: object) -> None: ...

    def numbered(self, name: str) -> list[int]: ...


@dataclass(frozen=True, eq=False)
class Setup:
    labels: Labels
    objective: Objective
    notes: tuple[str, ...]


@dataclass(frozen=True)
class Interruption:
    problem: str


class Ledger:
    def __init__(self, records: Records, spec: TuningSpec) -> None:
        self.spec = spec
        self._records = records
        self._read: dict[str, Any] = {}

    def find[Record](self, name: str, kind: type[Record]) -> Record | None:
        if self._read.get(name) is None:
            self._read[name] = self._records.find(name, kind)
        return self._read[name]

    def put(self, name: str, record: object) -> None:
        self._records.put(name, record)
        self._read[name] = record

    def once[Record](self, name: str, kind: type[Record], make: Callable[[], Record]) -> Record:
        """The record of that name, made and kept unless an earlier run did so."""
        if self.find(name, kind) is None:
            self.put(name, make())
        return self._read[name]

    def series[Record](self, name: str, kind: type[Record]) -> tuple[Record, ...]:
        found = (self.find(f"{name}/{number}", kind) for number in self._records.numbered(name))
        return tuple(record for record in found if record is not None)

    def append(self, name: str, record: object) -> None:
        self.put(f"{name}/{max(self._records.numbered(name), default=-1) + 1}", record)

    @property
    def budgets(self) -> tuple[Budget, ...]:
        return (Budget(0, self.spec.max_trials), *self.series("extensions", Budget))

    @property
    def ending(self) -> Ending | None:
        """How the latest budget ended."""
        return self.find(f"endings/{len(self.budgets) - 1}", Ending)

    def history(self) -> History | None:
        """All that is known so far. None until the baseline is in."""
        # The ending is read first, so that a tuning that is running never shows it too early.
        ending, setup = self.ending, self.find("setup", Setup)
        trials = tuple(self._completed(trial) for trial in self.series("trials", Trial))
        if setup is None or not trials:
            return None
        cut_short = self.series(f"interruptions/{len(self.budgets) - 1}", Interruption)
        refused = [each.set_aside for each in self.series("endings", Ending)]
        return History(
            spec=self.spec,
            labels=setup.labels,
            objective=setup.objective,
            trials=trials,
            failed=self.series("failures", FailedTrial),
            ending=ending,
            calls=self.series("calls", Call),
            notes=setup.notes + trials[0].quality.notes,
            problem=cut_short[-1].problem if cut_short and not ending else None,
        ).setting_aside(dict(ChainMap(*refused)))

    def _completed(self, trial: Trial) -> Trial:
        """A trial is kept before it is judged, so that a model's failure cannot lose it."""
        if self.spec.model is None:
            following = self.find(f"proposals/{trial.index + 1}", Proposal)
            return replace(trial, diagnosis=recommending(trial, following)) if following else trial
        review = self.find(f"reviews/{trial.index}", Diagnosis)
        if review is None:
            return replace(
                trial, diagnosis=trial.diagnosis.model_copy(update={"corrections": (FALLBACK,)})
            )
        score = review.quality_score if self.spec.scoring == "implicit" else trial.composite
        return replace(trial, diagnosis=review, model_score=review.quality_score, score=score)
