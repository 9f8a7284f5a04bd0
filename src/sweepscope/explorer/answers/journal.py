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


def require_seen(site: Site, seen: int | None) -> None:
    """`seen` is how many entries the page knew of. It must not overrule a later one."""
    later = site.study.journal.entries(undone=True)[seen:] if seen is not None else ()
    if news := [each for each in later if each.kind != "note"]:
        said = f", “{said}”" if (said := news[-1].name or news[-1].text) else ""
        raise InputError(
            f"The study was changed elsewhere meanwhile: a new {news[-1].kind}{said}. "
            "The page shows it now. Do this again if you still mean it."
        )


@request("undo")
def undo(site: Site, seen: int | None = None) -> None:
    require_seen(site, seen)
    site.study.journal.undo()


@request("record")
def record(
    site: Site,
    kind: Literal["choice", "rejection", "name", "note"],
    text: str,
    round: int | None = None,
    setting: int | float | str | None = None,
    group: int | None = None,
    seen: int | None = None,
) -> None:
    require_seen(site, None if kind == "note" else seen)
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
