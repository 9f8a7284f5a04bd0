"""Reads the journal, and adds to it."""

from typing import Literal

from sweepscope.api.study import Study, result_of
from sweepscope.api.sweep import Sweep
from sweepscope.api.tuning import Tuning
from sweepscope.errors import InputError
from sweepscope.explorer.requests import request
from sweepscope.explorer.site import Site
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
    result, text = (
        Study(site.study) if round is None else result_of(site.round(round)),
        text.strip(),
    )
    match result:
        case _ if kind == "note":
            result.note(text)
        case Sweep() if setting is not None and kind == "name" and group is not None:
            result[setting].rename(group, text)
        case Sweep() if setting is not None and kind != "name":
            (result.choose if kind == "choice" else result.reject)(setting, text)
        case Tuning() if isinstance(setting, int) and kind == "choice":
            result.choose(setting, text)
        case _:
            raise InputError(f"A {kind} needs a round and a setting, and a name its group as well.")
