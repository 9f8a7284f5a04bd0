"""Starts a sweep from the page's form, which is built from the methods' declarations."""

from typing import Any, Literal, TypedDict

import numpy as np

from sweepscope.api.running import working
from sweepscope.api.study import Study
from sweepscope.api.sweep import Sweep, sweep
from sweepscope.data.load import load
from sweepscope.errors import InputError
from sweepscope.explorer.requests import request
from sweepscope.explorer.site import Site
from sweepscope.grouping.methods import find_method, method_names
from sweepscope.parameters import Parameter, find_parameter
from sweepscope.rounds.sweep import SweepRound, resume_sweep


class MethodInfo(TypedDict):
    name: str
    title: str
    parameters: tuple[Parameter, ...]


@request("methods")
def methods(site: Site) -> list[MethodInfo]:
    return [
        {"name": each.name, "title": each.title, "parameters": each.parameters}
        for each in map(find_method, method_names())
    ]


@request("start_sweep")
def start_sweep(
    site: Site,
    round: int,
    method: str,
    options: dict[str, str | list[str]],
    rows: np.ndarray | None = None,
    exclude: list[str] | None = None,
    drop_duplicates: bool | None = None,
    missing: list[str] | None = None,
    scale: Any = None,
    metric: str | None = None,
    correct: Literal["harmony", "none"] | None = None,
) -> None:
    """Sweep the data of `round`, or the `rows` of it that are flagged. Options are as typed."""
    chosen, data = find_method(method), site.round(round).data
    parsed: dict[str, Any] = {
        name: find_parameter(chosen.parameters, name).parse(typed)
        if isinstance(typed, str)
        else typed
        for name, typed in options.items()
    }
    if rows is not None:
        data = data.subset(rows.astype(bool))
    changes: dict[str, Any] = {
        "exclude": exclude,
        "drop_duplicates": drop_duplicates,
        "missing": missing,
    }
    data = load(data, **changes, scale=scale, metric=metric, correct=correct)
    out = Study(site.study)
    site.jobs.start(f"The {chosen.title} sweep", lambda: sweep(data, method, out=out, **parsed))


@request("resume")
def resume(site: Site, round: int) -> None:
    found = site.round(round)
    if not isinstance(found, SweepRound):
        raise InputError(f"Round {round} is not a sweep.")

    def work() -> Sweep:
        with working():
            return Sweep(resume_sweep(found))

    site.jobs.start(f"The {found.method.title} sweep", work)
