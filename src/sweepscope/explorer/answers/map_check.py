"""Which of a sweep's stable groups a tuned map tears or overlays, and which islands it adds."""

from dataclasses import replace

import numpy as np

from sweepscope.explorer.answers.tuning import tuning_at
from sweepscope.explorer.requests import request
from sweepscope.explorer.site import Site
from sweepscope.rounds.map_check import map_check_of, sweep_for
from sweepscope.rounds.sweep import SweepRound
from sweepscope.rounds.tuning import read_history
from sweepscope.tuning.groups_on_map import MapCheck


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
    placed = tuple(replace(each, rows=positions[each.rows]) for each in check.findings)
    return replace(check, findings=placed)
