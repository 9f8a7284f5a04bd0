"""The sweep worth running after this one."""

import math
from collections.abc import Sequence

import numpy as np

from sweepscope.grouping.verdict.choice import Choice
from sweepscope.grouping.verdict.evidence import SweepEvidence
from sweepscope.grouping.verdict.modes import FLAT
from sweepscope.grouping.verdict.reasons import POOR_AGREEMENT
from sweepscope.grouping.verdict.records import NextRound, Sentence
from sweepscope.parameters import find_parameter, shown

SETTINGS = 12
SEEDS = 20
OTHER_METHODS = {
    "kmeans": ("k", "groups that touch"),
    "hdbscan": ("min_cluster_size", "groups of any shape"),
}
COUNTS = ("k", "min_samples", "min_cluster_size", "n_neighbors")
"""Below 2 these mean nothing, whatever the method accepts."""


def beyond_edge(sweep: SweepEvidence, choice: Choice) -> tuple[Sentence, NextRound | None] | None:
    """Where the best setting may lie outside the range: that warning, and a wider range."""
    parameter, at = sweep.plan.parameter, choice.best
    if sweep.of_seeds or not sweep.method.can.refit or isinstance(sweep.setting(0), str):
        return None
    first, last = (float(sweep.setting(end)) for end in (0, -1))
    if parameter in ("eps", "max_eps") and sweep.counts.max() < 1:
        finding, low, high = f"All rows are noise up to {sweep.name(-1)}", last, 100 * last
    elif sweep.counts.max() < 2 and sweep.method.can.any_shape:
        finding, low, high = f"Nothing down to {sweep.name(0)} gives two groups", first / 4, first
    elif sweep.counts.max() < 2:
        finding, low, high = f"Nothing up to {sweep.name(-1)} gives two groups", last, 4 * last
    elif at == len(sweep.iterations) - 1:
        finding, low, high = f"{sweep.name(at)} is at the top of the range", last, 2 * last
    elif parameter == "k" and sweep.regions > last:
        finding = f"The range ends at k = {shown(last)}, short of the {sweep.regions} regions"
        low, high = last, 2 * last
    elif at == 0:
        finding, low, high = f"{sweep.name(at)} is at the bottom of the range", first / 4, first
    else:
        return None
    if parameter == "k":
        low, high = (low, max(high, 1.25 * sweep.regions)) if high > last else (2, first + 3)
    if len(sweep.iterations) == 1:
        finding, low = f"Only {sweep.name(at)} was run", first / 2
    settings = _spaced(sweep, parameter, low, high)
    if not settings or first <= settings[0] <= settings[-1] <= last:
        return None
    warning = sweep.sentence(f"{finding}, so a better setting may lie beyond it.", "metrics", at)
    return warning, _proposal(sweep, at, parameter, settings, "to see past the edge of this range")


def next_check(sweep: SweepEvidence, choice: Choice) -> NextRound | None:
    """Another method if this one misses the groups; else a test of what was held fixed."""
    at, best = choice.best, sweep.ranking["agreement"].max()
    if sweep.readings and best < POOR_AGREEMENT and (other := _other_method(sweep)):
        parameter, suits = OTHER_METHODS[other]
        text = f"Sweep {other}, which finds {suits}: no setting here matches the regions with an "
        why = sweep.sentence(f"{text}ARI above {best:.2f}.", "separation", at)
        return NextRound(other, parameter, {}, why)
    fixed = sweep.plan.fixed
    if sweep.method.seed in fixed:
        return _proposal(
            sweep, at, sweep.method.seed, range(1, SEEDS + 1), "to see if the start matters"
        )
    if isinstance(usual := fixed.get("min_samples"), int):
        settings = _spaced(sweep, "min_samples", usual / 2, usual * 2)
        return _proposal(sweep, at, "min_samples", settings, "to see if the groups hold")
    return None


def _other_method(sweep: SweepEvidence) -> str | None:
    """K-means does not suit places, and density methods do not suit many columns."""
    metric, flat = getattr(sweep.space, "metric", None), len(sweep.space.names) <= FLAT
    if sweep.method.can.any_shape:
        return None if metric in ("great_circle", "manhattan") else "kmeans"
    return "hdbscan" if sweep.method.name == "kmeans" and flat else None


def _spaced(sweep: SweepEvidence, name: str, low: float, high: float) -> list[float]:
    parameter = find_parameter(sweep.method.parameters, name)
    least = 2 if name in COUNTS else parameter.low or 1e-3
    most = len(sweep.iterations[0].labels) - 1 if name in COUNTS else math.inf
    low, high = max(low, least), min(high, most, parameter.high or math.inf)
    if high <= low:
        return []
    if parameter.kind == "int":
        step = max(round((high - low) / (2 * SETTINGS)), 1)
        return list(range(round(low), round(high) + 1, step))
    return sorted({float(f"{each:.3g}") for each in np.geomspace(low, high, SETTINGS)})


def _proposal(
    sweep: SweepEvidence, at: int, parameter: str, settings: Sequence[float], purpose: str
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
