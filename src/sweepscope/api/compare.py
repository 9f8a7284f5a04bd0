"""`compare`: planners against methods against scoring modes, as in Susam and Mu's Table 2."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from sweepscope.api.running import working
from sweepscope.api.tuning import Tuning, warned
from sweepscope.data.load import load
from sweepscope.errors import InputError
from sweepscope.execution import stage
from sweepscope.llm import Endpoint, Usage
from sweepscope.rounds.tuning import finished_tuning, read_story, run_tuning
from sweepscope.study.folder import PathLike, StoredStudy, require_usable
from sweepscope.tuning.labels import objective_for
from sweepscope.tuning.records import BUILT_IN
from sweepscope.tuning.spec import DEFAULT_GOAL, Weights, make_spec, require_tunable
from sweepscope.tuning.story import Story, TuningSpec

if TYPE_CHECKING:
    from matplotlib.figure import Figure

METHODS = ("umap", "tsne", "pacmap")
SCORINGS = ("implicit", "explicit")
FEWEST_CORRELATED = 3

Names = str | Sequence[str]
Key = tuple[str, str, str]
"""Method, planner and scoring mode."""


def compare(
    data: Any,
    methods: Names = METHODS,
    *,
    models: Names = (),
    scoring: Names = SCORINGS,
    built_in: bool = True,
    goal: Weights = DEFAULT_GOAL,
    max_trials: int = 8,
    seed: int = 0,
    out: PathLike | None = None,
    base_url: str | None = None,
    vision: bool = True,
    timeout: float | None = None,
    n_jobs: int | None = None,
    scheduler: Any = None,
) -> "Contest":
    """Tune each method with the built-in planner, and with each model in each scoring mode.

    Each tuning is a round of the study `out`. One that the study holds already is not run again.
    """
    endpoints = [Endpoint.of(model, base_url, timeout) for model in _names(models)]
    entries = _entries(
        _names(methods),
        endpoints,
        _names(scoring),
        built_in,
        goal,
        max_trials=max_trials,
        seed=seed,
        vision=vision,
    )
    if out is not None:
        require_usable(out)
    with working(n_jobs, scheduler), stage("Comparing", len(entries)) as advance:
        dataset = load(data)
        tunings: dict[Key, Tuning] = {}
        for spec, _ in entries:
            require_tunable(dataset, spec)
        study = StoredStudy.for_source(dataset.source, out)
        for spec, endpoint in entries:
            round = finished_tuning(study, dataset, spec) or run_tuning(
                study, dataset, spec, endpoint
            )
            tunings[spec.method, spec.model or BUILT_IN, spec.scoring] = warned(round)
            advance()
    return Contest(tunings)


def _entries(
    methods: list[str],
    endpoints: list[Endpoint],
    scorings: list[str],
    built_in: bool,
    goal: Weights,
    **options: Any,
) -> list[tuple[TuningSpec, Endpoint | None]]:
    entries: list[tuple[TuningSpec, Endpoint | None]] = []
    for method in methods:
        asked = [
            (make_spec(method, endpoint, goal=goal, scoring=scoring, **options), endpoint)
            for endpoint in endpoints
            for scoring in scorings
        ]
        if built_in:
            # It cannot read a goal in words, and takes the weights that stand in for one.
            own = DEFAULT_GOAL if asked and asked[0][0].wish else goal
            entries.append((make_spec(method, goal=own, **options), None))
        entries += asked
    if not entries:
        raise InputError(
            "There is nothing to compare. Name a method, and a model or the built-in planner."
        )
    return entries


def _names(given: Names) -> list[str]:
    names = given.split(",") if isinstance(given, str) else given
    return list(dict.fromkeys(name.strip() for name in names if name.strip()))


@dataclass(frozen=True, eq=False)
class Contest:
    tunings: dict[Key, Tuning]
    """By method, planner and scoring mode."""

    @property
    def _stories(self) -> dict[Key, Story]:
        return {key: read_story(tuning._round) for key, tuning in self.tunings.items()}

    @property
    def runs(self) -> pd.DataFrame:
        """A row for each tuning.

        `initial` and `final` are on each planner's own scale. `goal_score` is the best trial's
        composite under the goal's weights, which is the same yardstick for all.
        """
        rows = []
        for (method, planner, scoring), story in self._stories.items():
            confirmation = story.ending.confirmation if story.ending else None
            yardstick = objective_for(story.spec.objective, story.labels)
            rows.append(
                {
                    "method": method,
                    "planner": planner,
                    "scoring": scoring,
                    "initial": story.trials[0].score,
                    "final": story.best.score,
                    "goal_score": yardstick.score(story.best.metrics),
                    "real_gain": bool(confirmation and confirmation.real),
                    "trials": len(story.trials),
                    "correlation": _correlation([story]),
                    "cost": Usage.of(story.calls).cost,
                    "problem": story.problem,
                }
            )
        return pd.DataFrame(rows)

    @property
    def table(self) -> pd.DataFrame:
        """The paper's Table 2: "initial → final" by method, planner and scoring mode."""
        runs = self.runs
        cells = [
            f"{run.initial:.2f} → {run.final:.2f}" if pd.isna(run.problem) else "cut short"
            for run in runs.itertuples()
        ]
        return runs.assign(cell=cells).pivot_table(
            "cell", "method", ["planner", "scoring"], aggfunc="first", sort=False
        )

    @property
    def correlation(self) -> float | None:
        """Pearson's correlation of the model's score with the composite, within tunings."""
        return _correlation(list(self._stories.values()))

    def figure(self) -> "Figure":
        """The paper's trajectory figure, with a column for each tuning."""
        from sweepscope.api.figures.trajectory import trajectory_figure

        stories = self._stories.items()
        return trajectory_figure({"\n".join(key): story for key, story in stories})

    def __repr__(self) -> str:
        return self.table.to_string()


def _correlation(stories: list[Story]) -> float | None:
    """Each tuning is centred first, since models and their weights differ in scale."""
    centred = [np.empty((0, 2))]
    for story in stories:
        judged = [trial for trial in story.trials if trial.model_score is not None]
        if len(judged) > 1:
            scores = np.array([[trial.model_score, trial.composite] for trial in judged])
            centred.append(scores - scores.mean(axis=0))
    pairs = np.vstack(centred).round(12)
    if len(pairs) < FEWEST_CORRELATED or not pairs.any(axis=0).all():
        return None
    return float(pd.DataFrame(pairs).corr().iloc[0, 1])
