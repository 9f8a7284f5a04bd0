"""Which of a sweep's stable groups a tuned map tears or overlays, and which islands it adds."""

from collections.abc import Iterator
from typing import TypedDict

import numpy as np

from sweepscope.explorer.answers.tuning import tuning_at
from sweepscope.explorer.requests import Args, embeds, request
from sweepscope.explorer.site import Site, steps
from sweepscope.explorer.wire import Integers
from sweepscope.rounds.map_check import map_check_of, sweep_for
from sweepscope.rounds.round import Round
from sweepscope.rounds.sweep import SweepRound
from sweepscope.rounds.tuning import TuningRound, read_history


class MapFinding(TypedDict):
    kind: str
    text: str
    rows: Integers


class MapCheck(TypedDict):
    sweep: int
    summary: str
    findings: list[MapFinding]


@request("map_check")
def map_check(site: Site, round: int, source: int, trial: int | None = None) -> MapCheck | None:
    """The map of tuning `source`, with rows as positions in `round`: a sweep, or that tuning.

    None where the page shows no finished sweep of all the map's rows.
    """
    shown, tuning = site.round(round), tuning_at(site, source)
    sweep = shown if isinstance(shown, SweepRound) else sweep_for(tuning)
    if sweep is None or sweep.number not in (each.number for each in site.rounds()):
        return None
    if not sweep.finished or not np.isin(tuning.data.rows, sweep.data.rows).all():
        return None
    found = tuning.final if trial is None else read_history(tuning).trial(trial)
    check = map_check_of(tuning, site.sweep(sweep.number), found)
    if check is None:
        return None
    positions = np.searchsorted(shown.data.rows, tuning.data.rows)
    return {
        "sweep": check.sweep,
        "summary": check.summary,
        "findings": [
            {"kind": each.kind, "text": each.text, "rows": positions[each.rows]}
            for each in check.findings
        ],
    }


@embeds
def _final_maps(site: Site, round: Round) -> Iterator[tuple[str, Args]]:
    for tuning in site.rounds():
        if not isinstance(tuning, TuningRound) or not steps(tuning):
            continue
        args = {"round": round.number, "source": tuning.number}
        if isinstance(round, SweepRound):
            yield "map_check", args
        elif tuning.number == round.number:
            yield "map_check", {**args, "trial": tuning.final.index}
