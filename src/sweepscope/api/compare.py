"""`compare`: planners against methods against scoring modes, as in Susam and Mu's Table 2."""

from collections.abc import Sequence
from typing import Any

from sweepscope.api.contest import Contest, Key
from sweepscope.api.result import starting
from sweepscope.errors import InputError, ModelError
from sweepscope.execution import stage
from sweepscope.llm import Endpoint
from sweepscope.rounds.tuning import TuningRound, finished_tuning, run_tuning
from sweepscope.study.folder import PathLike, StoredStudy
from sweepscope.tuning.history import TuningSpec
from sweepscope.tuning.records import BUILT_IN
from sweepscope.tuning.spec import DEFAULT_GOAL, Weights, make_spec, require_tunable

METHODS = ("umap", "tsne", "pacmap")
SCORINGS = ("implicit", "explicit")

Names = str | Sequence[str]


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
) -> Contest:
    """Tune each method with the built-in planner, and with each model in each scoring mode.

    Each tuning is a round of the study `out`. One that the study holds already is not run again.
    A model's failure stops no other tuning: it stands in the table, and in `runs["problem"]`.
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
    with (
        starting(data, out, n_jobs, scheduler) as (dataset, _),
        stage("Comparing", len(entries)) as advance,
    ):
        for spec, _endpoint in entries:
            require_tunable(dataset, spec)
        study = StoredStudy.for_source(dataset.source, out)
        outcomes: dict[Key, TuningRound | str] = {}
        for spec, endpoint in entries:
            key = spec.method, spec.model or BUILT_IN, spec.scoring
            try:
                finished = finished_tuning(study, dataset, spec)
                outcomes[key] = finished or run_tuning(study, dataset, spec, endpoint)
            except ModelError as error:
                outcomes[key] = str(error)
            advance()
    return Contest(outcomes)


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
            own = DEFAULT_GOAL if asked and asked[0][0].goal_text else goal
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
