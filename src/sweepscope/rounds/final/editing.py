"""The analyst's decisions about the final groups. Each is one step of the journal."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from numbers import Integral
from typing import Any

import numpy as np

from sweepscope.data.dataset import Dataset
from sweepscope.data.load import load
from sweepscope.data.selection.basis import plain_components
from sweepscope.data.selection.recipe import NONE
from sweepscope.data.source import MAIN
from sweepscope.errors import InputError, listed, unknown
from sweepscope.grouping.sweeping import read_request
from sweepscope.rounds.final.folding import FinalGroups, Group, final_of, key_of
from sweepscope.rounds.final.groupings import Grouping
from sweepscope.rounds.final.naming import describe, given_names
from sweepscope.rounds.sweep import SweepRound, run_sweep
from sweepscope.study.journal import Entry

GroupRef = int | str
"""A group's number or name."""


def find_group(final: FinalGroups, group: GroupRef) -> int:
    by_number = {str(number): number for number in final.groups}
    if isinstance(group, Integral) or group in by_number:
        if str(group) not in by_number:
            raise unknown("group", group, by_number)
        return by_number[str(group)]
    names = {number: each.name for number, each in describe(final).items()}
    found = [number for number, name in names.items() if name == group]
    if len(found) > 1:
        raise InputError(f"Groups {listed(found)} are all named {group!r}. Give a number.")
    if not found:
        raise unknown("group", group, names.values())
    return found[0]


def choose(round: SweepRound, setting: Any, reason: str = "") -> None:
    round.study.journal.add(Entry("choice", reason, round.number, round.iteration(setting).setting))


def rename(final: FinalGroups, names: Mapping[GroupRef, str]) -> None:
    """An empty name removes one. If one group is unknown, none is renamed."""
    entries = []
    for given, name in names.items():
        number = find_group(final, given)
        group = final.groups[number]
        entry = Entry("name", str(name).strip(), group.round.number, rows=group.key)
        if group.is_of_setting:
            entries.append(replace(entry, setting=group.grouping.setting, group=group.number))
        else:
            entries.append(replace(entry, subject=f"group {number}"))
    final.round.study.journal.add(*entries)


def merge(final: FinalGroups, groups: Iterable[GroupRef], name: str = "", reason: str = "") -> None:
    """The merged group has the lowest of their numbers, and their name if they agree on one."""
    numbers = sorted({find_group(final, each) for each in groups})
    if len(numbers) < 2:
        raise InputError("A merge needs two different groups or more.")
    merged = [final.groups[number] for number in numbers]
    subject, given = f"groups {listed(numbers)}", set(map(given_names(final), merged)) - {""}
    name = name.strip() or (given.pop() if len(given) == 1 else "")
    if all(each.whole and each.round is merged[0].round for each in merged):
        # Made where the groups are, so that the study's other splits stay in force.
        final, numbers = final_of(merged[0].round), [each.number for each in merged]
    rows = np.sort(np.concatenate([each.rows for each in merged]))
    entry = Entry("merge", reason, subject=subject, name=name)
    _regroup(final, rows, numbers[0], np.nan, entry)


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


def _regroup(
    final: FinalGroups, rows: np.ndarray, number: int, jaccard: float, entry: Entry
) -> None:
    """Give these source rows a group of their own, and store the grouping that results."""
    round, given = final.round, given_names(final)
    labels, inside = final.labels.copy(), np.searchsorted(round.data.rows, rows)
    jaccards = np.full(max(final.slots, number + 1), np.nan)
    jaccards[list(final.groups)] = [each.jaccard for each in final.groups.values()]
    # A group that loses rows is no longer the one that was tested.
    jaccards[[each for each in np.unique(labels[inside]) if each in final.groups]] = np.nan
    labels[inside], jaccards[number] = number, jaccard
    names = [(n, given(each)) for n, each in final.groups.items() if given(each) and n != number]
    grouping = replace(
        final.grouping, labels=labels, jaccard=jaccards, edited=True, names=tuple(names)
    )
    _decide(round, grouping, replace(entry, rows=key_of(rows)))


def _decide(round: SweepRound, grouping: Grouping, entry: Entry) -> None:
    """The grouping is stored, so that no later verdict can change what was decided."""
    with round.lock():
        at = max(round.numbered("groupings"), default=-1) + 1
        round.put(f"groupings/{at}", grouping)
    decided = replace(entry, round=round.number, setting=grouping.setting, grouping=at)
    round.study.journal.add(decided)
