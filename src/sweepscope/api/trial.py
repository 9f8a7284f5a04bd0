"""One trial of a tuning, as the API gives it."""

from copy import deepcopy
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

from sweepscope.api.embedding import Score
from sweepscope.api.result import read_only
from sweepscope.rounds.tuning import TuningRound
from sweepscope.tuning.records import Trial


@dataclass(frozen=True, eq=False, repr=False)
class TuningTrial(Trial):
    """`ss.embed(data, trial.method, seed=trial.seed, **trial.params)` gives `embedding` again."""

    _round: TuningRound = field(kw_only=True)

    @classmethod
    def of(cls, round: TuningRound, trial: Trial) -> Self:
        own = {name: deepcopy(value) for name, value in vars(trial).items() if name != "embedding"}
        return cls(**own, embedding=read_only(trial.embedding), _round=round)

    @cached_property
    def metrics(self) -> Score:
        """As `ss.score` gives them, with each row's in `.rows`."""
        return Score.of(self.quality, self._round.data.index)

    @property
    def snippet(self) -> str:
        """Python that gives this setting in the method's own library."""
        return self._round.snippet(self)

    def __repr__(self) -> str:
        return f"Trial({self.index}, {self.method}, score {self.score:.2f}, {self.params})"
