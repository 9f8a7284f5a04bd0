"""A study as one page sees it: which rounds, which columns, and whether it can be changed."""

import re
import threading
from collections.abc import Collection, Hashable, Iterable, Sequence
from typing import Any

from sweepscope.data import names
from sweepscope.data.dataset import Dataset
from sweepscope.data.values import as_text
from sweepscope.errors import InputError, listed
from sweepscope.explorer.jobs import Jobs
from sweepscope.rounds.opening import open_rounds
from sweepscope.rounds.round import Round
from sweepscope.rounds.sweep import SweepRound
from sweepscope.study.folder import StoredStudy

SERIES = ("fits", "trials", "reviews", "proposals", "extensions", "endings", "interruptions")


class Site:
    def __init__(
        self,
        study: StoredStudy,
        *,
        live: bool = True,
        rounds: Sequence[int] | None = None,
        exclude: Sequence[str] = (),
    ) -> None:
        self.study = study
        self.live = live
        self.jobs = Jobs()
        self._wanted = rounds
        self._open: dict[int, tuple[int, Round]] = {}
        self._locks: dict[Hashable, Any] = {}
        for number in rounds or ():
            self.round(number)
        self.left_out = frozenset(names.find_all(exclude, self.columns()) if len(exclude) else ())

    def lock(self, *key: Hashable) -> Any:
        return self._locks.setdefault(key, threading.RLock())

    def rounds(self) -> list[Round]:
        """The rounds, oldest first. One that has moved on since it was read is read again."""
        with self.lock("rounds"):
            if self.live or not self._open:
                for round in open_rounds(self.study):
                    state = revision(round)
                    if round.number not in self._open or self._open[round.number][0] != state:
                        self._open[round.number] = state, round
            return [
                round
                for number, (_, round) in sorted(self._open.items())
                if self._wanted is None or number in self._wanted
            ]

    def round(self, number: int) -> Round:
        _, known_round = self._open.get(number, (None, None))
        # A finished tuning can be continued, but a finished sweep never changes.
        if not (isinstance(known_round, SweepRound) and known_round.finished):
            self.rounds()
        if number not in self._open:
            known = listed(self._open) or "none"
            raise InputError(f"The study has no round {number}. It has: {known}.")
        return self._open[number][1]

    def sweep(self, number: int) -> SweepRound:
        round = self.round(number)
        if not isinstance(round, SweepRound):
            raise InputError(f"Round {number} is not a sweep.")
        with self.lock("iterations", number):
            if not round.iterations:
                raise InputError(f"No iteration of round {number} has finished yet.")
        return round

    def columns(self) -> list[str]:
        """The columns of all rounds, left out or not."""
        return list({name: None for round in self.rounds() for name in round.data.whole_table})

    def shows(self, *columns: str | None) -> bool:
        """Whether none of these columns is left out."""
        return self.left_out.isdisjoint(columns)

    def shows_text(self, data: Dataset) -> bool:
        """Whether there are texts, and their words may be shown."""
        return bool(data.roles.text) and not self.hides_text(data)

    def hides_text(self, data: Dataset) -> bool:
        """Whether there are texts whose words must not be shown."""
        return not self.shows(*data.roles.text)

    def told(self, sentences: Iterable[str]) -> list[str]:
        """The sentences, or names of features, that name no column that is left out."""
        return _without(sentences, self.left_out)

    def told_notes(self, notes: Sequence[str], data: Dataset) -> list[str]:
        """As `told`, for notes, which may quote a cell or list ids without naming the column."""
        text, table = " ".join(notes), data.whole_table
        quotable = [
            name
            for name in self.left_out & set(table)
            if name == data.roles.id or table[name].dtype.kind == "O"
        ]
        cells = (as_text(cell) for name in quotable for cell in table[name].dropna().unique())
        return _without(self.told(notes), {cell for cell in cells if cell.strip() and cell in text})


def _without(sentences: Iterable[str], phrases: Collection[str]) -> list[str]:
    if not phrases:
        return list(sentences)
    found = re.compile(rf"(?<!\w)({'|'.join(map(re.escape, phrases))})(?!\w)")
    return [sentence for sentence in sentences if not found.search(sentence)]


def revision(round: Round) -> int:
    """A number that grows whenever a round gains a record that the page shows."""
    return round.finished + sum(len(round.numbered(name)) for name in SERIES)


def steps(round: Round) -> int:
    """How many iterations or trials a round has finished."""
    return len(round.numbered("fits" if isinstance(round, SweepRound) else "trials"))
