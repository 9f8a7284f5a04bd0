"""A sweep's final groups, with the splits that the page shows folded in."""

from typing import TypedDict

import numpy as np

from sweepscope.api.summaries.final import FinalSummary, summarise_final
from sweepscope.data.arrays import narrowed
from sweepscope.explorer.requests import request
from sweepscope.explorer.site import Site
from sweepscope.explorer.wire import Codes
from sweepscope.grouping.records import NOISE
from sweepscope.rounds.final.folding import final_of


class FinalRows(TypedDict):
    summary: FinalSummary
    codes: Codes | None
    """Each row's position in the summary's groups, noise last. None if they are one setting's."""


@request("final")
def final(site: Site, round: int) -> FinalRows:
    found = final_of(site.sweep(round), fold=True)
    if {each.round.number for each in found.walk()} - {each.number for each in site.rounds()}:
        found = final_of(site.sweep(round))
    summary = summarise_final(found, lambda each: site.gate(each.number))
    if found.is_one_setting:
        return {"summary": summary, "codes": None}
    codes = np.searchsorted(sorted(found.groups), found.labels)
    codes[found.labels == NOISE] = len(found.groups)
    return {"summary": summary, "codes": narrowed(codes)}
