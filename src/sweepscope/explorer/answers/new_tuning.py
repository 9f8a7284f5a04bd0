"""Starts or continues a tuning from the page."""

from typing import Any

import numpy as np

from sweepscope.data.load import load
from sweepscope.embedding.methods import find_method, method_names
from sweepscope.explorer.answers.tuning import tuning_at
from sweepscope.explorer.requests import request
from sweepscope.explorer.site import Site
from sweepscope.rounds.tuning import continue_tuning, run_tuning
from sweepscope.tuning.objective import GOALS
from sweepscope.tuning.spec import (
    AUTO,
    DEFAULT_GOAL,
    MAX_TRIALS,
    MORE_TRIALS,
    find_endpoint,
    make_spec,
    require_tunable,
)


@request("tuning_choices")
def tuning_choices(site: Site) -> dict[str, Any]:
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
    endpoint = find_endpoint(model, base_url)
    spec = make_spec(method, endpoint, goal=goal, max_trials=trials)
    data = site.round(round).data
    if label is not None and label != data.roles.label:
        data = load(data, label=label)
    if rows is not None:
        data = data.subset(rows.astype(bool))
    require_tunable(data, spec)
    site.jobs.start("The tuning", lambda: run_tuning(site.study, data, spec, endpoint))


@request("continue_tuning")
def more_trials(site: Site, round: int, trials: int, base_url: str | None = None) -> None:
    found = tuning_at(site, round)
    MORE_TRIALS.check(trials)
    site.jobs.start("The tuning", lambda: continue_tuning(found, trials, base_url))
