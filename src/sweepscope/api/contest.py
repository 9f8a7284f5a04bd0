"""The results of `compare`, side by side."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from sweepscope.api.summaries.tuning import ContestSummary, RunSummary
from sweepscope.api.tuning import Tuning
from sweepscope.errors import plain
from sweepscope.llm import Usage
from sweepscope.rounds.tuning import TuningRound, read_history
from sweepscope.tuning.history import History
from sweepscope.tuning.labels import objective_for

if TYPE_CHECKING:
    from matplotlib.figure import Figure

FEWEST_CORRELATED = 3

Key = tuple[str, str, str]


@dataclass(frozen=True, eq=False)
class Contest:
    _outcomes: dict[Key, TuningRound | str]
    """Each round, or the error of a model that failed before its first trial."""

    @property
    def tunings(self) -> dict[Key, Tuning]:
        """By method, planner and scoring mode."""
        return {key: Tuning(round) for key, round in self._rounds.items()}

    @property
    def _rounds(self) -> dict[Key, TuningRound]:
        return {key: each for key, each in self._outcomes.items() if not isinstance(each, str)}

    def summary(self) -> ContestSummary:
        runs = [
            RunSummary(method=method, planner=planner, scoring=scoring, **_figures(each))
            for (method, planner, scoring), each in self._outcomes.items()
        ]
        return ContestSummary(runs=runs, correlation=self.correlation)

    @property
    def runs(self) -> pd.DataFrame:
        """A row for each tuning; see `RunSummary`."""
        return pd.DataFrame(map(vars, self.summary().runs))

    @property
    def table(self) -> pd.DataFrame:
        """The paper's Table 2: "initial → final" by method, planner and scoring mode."""
        runs = self.runs
        entries = [
            f"{run.initial:.2f} → {run.final:.2f}" if pd.isna(run.problem) else "cut short"
            for run in runs.itertuples()
        ]
        return runs.assign(entry=entries).pivot_table(
            "entry", "method", ["planner", "scoring"], aggfunc="first", sort=False
        )

    @property
    def correlation(self) -> float | None:
        """Pearson's correlation of the model's score with the composite, within tunings."""
        return _correlation([read_history(round) for round in self._rounds.values()])

    def figure(self) -> "Figure":
        """The paper's trajectory figure, with a column for each tuning."""
        from sweepscope.api.figures.trajectory import trajectory_figure

        rounds = self._rounds.items()
        return trajectory_figure({"\n".join(key): read_history(round) for key, round in rounds})

    def __repr__(self) -> str:
        return plain(self.table.to_string())


def _figures(outcome: TuningRound | str) -> dict[str, Any]:
    if isinstance(outcome, str):
        return {"problem": outcome}
    history = read_history(outcome)
    confirmation = history.ending.confirmation if history.ending else None
    return {
        "initial": history.trials[0].score,
        "final": history.best.score,
        "goal_score": objective_for(history.spec.objective, history.labels).score(
            history.best.metrics
        ),
        "real_gain": confirmation.real if confirmation else None,
        "trials": len(history.trials),
        "correlation": _correlation([history]),
        "cost": Usage.of(history.calls).cost,
        "problem": history.problem,
    }


def _correlation(histories: list[History]) -> float | None:
    """Each tuning is centred first, since models and their weights differ in scale."""
    centred = [np.empty((0, 2))]
    for history in histories:
        judged = [trial for trial in history.trials if trial.model_score is not None]
        if len(judged) > 1:
            scores = np.array([[trial.model_score, trial.composite] for trial in judged])
            centred.append(scores - scores.mean(axis=0))
    pairs = np.vstack(centred).round(12)
    if len(pairs) < FEWEST_CORRELATED or not pairs.any(axis=0).all():
        return None
    return float(pd.DataFrame(pairs).corr().iloc[0, 1])
