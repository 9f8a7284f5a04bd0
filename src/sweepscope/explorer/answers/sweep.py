"""A sweep's iterations, groups and flows: all that the first view needs, and nothing slow."""

from itertools import pairwise
from typing import TypedDict

import numpy as np

from sweepscope.api.sweep import Sweep
from sweepscope.errors import InputError
from sweepscope.explorer.requests import request
from sweepscope.explorer.site import Site
from sweepscope.explorer.wire import Doubles, Integers
from sweepscope.grouping.changes import flow_kinds
from sweepscope.grouping.flows import overlap
from sweepscope.grouping.method import Abilities
from sweepscope.grouping.records import Iteration, Measure, Setting
from sweepscope.parameters import Params, shown
from sweepscope.rounds import gated
from sweepscope.rounds.sweep import SweepRound


class IterationData(TypedDict):
    """`count` is without noise. An attribute has a value for each group, and noise last."""

    setting: Setting
    label: str
    metrics: dict[str, float | None]
    count: int
    names: list[str] | None
    attributes: dict[str, Doubles]


class Flows(TypedDict):
    source: Integers
    target: Integers
    count: Integers
    kinds: list[str]


class SweepData(TypedDict):
    """`orders` has the iterations by each metric, best first; `flows` join each to the next."""

    method: str
    methodTitle: str
    can: Abilities
    parameter: str
    planned: tuple[Setting, ...]
    finished: bool
    fixed: Params
    unit: str
    notes: list[str]
    measures: tuple[Measure, ...]
    orders: dict[str, list[int]]
    iterations: list[IterationData]
    flows: list[Flows]


def iteration_at(round: SweepRound, at: int) -> Iteration:
    if not 0 <= at < len(round.iterations):
        raise InputError(f"Round {round.number} has no iteration at position {at}.")
    return round.iterations[at]


@request("sweep")
def sweep(site: Site, round: int) -> SweepData:
    found = site.sweep(round)
    plan, method, result = found.plan, found.method, Sweep(found)
    at = {setting: position for position, setting in enumerate(result.settings)}
    return {
        "method": method.name,
        "methodTitle": method.title,
        "can": method.can,
        "parameter": plan.parameter,
        "planned": plan.settings,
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
        "orders": {m.key: [at[each] for each in result.order(m.key)] for m in method.metrics},
        "iterations": [_iteration(each) for each in found.iterations],
        "flows": [_flows(*pair) for pair in pairwise(found.iterations)],
    }


@request("flows")
def flows(site: Site, round: int, left: int, right: int) -> Flows:
    found = site.sweep(round)
    return _flows(iteration_at(found, left), iteration_at(found, right))


def _notes(site: Site, round: SweepRound) -> list[str]:
    name = round.plan.parameter
    failures = [f"{name} = {shown(at)} failed: {why}" for at, why in round.failures.items()]
    if (gate := site.gate(round.number)).open:
        return [*round.notes, *failures]
    of_fits = round.notes[len(round.plan.notes) :]
    return [*gated.data_notes(round, gate), *of_fits, *failures]


def _iteration(iteration: Iteration) -> IterationData:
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


def _flows(left: Iteration, right: Iteration) -> Flows:
    found = overlap(left.labels, right.labels)
    kinds = flow_kinds(found).tolist()
    return {"source": found.source, "target": found.target, "count": found.count, "kinds": kinds}
