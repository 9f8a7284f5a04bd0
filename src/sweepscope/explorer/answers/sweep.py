"""A sweep's iterations, groups and flows: all that the first view needs, and nothing slow."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np

from sweepscope.errors import InputError
from sweepscope.explorer.requests import Args, embeds, request
from sweepscope.explorer.site import Site, steps
from sweepscope.grouping.changes import flow_kinds
from sweepscope.grouping.flows import overlap
from sweepscope.grouping.records import Iteration
from sweepscope.parameters import shown
from sweepscope.rounds import gated
from sweepscope.rounds.round import Round
from sweepscope.rounds.sweep import SweepRound


def has_iterations(round: Round) -> bool:
    return isinstance(round, SweepRound) and steps(round) > 0


def iteration_at(round: SweepRound, at: int) -> Iteration:
    if not 0 <= at < len(round.iterations):
        raise InputError(f"Round {round.number} has no iteration at position {at}.")
    return round.iterations[at]


@request("sweep")
def sweep(site: Site, round: int) -> dict[str, Any]:
    found = site.sweep(round)
    plan, method = found.plan, found.method
    return {
        "method": method.name,
        "methodTitle": method.title,
        "can": method.can,
        "parameter": plan.parameter,
        "finished": found.finished,
        # Lists of words to remove are quotations from the texts.
        "fixed": {
            name: value
            for name, value in plan.fixed.items()
            if site.gate(round).passes_text or not isinstance(value, list)
        },
        "unit": plan.unit,
        "notes": _notes(site, found),
        "measures": method.metrics,
        "iterations": [_iteration(each) for each in found.iterations],
        "flows": [_flows(*pair) for pair in pairwise(found.iterations)],
    }


@request("flows")
def flows(site: Site, round: int, left: int, right: int) -> dict[str, Any]:
    found = site.sweep(round)
    return _flows(iteration_at(found, left), iteration_at(found, right))


@embeds
def _overview(site: Site, round: Round) -> Iterator[tuple[str, Args]]:
    if has_iterations(round):
        yield "sweep", {"round": round.number}
        if not site.gate(round.number).passes(*gated.label_columns(round)):
            raise InputError(
                f"Round {round.number} compares label columns, so it cannot be shown without "
                "one of them. Keep them, or report the other rounds only."
            )


def _notes(site: Site, round: SweepRound) -> list[str]:
    name = round.plan.parameter
    failures = [f"{name} = {shown(at)} failed: {why}" for at, why in round.failures.items()]
    if (gate := site.gate(round.number)).open:
        return [*round.notes, *failures]
    of_fits = round.notes[len(round.plan.notes) :]
    return [*gated.data_notes(round, gate), *of_fits, *failures]


def _iteration(iteration: Iteration) -> dict[str, Any]:
    groups = iteration.scores.groups
    return {
        "setting": iteration.setting,
        "label": shown(iteration.setting),
        "metrics": iteration.scores.metrics,
        "count": iteration.group_count,
        "names": groups["category"].tolist() if "category" in groups else None,
        "attributes": {
            name: values.to_numpy(float, na_value=np.nan)
            for name, values in groups.select_dtypes("number").items()
        },
    }


def _flows(left: Iteration, right: Iteration) -> dict[str, Any]:
    found = overlap(left.labels, right.labels)
    return {**vars(found), "kinds": flow_kinds(found)}
