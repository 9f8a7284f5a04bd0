"""Reads the journal, and adds to it."""

from typing import Literal

from sweepscope.errors import InputError
from sweepscope.explorer.requests import request
from sweepscope.explorer.site import Site
from sweepscope.grouping.transitions import members
from sweepscope.rounds.sweep import SweepRound
from sweepscope.study.journal import Entry


@request("journal")
def journal(site: Site) -> list[Entry]:
    shown = {None, *(round.number for round in site.rounds())}
    return [entry for entry in site.study.journal.entries() if entry.round in shown]


@request("record")
def record(
    site: Site,
    kind: Literal["choice", "rejection", "name", "note"],
    text: str,
    round: int | None = None,
    setting: int | float | str | None = None,
    group: int | None = None,
) -> None:
    about = None if round is None else site.round(round)
    if kind != "note" and (
        about is None or setting is None or (kind == "name") != (group is not None)
    ):
        raise InputError(f"A {kind} needs a round and a setting, and a name its group as well.")
    if isinstance(about, SweepRound) and setting is not None:
        # JSON does not tell 25 from 25.0, so the setting is taken from the round.
        iteration = about.iteration(setting)
        setting = iteration.setting
        if group is not None:
            members(iteration, group)
    site.study.journal.add(Entry(kind, text.strip(), round, setting, group))
