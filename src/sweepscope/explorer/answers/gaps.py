"""The gaps between groups, which the verdict's sentences quote, at any setting."""

from typing import TypedDict

import numpy as np

from sweepscope.explorer.answers.sweep import iteration_at
from sweepscope.explorer.requests import request
from sweepscope.explorer.site import Site
from sweepscope.grouping.changes import Change
from sweepscope.grouping.flows import adjusted_rand
from sweepscope.grouping.verdict.dips import DIVIDED, Dip
from sweepscope.grouping.verdict.evidence import SweepEvidence

CHANGES_LISTED = 12


class Gap(TypedDict):
    """How far the rows thin out, from 0 to 1, and whether that is more than chance."""

    depth: float
    clear: bool


class Step(TypedDict):
    ari: float
    gaps: list[Gap | None]
    """For the first changes other than "persists": between the two largest parts."""


@request("separation")
def separation(site: Site, round: int, at: int) -> dict[int, Gap]:
    """For each group that can be tested: towards the nearest one, or its DBCV."""
    found = site.sweep(round)
    iteration_at(found, at)  # Refuses a position that the round lacks.
    sweep = site.evidence(round)
    if found.method.can.any_shape:
        dbcv = sweep.separation(at).dropna()
        return {n: {"depth": value, "clear": value > 0} for n, value in dbcv.items() if n >= 0}
    return {group: _gap(dip) for group, (_, dip) in sweep.dips(at).items()}


@request("step")
def step(site: Site, round: int, left: int, right: int) -> Step:
    labels = (iteration_at(site.sweep(round), at).labels for at in (left, right))
    ari, sweep = adjusted_rand(*labels), site.evidence(round)
    events = [each for each in sweep.changes(left, right) if each.kind != "persists"]
    return {"ari": ari, "gaps": [_across(sweep, e, left, right) for e in events[:CHANGES_LISTED]]}


def _across(sweep: SweepEvidence, change: Change, left: int, right: int) -> Gap | None:
    at, parts = (left, change.sources) if change.kind == "merge" else (right, change.targets)
    if change.kind not in ("merge", "clean split") or not sweep.dips(at):
        return None
    return _gap(sweep.centres(at).dip(*parts[:2]))


def _gap(dip: Dip) -> Gap:
    return {"depth": float(np.minimum(dip.depth, 0.99)), "clear": bool(dip.strength >= DIVIDED)}
