"""Renaming, merging and taking final groups. Each edit is one step of the journal."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from numbers import Integral

import numpy as np

from sweepscope.errors import InputError, listed, unknown
from sweepscope.grouping.records import NOISE
from sweepscope.grouping.stability import SAME_GROUP
from sweepscope.rounds.final.folding import FinalGroups, final_of, key_of
from sweepscope.rounds.final.groupings import decide
from sweepscope.rounds.final.naming import describe, given_names
from sweepscope.rounds.sweep import SweepRound
from sweepscope.rounds.tree import node_rows, tree_of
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
    jaccard = _jaccard_as_node(final.round, *(each.rows for each in merged))
    entry = Entry("merge", reason, subject=subject, name=name)
    _regroup(final, {numbers[0]: (rows, jaccard)}, entry)


def _jaccard_as_node(round: SweepRound, *parts: np.ndarray) -> float:
    """Source rows that together make a node of the tree have been tested as a group."""
    nodes, size = tree_of(round).nodes, sum(map(len, parts))
    near = (nodes["size"] - size).abs().sort_values()
    for node in near.index[near <= (1 - SAME_GROUP) * size]:
        rows = round.data.rows[node_rows(round, node)]
        if all(np.isin(each, rows).mean() >= SAME_GROUP for each in parts):
            return float(nodes["jaccard"][node])
    return np.nan


def take(final: FinalGroups, nodes: Iterable[int], name: str = "", reason: str = "") -> None:
    """Make each of these nodes of the tree a group, of exactly its rows but for smaller ones."""
    round = final.round
    taken = {node: round.data.rows[node_rows(round, node)] for node in nodes}
    if not taken or (name and len(taken) > 1):
        raise InputError("Take at least one node, and just one if you give a name.")
    every = np.concatenate(list(taken.values()))
    if not any(np.isin(part.round.data.rows, every).any() for part in final.parts):
        final = final_of(round)
    jaccards = tree_of(round).nodes["jaccard"]
    # A parent comes before its children, which then take their rows from it.
    new = {at: (taken[n], jaccards[n]) for at, n in enumerate(sorted(taken), final.slots)}
    subject = f"node{'s' * (len(taken) > 1)} {listed(sorted(taken))}"
    _regroup(final, new, Entry("take", reason, subject=subject, name=name.strip()))


def _regroup(final: FinalGroups, new: dict[int, tuple[np.ndarray, float]], entry: Entry) -> None:
    """Store the grouping with new groups, each given as its source rows and its Jaccard."""
    round, given, labels = final.round, given_names(final), final.labels.copy()
    tested = {number: (each.rows, each.jaccard) for number, each in final.groups.items()} | new
    for number, (rows, _) in new.items():
        labels[np.searchsorted(round.data.rows, rows)] = number
    jaccard = np.full(max(final.slots, max(new) + 1), np.nan)
    sizes = np.bincount(labels[labels != NOISE], minlength=len(jaccard))
    for number, (rows, found) in tested.items():
        if sizes[number] >= SAME_GROUP * len(rows):
            jaccard[number] = found
        elif sizes[number]:
            # It is no longer the group that was tested, but may be another.
            jaccard[number] = _jaccard_as_node(round, round.data.rows[labels == number])
    names = [(n, given(each)) for n, each in final.groups.items() if given(each) and n not in new]
    grouping = replace(
        final.grouping, labels=labels, jaccard=jaccard, edited=True, names=tuple(names)
    )
    decide(round, grouping, replace(entry, rows=key_of(new[max(new)][0])))
