"""The sweep worth running after this one."""

import math
from collections.abc import Sequence

import numpy as np

from sweepscope.grouping.stability import refittable
from sweepscope.grouping.verdict.choice import Choice
from sweepscope.grouping.verdict.inquiry import Inquiry
from sweepscope.grouping.verdict.landscape import FLAT
from sweepscope.grouping.verdict.reasons import POOR_AGREEMENT
from sweepscope.grouping.verdict.records import NextRound, Sentence
from sweepscope.parameters import SEED, find_parameter, shown

SETTINGS = 12
SEEDS = 20
OTHER_METHODS = {
    "kmeans": ("k", "groups that touch"),
    "hdbscan": ("min_cluster_size", "groups of any shape"),
}
COUNTS = ("k", "min_samples", "min_cluster_size", "n_neighbors")
"""Below 2 these mean nothing, whatever the method accepts."""


def beyond_edge(inquiry: Inquiry, choice: Choice) -> tuple[Sentence, NextRound | None] | None:
    """Where the best setting may lie outside the range: that warning, and a wider range."""
    parameter, at = inquiry.plan.parameter, choice.best
    if inquiry.of_seeds or not refittable(inquiry.method):
        return None
    first, last = (float(inquiry.setting(end)) for end in (0, -1))
    if parameter in ("eps", "max_eps") and inquiry.counts.max() < 1:
        finding, low, high = f"All rows are noise up to {inquiry.name(-1)}", last, 100 * last
    elif inquiry.counts.max() < 2 and inquiry.method.family == "density":
        finding, low, high = f"Nothing down to {inquiry.name(0)} gives two groups", first / 4, first
    elif inquiry.counts.max() < 2:
        finding, low, high = f"Nothing up to {inquiry.name(-1)} gives two groups", last, 4 * last
    elif at == len(inquiry.iterations) - 1:
        finding, low, high = f"{inquiry.name(at)} is at the top of the range", last, 2 * last
    elif parameter == "k" and inquiry.regions > last:
        finding = f"The range ends at k = {shown(last)}, short of the {inquiry.regions} regions"
        low, high = last, 2 * last
    elif at == 0:
        finding, low, high = f"{inquiry.name(at)} is at the bottom of the range", first / 4, first
    else:
        return None
    if parameter == "k":
        low, high = (low, max(high, 1.25 * inquiry.regions)) if high > last else (2, first + 3)
    if len(inquiry.iterations) == 1:
        finding, low = f"Only {inquiry.name(at)} was run", first / 2
    settings = _spaced(inquiry, parameter, low, high)
    if not settings or first <= settings[0] <= settings[-1] <= last:
        return None
    warning = inquiry.sentence(f"{finding}, so a better setting may lie beyond it.", "metrics", at)
    return warning, _proposal(
        inquiry, at, parameter, settings, "to see past the edge of this range"
    )


def next_check(inquiry: Inquiry, choice: Choice) -> NextRound | None:
    """Another method if this one misses the groups; else a test of what was held fixed."""
    at, best = choice.best, inquiry.ranking["agreement"].max()
    if inquiry.readings and best < POOR_AGREEMENT and (other := _other_method(inquiry)):
        parameter, suits = OTHER_METHODS[other]
        text = f"Sweep {other}, which finds {suits}: no setting here matches the regions with an "
        why = inquiry.sentence(f"{text}ARI above {best:.2f}.", "separation", at)
        return NextRound(other, parameter, {}, why)
    fixed = inquiry.plan.fixed
    if SEED.name in fixed:
        return _proposal(inquiry, at, SEED.name, range(1, SEEDS + 1), "to see if the start matters")
    if isinstance(usual := fixed.get("min_samples"), int):
        settings = _spaced(inquiry, "min_samples", usual / 2, usual * 2)
        return _proposal(inquiry, at, "min_samples", settings, "to see if the groups hold")
    return None


def _other_method(inquiry: Inquiry) -> str | None:
    """K-means does not suit places, and density methods do not suit many columns."""
    metric, flat = getattr(inquiry.space, "metric", None), len(inquiry.space.names) <= FLAT
    if inquiry.method.family == "density":
        return None if metric in ("great_circle", "manhattan") else "kmeans"
    return "hdbscan" if inquiry.method.name == "kmeans" and flat else None


def _spaced(inquiry: Inquiry, name: str, low: float, high: float) -> list[float]:
    parameter = find_parameter(inquiry.method.parameters, name)
    least = 2 if name in COUNTS else parameter.low or 1e-3
    most = len(inquiry.iterations[0].labels) - 1 if name in COUNTS else math.inf
    low, high = max(low, least), min(high, most, parameter.high or math.inf)
    if high <= low:
        return []
    if parameter.kind == "int":
        step = max(round((high - low) / (2 * SETTINGS)), 1)
        return list(range(round(low), round(high) + 1, step))
    return sorted({float(f"{each:.3g}") for each in np.geomspace(low, high, SETTINGS)})


def _proposal(
    inquiry: Inquiry, at: int, parameter: str, settings: Sequence[float], purpose: str
) -> NextRound | None:
    if not settings:
        return None
    held = {
        name: value
        for name, value in inquiry.plan.params(inquiry.setting(at)).items()
        if value is not None
    }
    if parameter == SEED.name:
        # The method then picks a start that depends on the seed.
        held.pop("init", None)
    fixed = "" if parameter == inquiry.plan.parameter else f" at {inquiry.name(at)}"
    text = (
        f"Sweep {parameter} from {shown(settings[0])} to {shown(settings[-1])}{fixed}, {purpose}."
    )
    options = held | {parameter: list(settings)}
    return NextRound(inquiry.method.name, parameter, options, inquiry.sentence(text, "metrics", at))
