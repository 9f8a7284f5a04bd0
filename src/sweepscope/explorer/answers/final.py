"""A sweep's final groups, with the splits that the page shows folded in, and their edits."""

from typing import TypedDict

import numpy as np

from sweepscope.api.running import working
from sweepscope.api.summaries.final import FinalSummary, summarise_final
from sweepscope.api.sweep import Sweep
from sweepscope.data.arrays import narrowed
from sweepscope.explorer.answers.journal import require_seen
from sweepscope.explorer.requests import request
from sweepscope.explorer.site import Site
from sweepscope.explorer.wire import Codes
from sweepscope.grouping.records import NOISE
from sweepscope.rounds.final import editing, splitting
from sweepscope.rounds.final.colours import final_inks
from sweepscope.rounds.final.folding import FinalGroups, final_of


class FinalRows(TypedDict):
    summary: FinalSummary
    colours: list[str]
    codes: Codes | None
    """Each row's position in the summary's groups, noise last. None if they are one setting's."""


def shown_final(site: Site, round: int) -> FinalGroups:
    found = final_of(site.sweep(round), fold=True)
    if {each.round.number for each in found.walk()} - {each.number for each in site.rounds()}:
        return final_of(site.sweep(round))
    return found


def places_of(final: FinalGroups) -> np.ndarray:
    """Each row's position among the groups, or NOISE."""
    places = np.searchsorted(sorted(final.groups), final.labels)
    return np.where(final.labels == NOISE, NOISE, places)


@request("final")
def final(site: Site, round: int) -> FinalRows:
    found = shown_final(site, round)
    return {
        "summary": summarise_final(found, lambda each: site.gate(each.number)),
        "colours": final_inks(found),
        "codes": None
        if found.is_one_setting
        else narrowed(places_of(found) % (len(found.groups) + 1)),
    }


@request("rename")
def rename(site: Site, round: int, group: int, name: str, seen: int | None = None) -> None:
    require_seen(site, seen)
    editing.rename(shown_final(site, round), {group: name})


@request("merge")
def merge(
    site: Site, round: int, groups: list[int], name: str, reason: str, seen: int | None = None
) -> None:
    require_seen(site, seen)
    editing.merge(shown_final(site, round), groups, name, reason)


@request("take")
def take(
    site: Site, round: int, node: int, name: str, reason: str, seen: int | None = None
) -> None:
    require_seen(site, seen)
    editing.take(shown_final(site, round), [node], name, reason)


@request("split")
def split(site: Site, round: int, group: int, seen: int | None = None) -> None:
    require_seen(site, seen)
    found = shown_final(site, round)

    def work() -> Sweep:
        with working():
            return Sweep(splitting.split(found, group, None, {}))

    site.jobs.start(f"The split of group {group}", work)
