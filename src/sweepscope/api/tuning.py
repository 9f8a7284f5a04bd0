"""`tune`, and the tuning that it returns."""

import warnings
from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import pandas as pd

from sweepscope.api.result import Columns, Out, RoundResult, is_all, starting
from sweepscope.api.running import working
from sweepscope.api.summaries.tuning import TuningSummary, summarise_tuning
from sweepscope.api.trial import TuningTrial
from sweepscope.data.wording import counted
from sweepscope.errors import CutShortWarning
from sweepscope.gate import Gate
from sweepscope.llm import Call, Usage
from sweepscope.rounds.map_check import map_check_of
from sweepscope.rounds.tuning import (
    TuningRound,
    continue_tuning,
    read_history,
    replay_tuning,
    run_tuning,
)
from sweepscope.tuning.groups_on_map import MapCheck
from sweepscope.tuning.history import History
from sweepscope.tuning.labels import unweighted_labels
from sweepscope.tuning.metrics import values_of
from sweepscope.tuning.records import Confirmation
from sweepscope.tuning.spec import AUTO, DEFAULT_GOAL, Weights, find_endpoint, make_spec
from sweepscope.tuning.trade import offers

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


def tune(
    data: Any,
    method: str = AUTO,
    *,
    model: str | None = None,
    goal: Weights = DEFAULT_GOAL,
    max_trials: int = 8,
    seed: int = 0,
    out: Out = None,
    start: Mapping[str, Any] | None = None,
    dimensions: int = 2,
    weights: Weights | None = None,
    scoring: str | None = None,
    target: float | None = None,
    patience: int | None = None,
    guard: bool = True,
    color_by: Any = None,
    base_url: str | None = None,
    vision: bool = True,
    timeout: float | None = None,
    n_jobs: int | None = None,
    scheduler: Any = None,
) -> Tuning:
    """Search for a faithful map, explaining each step. docs/tuning.md describes every option.

    `method` is "tsne", "umap", "pacmap", "localmap", "pca", or "auto" to choose among them. With no
    `model`, a built-in planner searches and nothing leaves this machine; "PROVIDER:NAME" hands the
    search to a language model (Susam and Mu). `goal` is "local", "balanced", "global", a preset,
    weights by metric or, for a model, a sentence. `out` names a study folder, to which each trial
    and reply is saved as it arrives: the same call resumes an interrupted tuning. With `guard`,
    the best trial must gain on fresh seeds, and may not tear or mix what the baseline keeps.
    """
    endpoint = find_endpoint(model, base_url, timeout)
    spec = make_spec(
        method,
        endpoint,
        goal=goal,
        weights=weights,
        start=start,
        max_trials=max_trials,
        seed=seed,
        dimensions=dimensions,
        scoring=scoring,
        target=target,
        patience=patience,
        vision=vision,
        guard=guard,
    )
    with starting(data, out, n_jobs, scheduler) as (dataset, study):
        if color_by is not None:
            spec = replace(spec, color_by=unweighted_labels(dataset, color_by))
        return _reported(run_tuning(study, dataset, spec, endpoint))


def _reported(round: TuningRound) -> Tuning:
    """The round as a result. A model's failure only warns, as raising would lose the trials."""
    if problem := read_history(round).problem:
        message = f"The tuning was cut short, with its trials kept: {problem}"
        warnings.warn(message, CutShortWarning, stacklevel=3)
    return Tuning(round)


