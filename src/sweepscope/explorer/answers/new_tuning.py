"""Starts or continues a tuning from the page."""

from functools import partial
from typing import TypedDict

import numpy as np

from sweepscope.api.study import Study
from sweepscope.api.tuning import Tuning, tune
from sweepscope.data.load import load
from sweepscope.embedding.methods import find_method, method_names
from sweepscope.explorer.answers.tuning import tuning_at
from sweepscope.explorer.requests import request
from sweepscope.explorer.site import Site
from sweepscope.parameters import Parameter
from sweepscope.tuning.objective import GOALS
from sweepscope.tuning.spec import (
    AUTO,
    DEFAULT_GOAL,
    MAX_TRIALS,
    MORE_TRIALS,
)


class TuningChoices(TypedDict):
    methods: list[tuple[str, str]]
    goals: list[str]
    goal: str
    trials: Parameter
    more: Parameter


@request("tuning_choices")
def tuning_choices(site: Site) -> TuningChoices:
    methods = [find_method(name) for name in method_names()]
    tunable = [(m.name, m.title) for m in methods if any(p.varies for p in m.parameters)]
    return {
        "methods": [(AUTO, "Try several"), *tunable],
        "goals": list(GOALS),
        "goal": DEFAULT_GOAL,
        "trials": MAX_TRIALS,
        "more": MORE_TRIALS,
    }


@request("start_tuning")
def start_tuning(
    site: Site,
    round: int,
    method: str,
    goal: str,
    trials: int,
    label: str | None = None,
    model: str | None = None,
    base_url: str | None = None,
    rows: np.ndarray | None = None,
) -> None:
    """Tune a map of the data of `round`, or of the `rows` of it that are flagged."""
    data = site.round(round).data
    if label is not None and label != data.roles.label:
        data = load(data, label=label)
    if rows is not None:
        data = data.subset(rows.astype(bool))
    work = partial(tune, data, method, goal=goal, max_trials=trials, out=Study(site.study))
    site.jobs.start("The tuning", partial(work, model=model, base_url=base_url))


@request("continue_tuning")
def more_trials(site: Site, round: int, trials: int, base_url: str | None = None) -> None:
    found = Tuning(tuning_at(site, round))
    site.jobs.start("The tuning", lambda: found.extend(trials, base_url=base_url))
