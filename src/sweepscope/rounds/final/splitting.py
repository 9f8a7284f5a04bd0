"""Sweeps one final group as a new round."""

from dataclasses import replace
from typing import Any

import numpy as np

from sweepscope.data.dataset import Dataset
from sweepscope.data.load import load
from sweepscope.data.selection.basis import plain_components
from sweepscope.data.selection.recipe import NONE
from sweepscope.data.source import MAIN
from sweepscope.errors import InputError
from sweepscope.grouping.sweeping import read_request
from sweepscope.rounds.final.editing import GroupRef, find_group
from sweepscope.rounds.final.folding import FinalGroups, Group
from sweepscope.rounds.sweep import SweepRound, run_sweep
from sweepscope.study.journal import Entry


def split(final: FinalGroups, group: GroupRef, method: Any, params: dict[str, Any]) -> SweepRound:
    """Sweep one group's rows. The range, and all else that came from the data, is found anew."""
    number = find_group(final, group)
    found, round = final.groups[number], final.groups[number].round
    if not found.whole:
        raise InputError(f"Group {number} is what a split left. Undo that split to try another.")
    if method is None:
        if not round.method.can.refit:
            raise InputError(f"{round.method.title} cannot be run again here, so name a method.")
        method, numeric = round.method, {p.name for p in round.method.parameters if p.numeric}
        params = {k: v for k, v in round.plan.fixed.items() if k not in numeric} | params
    request = read_request(method, params)
    child = run_sweep(round.study, _afresh(found), request)
    entry = Entry("split", round=round.number, rows=found.key, child=child.number)
    round.study.journal.add(replace(entry, subject=f"group {number}"))
    return child


def _afresh(group: Group) -> Dataset:
    """Components of all cells blur what differs within one type, so they are made again.

    An integrated representation or graph stays, as the genes would bring the batches back.
    """
    data = group.round.data
    some = data.subset(np.searchsorted(data.rows, group.rows))
    source, key, prior = data.source, data.basis.key, data.recipe.prior
    if source.kind != "cells" or MAIN not in source.matrices:
        return some
    if source.holds_genes(key):
        return load(some, use=key, graph=NONE)
    stale = key == plain_components(source) and (prior.graph is None or prior.rebuildable)
    return load(some, use=MAIN, graph=NONE) if stale else some
