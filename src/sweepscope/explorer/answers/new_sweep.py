"""Starts a sweep from the page's form, which is built from the methods' declarations."""

from typing import Any

import numpy as np

from sweepscope.data.load import load
from sweepscope.explorer.requests import request
from sweepscope.explorer.site import Site
from sweepscope.grouping.methods import find_method, method_names
from sweepscope.grouping.sweeping import read_request
from sweepscope.parameters import find_parameter
from sweepscope.rounds.sweep import run_sweep


@request("methods")
def methods(site: Site) -> list[dict[str, Any]]:
    return [
        {
            "name": each.name,
            "title": each.title,
            "parameters": each.parameters,
        }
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
    drop_duplicates: bool = False,
) -> None:
    """Sweep the data of `round`, or the `rows` of it that are flagged. Options are as typed."""
    declared = find_method(method).parameters
    parsed = {
        name: find_parameter(declared, name).parse(typed) if isinstance(typed, str) else typed
        for name, typed in options.items()
    }
    asked, data = read_request(method, parsed), site.round(round).data
    if rows is not None:
        data = data.subset(rows.astype(bool))
    if exclude:
        data = load(data, exclude=exclude)
    if drop_duplicates:
        data = load(data, drop_duplicates=True)
    site.jobs.start(f"The {asked.method.title} sweep", lambda: run_sweep(site.study, data, asked))
