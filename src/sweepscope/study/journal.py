"""The analyst's choices, rejections, group names and notes, in the order they were made."""

from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Literal

from sweepscope.study.outputs import JOURNAL
from sweepscope.study.store import Store, numbered


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


@dataclass(frozen=True)
class Entry:
    """One decision. A later entry about the same thing overrules an earlier one."""

    kind: Literal["choice", "rejection", "name", "note"]
    text: str = ""
    """The reason, the group's name, or the note."""
    round: int | None = None
    setting: int | float | str | None = None
    """A sweep's setting, or the number of a trial."""
    group: int | None = None
    time: str = field(default_factory=now)


class Journal:
    """Each entry is its own record, so a crash can neither tear one nor lose an earlier one."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def entries(self, round: int | None = None) -> tuple[Entry, ...]:
        """All entries, or those about one round."""
        entries = [
            self._store.get(f"{JOURNAL}/{at}", Entry) for at in numbered(self._store, JOURNAL)
        ]
        return tuple(entry for entry in entries if round in (None, entry.round))

    def add(self, entry: Entry) -> None:
        with self._store.lock(JOURNAL):
            self._store.put(
                f"{JOURNAL}/{max(numbered(self._store, JOURNAL), default=0) + 1}", entry
            )

    def choice(self, round: int) -> Entry | None:
        """The round's latest choice, unless that setting was rejected since."""
        chosen = None
        for entry in self.entries(round):
            if entry.kind == "choice":
                chosen = entry
            elif entry.kind == "rejection" and chosen and entry.setting == chosen.setting:
                chosen = None
        return chosen

    def names(self, round: int, setting: int | float | str) -> dict[int, str]:
        """The names given to the groups of one iteration. An empty name removes one."""
        names = {
            entry.group: entry.text
            for entry in self.entries(round)
            if entry.kind == "name" and entry.setting == setting and entry.group is not None
        }
        return {group: name for group, name in names.items() if name}
