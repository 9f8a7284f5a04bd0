"""The sweep worth running after this one."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from sweepscope.data.dataset import Dataset
from sweepscope.grouping.methods import find_method, method_names
from sweepscope.grouping.verdict.doubts import misses_the_gaps, too_wide
from sweepscope.grouping.verdict.evidence import SweepEvidence
from sweepscope.grouping.verdict.records import NextRound, Sentence
from sweepscope.parameters import find_parameter, shown

SETTINGS = 12
SEEDS = 20


class Edge(NamedTuple):
    doubt: Sentence
    settings: list[float]
    """A range that reaches past it."""


def beyond_edge(sweep: SweepEvidence, at: int) -> Edge | None:
    """Whether the best setting may lie outside the range."""
    if sweep.of_seeds or not sweep.method.can.refit or isinstance(sweep.setting(0), str):
        return None
    first, last = (float(sweep.setting(end)) for end in (0, -1))
    most, whole = sweep.counts.max(), isinstance(sweep.setting(0), int)
    rising = sweep.counts[-1] > sweep.counts[0]
    if most < 1 and not whole:
        finding, low, high = f"All rows are noise up to {sweep.name(-1)}", last, 100 * last
    elif most < 2 and sweep.method.can.any_shape:
        finding, low, high = f"Nothing down to {sweep.name(0)} gives two groups", first / 4, first
    elif most < 2:
        finding, low, high = f"Nothing up to {sweep.name(-1)} gives two groups", last, 4 * last
    elif len(sweep.iterations) == 1:
        finding, low, high = f"Only {sweep.name(at)} was run", first / 2, 2 * last
    elif rising and not sweep.method.can.any_shape and _falls_short(sweep):
        finding = f"The data has more gaps than the {most} {sweep.noun}s of {sweep.name(-1)} show"
        low, high = last, last * max(2, 1.25 * sweep.regions / most)
    elif at == len(sweep.iterations) - 1 and (rising or sweep.counts[at] > 2):
        finding, low, high = f"{sweep.name(at)} is at the top of the range", last, 2 * last
    elif at == 0 and (not rising or sweep.counts[at] > 2):
        finding, low, high = f"{sweep.name(at)} is at the bottom of the range", first / 4, first
    else:
        return None
    settings = _spaced(sweep, sweep.plan.parameter, low, high)
    if not settings or first <= settings[0] <= settings[-1] <= last:
        return None
    doubt = sweep.sentence(f"{finding}, so a better setting may lie beyond it.", "metrics", at)
    return Edge(doubt, settings)


def _falls_short(sweep: SweepEvidence) -> bool:
    """Whether the data has more regions than any setting, or the last still follows them best."""
    last_is_best = sweep.regions > 1 and sweep.agreement.argmax() == len(sweep.agreement) - 1
    return bool(sweep.regions > sweep.counts.max() or last_is_best)


def past(sweep: SweepEvidence, at: int, edge: Edge) -> NextRound | None:
    purpose = "to see past the edge of this range"
    return _proposal(sweep, at, sweep.plan.parameter, edge.settings, purpose)


def corrected(sweep: SweepEvidence, at: int, data: Dataset) -> NextRound | None:
    """The same sweep, on features from which Harmony has taken the batches."""
    can = sweep.method.can
    if data.recipe.correct or not data.has_features or can.terms or not can.refit:
        return None
    same = _proposal(sweep, at, sweep.plan.parameter, list(sweep.plan.settings), "")
    assert same is not None and data.batches is not None
    text = f"Sweep again with the {len(data.batches.categories)} batches corrected by Harmony: "
    why = sweep.sentence(f'{text}correct="harmony", or --correct harmony.', "groups", at)
    return replace(same, options=same.options | {"correct": "harmony"}, why=why)


def next_check(sweep: SweepEvidence, at: int, data: Dataset) -> NextRound | None:
    """Another method if this one misses the groups; else a test of what was held fixed."""
    method, fixed = sweep.method, sweep.plan.fixed
    others = list(map(find_method, method_names()))
    if wide := too_wide(sweep, data):
        others.sort(key=lambda each: (not each.can.meanings, not each.can.touching))
    if (wide or misses_the_gaps(sweep)) and sweep.peers is None and not method.can.terms:
        for other in others:
            if other.can.any_shape != method.can.any_shape and other.exploring(data) is not None:
                finds = "groups of any shape" if other.can.any_shape else "groups that touch"
                text = f"Sweep {other.name}, which finds {finds}: none of the "
                text += f"{len(sweep.iterations)} settings here follows the gaps."
                why = sweep.sentence(text, "separation", at)
                return NextRound(other.name, other.parameters[0].name, {}, why)
    if not method.can.refit:
        return None
    if method.seed in fixed:
        return _proposal(sweep, at, method.seed, range(1, SEEDS + 1), "to see if the start matters")
    for other_parameter in method.parameters[1:2]:
        if other_parameter.varies and type(usual := fixed.get(other_parameter.name)) is int:
            settings = _spaced(sweep, other_parameter.name, usual / 2, usual * 2)
            return _proposal(sweep, at, other_parameter.name, settings, "to see if the groups hold")
    return None


def _spaced(sweep: SweepEvidence, name: str, low: float, high: float) -> list[float]:
    parameter = find_parameter(sweep.method.parameters, name)
    # Whole numbers count groups or rows, so they lie between two and all.
    whole, rows = parameter.kind == "int", len(sweep.iterations[0].labels)
    low = max(low, 2 if whole else parameter.low or 1e-3)
    high = min(high, rows - 1 if whole else math.inf, parameter.high or math.inf)
    if high <= low:
        return []
    if whole:
        step = max(round((high - low) / (2 * SETTINGS)), 1)
        return list(range(round(low), round(high) + 1, step))
    return sorted({float(f"{each:.3g}") for each in np.geomspace(low, high, SETTINGS)})


def _proposal(
    sweep: SweepEvidence, at: int, parameter: str, settings: Sequence[Any], purpose: str
) -> NextRound | None:
    if not settings:
        return None
    params = sweep.method.for_sweep_of(parameter, sweep.plan.params(sweep.setting(at)))
    held = {name: value for name, value in params.items() if value is not None}
    fixed = "" if parameter == sweep.plan.parameter else f" at {sweep.name(at)}"
    text = (
        f"Sweep {parameter} from {shown(settings[0])} to {shown(settings[-1])}{fixed}, {purpose}."
    )
    options = held | {parameter: list(settings)}
    return NextRound(sweep.method.name, parameter, options, sweep.sentence(text, "metrics", at))
