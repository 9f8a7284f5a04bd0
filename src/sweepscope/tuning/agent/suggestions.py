"""Reads a model's recommendations as the next setting, trusting none of them."""

import math
from dataclasses import dataclass, field, replace

from sweepscope.embedding.methods import find_method
from sweepscope.errors import InputError, unknown
from sweepscope.parameters import Parameter, Params, Value, find_parameter, shown
from sweepscope.tuning.planner import SearchState, changes_from
from sweepscope.tuning.records import Change, Proposal, shown_value
from sweepscope.tuning.report import Recommendation

PRIORITIES = ("high", "medium", "low")


@dataclass
class Reading:
    proposal: Proposal | None = None
    faults: list[str] = field(default_factory=list)
    """What is worth sending back. Each such suggestion is left out of the proposal."""
    clamps: list[str] = field(default_factory=list)


def read_suggestions(recommendations: list[Recommendation], state: SearchState) -> Reading:
    """Apply recommendations to the latest trial. Of two for one parameter, priority decides."""
    trial, reading = state.trials[-1], Reading()
    by_name: dict[str, Recommendation] = {}
    for each in sorted(recommendations, key=lambda each: PRIORITIES.index(each.priority)):
        # The paper's models write tsne.perplexity.
        by_name.setdefault(each.parameter.strip().lower().rpartition(".")[2], each)
    method = find_method(_method(by_name.get("method"), state, reading))
    start = trial.params if method.name == trial.method else method.settle(state.reference, {})[0]
    params: Params = dict(start)
    ranges = method.ranges(state.reference)
    for name, each in by_name.items():
        try:
            if name != "method":
                params[name] = _value(find_parameter(ranges, name), each.suggested_value, reading)
        except InputError as error:
            reading.faults.append(str(error))
    if not by_name:
        return reading
    params, clamps = method.settle(state.reference, params)
    reading.clamps += clamps
    for index, tried in state.tried.items():
        if (tried.method, tried.params) == (method.name, params):
            reading.faults.append(f"That leaves the setting of trial {index}, which was tried.")
            return reading
    changes = changes_from(trial, method.name, params)
    if method.name != trial.method:
        changes += tuple(
            Change(name, start[name], params[name]) for name in by_name if name in params
        )
    taken = {
        each.parameter: by_name[each.parameter] for each in changes if each.parameter in by_name
    }
    reading.proposal = Proposal(
        method.name,
        params,
        reason=" ".join(dict.fromkeys(each.rationale for each in taken.values())),
        expected_impact=" ".join(dict.fromkeys(each.expected_impact for each in taken.values())),
        expectations=tuple(move for each in taken.values() for move in each.expected_changes),
        parent=trial.index,
        changes=tuple(
            replace(each, rationale=taken[each.parameter].rationale)
            if each.parameter in taken
            else each
            for each in changes
        ),
    )
    return reading


def _method(recommendation: Recommendation | None, state: SearchState, reading: Reading) -> str:
    if recommendation is not None:
        name = recommendation.suggested_value.strip().lower().replace("-", "")
        if name in state.methods:
            return name
        reading.faults.append(str(unknown("method", name, state.methods)))
    return state.trials[-1].method


def _value(parameter: Parameter, text: str, reading: Reading) -> Value:
    if not parameter.numeric:
        return parameter.check(text.strip().lower())
    if parameter.default is None and text.strip().lower() == shown_value(None):
        return None
    try:
        asked = float(text)
    except ValueError:
        asked = math.nan
    if not math.isfinite(asked):
        raise InputError(f"{parameter.name} takes one number, not {text!r}.")
    low = -math.inf if parameter.low is None else parameter.low
    high = math.inf if parameter.high is None else parameter.high
    inside = min(max(asked, low), high)
    value = parameter.check(round(inside) if parameter.kind == "int" else inside)
    if inside != asked:
        reading.clamps.append(
            f"{parameter.name} = {shown(asked)} is outside {low:g} to {high:g}, and was clamped "
            f"to {shown(value)}."
        )
    return value