class Tuning(RoundResult[TuningRound]):
    """The trials of one tuning. `tuning[index]` gives one of them."""

    @property
    def _history(self) -> History:
        return read_history(self._round)

    def __getitem__(self, index: int) -> TuningTrial:
        return TuningTrial.of(self._round, self._history.trial(index))

    def __iter__(self) -> Iterator[TuningTrial]:
        return iter(self.trials)

    @property
    def trials(self) -> list[TuningTrial]:
        """The trials that gave a map. The first is the baseline."""
        return [self[trial.index] for trial in self._history.trials]

    @property
    def best(self) -> TuningTrial:
        """The trial with the highest score of those not set aside; never below the baseline."""
        return self[self._history.best.index]

    @property
    def final(self) -> TuningTrial:
        """The trial picked with `choose`, or else the best. It is the one that is exported."""
        return self[self._round.final.index]

    @property
    def trade(self) -> dict[str, TuningTrial]:
        """The best trial for "local detail", for "separation" and for "global layout"."""
        return {each.purpose: self[each.trial] for each in offers(self._history.trials)}

    @property
    def failed(self) -> dict[int, str]:
        """The trials that gave no map, each with the reason."""
        return {each.index: each.error for each in self._history.failed}

    @property
    def metrics(self) -> pd.DataFrame:
        """A row for each trial: its method, scores, metrics and parameters."""
        rows = {
            trial.index: {
                **{
                    key: getattr(trial, key)
                    for key in ("method", "score", "composite", "model_score")
                },
                **values_of(trial.metrics),
                **trial.params,
            }
            for trial in self._history.trials
        }
        return pd.DataFrame.from_dict(rows, "index").rename_axis("trial")

    @property
    def weights(self) -> dict[str, float]:
        """The weights of the composite, as really used."""
        return dict(self._history.objective.weights)

    @property
    def stopped(self) -> str:
        """Why the tuning ended."""
        return self._history.stopped

    @property
    def confirmation(self) -> Confirmation | None:
        """Baseline against best on fresh seeds: `.real`, `.gain`, `.noise`, `.metrics`."""
        ending = self._history.ending
        return deepcopy(ending.confirmation) if ending else None

    @property
    def snippet(self) -> str:
        """Python that gives the final trial's setting in the method's own library."""
        return self.final.snippet

    @property
    def notes(self) -> list[str]:
        """What was assumed, prepared or estimated."""
        return list(self._history.notes)

    @property
    def calls(self) -> list[Call]:
        """Each request to the model with its reply, tokens and cost."""
        return list(self._history.calls)

    @property
    def usage(self) -> Usage:
        return Usage.of(self._history.calls)

    def summary(self) -> TuningSummary:
        """The trials and their diagnoses, typed and ready for JSON. It holds no rows."""
        with working():
            return summarise_tuning(self._round, Gate(self.data), map_check_of(self._round))

    def plot_embedding(
        self, trial: int | None = None, color_by: str | None = None, *, ax: "Axes | None" = None
    ) -> "Figure":
        """A trial's map, by default the final one, coloured by label, row score, column or gene."""
        from sweepscope.api.figures.embedding import plot_embedding

        return plot_embedding(self._round, trial, color_by, ax)

    def plot_trajectory(self, *, ax: "Axes | None" = None) -> "Figure":
        """Both scores and each metric, trial by trial. In `ax`, only the scores."""
        from sweepscope.api.figures.trajectory import plot_trajectory

        return plot_trajectory(self._round, ax)

    def map_check(self) -> MapCheck | None:
        """Which stable groups of the study's sweep, if any, the final map tears or overlays."""
        with working():
            return deepcopy(map_check_of(self._round))

    def choose(self, trial: int, reason: str = "") -> None:
        """Record in the journal that this trial is the final one."""
        self._round.choose(trial, reason)

    def extend(
        self,
        trials: int = 4,
        *,
        base_url: str | None = None,
        timeout: float | None = None,
        n_jobs: int | None = None,
        scheduler: Any = None,
    ) -> Tuning:
        """This round with up to `trials` more. One that was cut short is finished instead."""
        with working(n_jobs, scheduler):
            return _reported(continue_tuning(self._round, trials, base_url, timeout))

    def replay(self) -> Tuning:
        """Compute every trial again, in memory, with the stored replies in place of the model."""
        with working():
            return _reported(replay_tuning(self._round))

    def _export_columns(self, settings: Sequence[Any] | None) -> Columns:
        added, rows = Columns(), self.data.rows
        if self._round.history is None and (settings is None or is_all(settings)):
            return added
        settings = None if is_all(settings) else settings
        for trial in (
            [self._round.final] if settings is None else map(self._history.trial, settings)
        ):
            stem = trial.method if settings is None else f"{trial.method}_trial_{trial.index}"
            added.embeddings[stem] = pd.DataFrame(trial.embedding, rows)
            for name in ("reliability", "dubious", "lof"):
                added.columns[f"{stem}_{name}"] = pd.Series(getattr(trial.quality.rows, name), rows)
        return added

    def __repr__(self) -> str:
        history = self._round.history
        if history is None:
            return f"Tuning({self._round.spec.method}, no trials yet)"
        scores = f"score {history.trials[0].score:.2f} to {history.best.score:.2f}"
        return f"Tuning({history.best.method}, {counted(len(history.trials), 'trial')}, {scores})"
