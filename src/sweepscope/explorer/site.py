"""A study as one page sees it: which rounds, which columns, and whether it can be changed."""

import threading
from collections.abc import Hashable, Sequence
from typing import Any

from sweepscope.data.columns import names
from sweepscope.data.dataset import Dataset
from sweepscope.errors import InputError, listed
from sweepscope.explorer.jobs import Jobs
from sweepscope.gate import Gate, columns_of
from sweepscope.grouping.verdict.evidence import SweepEvidence
from sweepscope.rounds.away import is_away
from sweepscope.rounds.gated import gate_of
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
        include: Sequence[str] = (),
        exclude: Sequence[str] = (),
    ) -> None:
        self.study = study
        self.live = live
        self.jobs = Jobs()
        self._wanted = rounds
        self._open: dict[int, tuple[int, Round]] = {}
        self._evidence: dict[Round, SweepEvidence] = {}
        self._locks: dict[Hashable, Any] = {}
        for number in rounds or ():
            self.round(number)
        self._gates: dict[int, Gate] = {}
        known = {n: None for each in ([] if live else self.rounds()) for n in columns_of(each.data)}
        self._asked = [names.find_all(given, list(known)) for given in (include, exclude)]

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
                if (
                    number in self._wanted
                    if self._wanted is not None
                    else self.live or not is_away(round)
                )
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

    def evidence(self, number: int) -> SweepEvidence:
        """Kept, since it remembers the gaps that it has measured."""
        round = self.sweep(number)
        with self.lock("evidence", number):
            if round not in self._evidence:
                self._evidence[round] = round.evidence()
            return self._evidence[round]

    def gate(self, number: int) -> Gate:
        """What the page may see of a round. A live page sees all."""
        with self.lock("gate", number):
            if number not in self._gates:
                round = self.round(number)
                gate = Gate(round.data) if self.live else gate_of(round, *self._asked)
                self._gates[number] = gate
            return self._gates[number]

    def columns(self) -> tuple[list[str], list[str]]:
        """Those that pass in some round, and those that pass in none."""
        gates = [self.gate(round.number) for round in self.rounds()]
        held = dict.fromkeys(name for gate in gates for name in gate.columns)
        return list(held), sorted({name for gate in gates for name in gate.withheld} - {*held})

    def data(self, number: int) -> Dataset:
        return self.gate(number).data


def revision(round: Round) -> int:
    """A number that grows whenever a round gains a record that the page shows."""
    return round.finished + sum(len(round.numbered(name)) for name in SERIES)


def steps(round: Round) -> int:
    """How many iterations or trials a round has finished."""
    return len(round.numbered("fits" if isinstance(round, SweepRound) else "trials"))
