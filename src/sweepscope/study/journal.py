"""The analyst's decisions, group names and notes, in the order they were made."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from typing import Literal

from sweepscope.errors import InputError
from sweepscope.study.outputs import JOURNAL
from sweepscope.study.store import Store, numbered


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


CHOOSING = ("choice", "merge", "take")
"""The kinds that say which groups are final."""

Author = Literal["", "assistant"]
_author: ContextVar[Author] = ContextVar("author", default="")


@contextmanager
def signed(by: Author) -> Iterator[None]:
    """Mark the entries that are made in this block as someone's other than the analyst's."""
    with _author.set(by):
        yield


@dataclass(frozen=True)
class Entry:
    """One decision. A later entry about the same thing overrules an earlier one."""

    kind: Literal["choice", "rejection", "name", "note", "merge", "take", "split", "undo"]
    text: str = ""
    """The reason, the group's name, or the note."""
    round: int | None = None
    setting: int | float | str | None = None
    """A sweep's setting, or the number of a trial."""
    group: int | None = None
    time: str = field(default_factory=now)
    subject: str = ""
    """What it is about, where setting and group do not say: "groups 2, 3"."""
    level: str = ""
    """The name of a level that is no one setting."""
    rows: str = ""
    """A digest of the rows of the group that it names, makes or splits."""
    name: str = ""
    """Of the group that it makes."""
    grouping: int | None = None
    """The round's record in `groupings/` that it makes final."""
    child: int | None = None
    """The round that splits the group."""
    joined: bool = False
    """Whether it is one step with the entry before it."""
    undone: tuple[int, ...] = ()
    """The numbers of the entries that it takes back."""
    by: Author = ""
    """Empty for the analyst."""

    @property
    def cut(self) -> int | float | str | None:
        return self.level or self.setting


class Journal:
    """Each entry is its own record, so a crash can neither tear one nor lose an earlier one."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._read: dict[int, Entry] = {}

    def entries(self, round: int | None = None, *, undone: bool = False) -> tuple[Entry, ...]:
        """The entries that stand, or with `undone` all; or only those about one round."""
        entries = self._all() if undone else self._standing()
        return tuple(entry for entry in entries.values() if round in (None, entry.round))

    def _all(self) -> dict[int, Entry]:
        self._read = {
            at: self._read.get(at) or self._store.get(f"{JOURNAL}/{at}", Entry)
            for at in numbered(self._store, JOURNAL)
        }
        return self._read

    def _standing(self) -> dict[int, Entry]:
        every = self._all()
        gone = {at for entry in every.values() for at in entry.undone}
        return {at: each for at, each in every.items() if at not in gone and each.kind != "undo"}

    def add(self, *entries: Entry) -> None:
        """Add one step, which `undo` takes back as a whole."""
        with self._store.lock(JOURNAL):
            self._append(*entries[:1], *(replace(each, joined=True) for each in entries[1:]))

    def _append(self, *entries: Entry) -> None:
        for at, entry in enumerate(entries, max(numbered(self._store, JOURNAL), default=0) + 1):
            self._store.put(f"{JOURNAL}/{at}", replace(entry, by=entry.by or _author.get()))

    def undo(self, round: int | None = None) -> tuple[Entry, ...]:
        """Take back the last step that is not a note, and give its entries."""
        with self._store.lock(JOURNAL):
            standing = self._standing()
            steps = [
                at for at, e in standing.items() if e.kind != "note" and round in (None, e.round)
            ]
            if not steps:
                raise InputError("There is nothing to undo: the journal holds no decision.")
            first = last = steps[-1]
            if _author.get() not in ("", standing[last].by):
                raise InputError("The last decision is the analyst's, so only they can undo it.")
            while standing[first].joined and first - 1 in standing:
                first -= 1
            while last + 1 in standing and standing[last + 1].joined:
                last += 1
            self._append(Entry("undo", undone=tuple(range(first, last + 1))))
        return tuple(standing[at] for at in range(first, last + 1))

    def choice(self, round: int) -> Entry | None:
        """The round's latest choice or edit, unless its setting or level was rejected since."""
        chosen = None
        for entry in self.entries(round):
            if entry.kind in CHOOSING:
                chosen = entry
            elif entry.kind == "rejection" and chosen and entry.cut == chosen.cut:
                chosen = None
        return chosen

    def rejected(self, round: int) -> set[int | float | str | None]:
        """The settings and levels that were rejected, and not chosen since."""
        last = {e.cut: e.kind for e in self.entries(round) if e.kind in ("choice", "rejection")}
        return {setting for setting, kind in last.items() if kind == "rejection"}

    def names(self, round: int, setting: int | float | str) -> dict[int, str]:
        """The names given to the groups of one iteration. An empty name removes one."""
        names = {
            entry.group: entry.text
            for entry in self.entries(round)
            if entry.kind == "name" and entry.setting == setting and entry.group is not None
        }
        return {group: name for group, name in names.items() if name}
