"""A sweep's final groups, with the rounds that split one of them folded in."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from sweepscope.grouping.describe.ranking import rows_by_group
from sweepscope.grouping.records import NOISE
from sweepscope.rounds.away import is_away
from sweepscope.rounds.final.groupings import Grouping, standing
from sweepscope.rounds.round import headers
from sweepscope.rounds.sweep import SweepRound
from sweepscope.study.codec import digest
from sweepscope.study.folder import StoredStudy
from sweepscope.study.journal import CHOOSING, Entry


@dataclass(frozen=True, eq=False)
class Group:
    """Group `number` of `grouping`, which stands in `round`."""

    round: SweepRound
    grouping: Grouping
    number: int
    rows: np.ndarray
    """Ascending positions in the source."""
    parent: Group | None = None
    """The group that was split to give this one."""
    whole: bool = True
    """False for the rows that a split left behind."""

    @cached_property
    def key(self) -> str:
        return key_of(self.rows)

    @property
    def jaccard(self) -> float:
        return float(self.grouping.jaccard[self.number]) if self.whole else np.nan

    @property
    def is_of_setting(self) -> bool:
        """Whether it is the group of that number at the grouping's setting."""
        if self.grouping.setting is None:
            return False
        labels = self.round.iteration(self.grouping.setting).labels
        untouched = self.whole and not self.grouping.edited
        return untouched or np.array_equal(self.round.data.rows[labels == self.number], self.rows)


@dataclass(frozen=True, eq=False)
class FinalGroups:
    round: SweepRound
    grouping: Grouping
    """The round's own, before any split."""
    choice: Entry | None
    groups: dict[int, Group]
    parts: tuple[FinalGroups, ...] = ()
    """The splits that are folded in."""

    @property
    def title(self) -> str:
        splits = f", {len(self.parts)} of its groups split" * bool(self.parts)
        return self.grouping.title + ", edited" * self.grouping.edited + splits

    @property
    def is_one_setting(self) -> bool:
        return self.grouping.setting is not None and not (self.grouping.edited or self.parts)

    @cached_property
    def labels(self) -> np.ndarray:
        labels = np.full(len(self.round.data.source.table), NOISE, np.int32)
        for number, group in self.groups.items():
            labels[group.rows] = number
        return labels[self.round.data.rows]

    @property
    def slots(self) -> int:
        """How many numbers it has used. A merge frees none, so later ones never shift."""
        return len(self.grouping.jaccard) + sum(part.slots for part in self.parts)

    def walk(self) -> Iterator[FinalGroups]:
        yield self
        for part in self.parts:
            yield from part.walk()


def key_of(rows: np.ndarray) -> str:
    """The journal knows a group by its rows, so a name follows it from one setting to another."""
    return digest(rows.astype("<i8"))[:16]


def final_of(
    round: SweepRound,
    *,
    fold: bool = False,
    grouping: Grouping | None = None,
    parent: Group | None = None,
) -> FinalGroups:
    """With `fold`, each group that was split gives way to the final groups of that round."""
    grouping, journal = grouping or standing(round), round.study.journal
    groups = {
        number: Group(round, grouping, number, round.data.rows[rows], parent)
        for number, rows in rows_by_group(grouping.labels).items()
        if number != NOISE
    }
    final = FinalGroups(round, grouping, journal.choice(round.number), groups)
    splits = {each.rows: each.child for each in journal.entries(round.number) if each.child}
    for key, child in splits.items() if fold else ():
        # The split of a group that no longer stands waits until that group does again.
        if group := next((each for each in groups.values() if each.key == key), None):
            part = final_of(SweepRound(round.study, child), fold=True, parent=group)
            final = _with_part(final, group, part)
    return final


def _with_part(final: FinalGroups, group: Group, part: FinalGroups) -> FinalGroups:
    groups = final.groups | {final.slots + at: each for at, each in part.groups.items()}
    left = np.setdiff1d(group.rows, part.round.data.rows[part.labels != NOISE])
    groups[group.number] = replace(group, rows=left, whole=len(left) == len(group.rows))
    kept = {number: each for number, each in groups.items() if len(each.rows)}
    return replace(final, groups=kept, parts=(*final.parts, part))


def leading_sweep(study: StoredStudy) -> SweepRound | None:
    """The sweep that speaks for a study: the last that the analyst decided on, or else the latest.

    A sweep of some rows yields to one of all rows, and a split never leads.
    """
    entries = study.journal.entries()
    children = {each.child for each in study.journal.entries(undone=True)}
    decided = {each.round: at for at, each in enumerate(entries, 1) if each.kind in CHOOSING}
    worked = {each.round: at for at, each in enumerate(entries, 1) if each.kind != "note"}

    def rank(round: SweepRound) -> tuple[float, ...]:
        number, whole = round.number, round.data.recipe.chosen is None
        chosen = decided.get(number, 0) if study.journal.choice(number) else 0
        latest = round.recency
        return whole and chosen > 0, chosen, whole, round.finished, worked.get(number, 0), latest

    numbers = [n for n, header in headers(study).items() if header.kind == SweepRound.kind]
    sweeps = (SweepRound(study, number) for number in numbers if number not in children)
    begun = (each for each in sweeps if each.numbered("fits"))
    return max(begun, key=lambda each: (not is_away(each), rank(each)), default=None)


def prefer(round: SweepRound) -> None:
    """Let a sweep lead the later ones that were tried beside it."""
    round.put("outranks", max(headers(round.study)) - round.number)
