"""A study folder, opened."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from sweepscope.api.result import Columns, Result, RoundResult, write_export
from sweepscope.api.sweep import Sweep
from sweepscope.data.dataset import Dataset, Recipe
from sweepscope.errors import InputError, unknown
from sweepscope.rounds.opening import copy_rounds, open_rounds
from sweepscope.rounds.round import Round
from sweepscope.rounds.sweep import SweepRound
from sweepscope.study.folder import PathLike, StoredStudy

if TYPE_CHECKING:
    from sweepscope.api.summaries.study import StudySummary


class Study(Result):
    """One set of source rows, its rounds and its journal."""

    def __init__(self, study: StoredStudy) -> None:
        self._stored = study

    @property
    def _study(self) -> StoredStudy:
        return self._stored

    @property
    def _number(self) -> None:
        return None

    @property
    def rounds(self) -> list[Any]:
        """Each round as a Sweep or a Tuning, oldest first."""
        return [result_of(round) for round in open_rounds(self._stored)]

    @cached_property
    def data(self) -> Dataset:
        """The dataset of the first round."""
        rounds = open_rounds(self._stored)
        return rounds[0].data if rounds else Dataset(self._stored.source, Recipe())

    def round(self, number: int) -> Any:
        """The round with this number. Numbers start at 1."""
        by_number = {result.number: result for result in self.rounds}
        if number not in by_number:
            raise unknown("round", number, by_number)
        return by_number[number]

    def summary(self, round: int | None = None) -> "StudySummary":
        """The summaries of all rounds, or of one, with the journal. It holds no rows."""
        from sweepscope.api.summaries.study import StudySummary

        source, results = self._stored.source, self.rounds if round is None else [self.round(round)]
        return StudySummary(
            source=source.name,
            rows=len(source.table),
            rounds=[each.summary() for each in results],
            journal=list(self._stored.journal.entries(round)),
        )

    def export(
        self,
        path: PathLike,
        *,
        rounds: Sequence[int] | None = None,
        settings: Sequence[Any] | None = None,
    ) -> Path:
        """Write every input row with the results of some rounds, by default all.

        With several rounds in the study, each column's name ends in its round, as in `_r2`.
        `settings` picks settings, or trials, of a single round.
        """
        from sweepscope.study.export import merged

        results = self.rounds if rounds is None else [self.round(number) for number in rounds]
        if settings is not None and len(results) != 1:
            raise InputError("Settings belong to one round, so name that round too.")
        added, several = Columns(), len(self.rounds) > 1
        for result in results:
            own, suffix = result._export_columns(settings), f"_r{result.number}" * several
            added.columns |= {name + suffix: each for name, each in own.columns.items()}
            added.embeddings |= {name + suffix: each for name, each in own.embeddings.items()}
        data = merged({each.number: each.data for each in results}) if results else self.data
        return write_export(data, added, path, self._stored.inputs)

    def save(self, path: PathLike) -> Self:
        """Add all rounds and the journal to the study at `path`, which this then refers to."""
        copy_rounds(self._stored, open_rounds(self._stored), path)
        self._stored, self._widget = StoredStudy.open(path), None
        return self

    def __repr__(self) -> str:
        rounds = "".join(f"\n  {result.number}: {result!r}" for result in self.rounds)
        return f"Study({str(self.path)!r}){rounds}"


def result_of(round: Round) -> RoundResult[Any]:
    if isinstance(round, SweepRound):
        return Sweep(round)
    from sweepscope.api.tuning import Tuning

    return Tuning(round)  # type: ignore[arg-type]


def open_study(path: PathLike) -> Study:
    """Open a study folder. Nothing in it is ever run as code."""
    return Study(StoredStudy.open(path))
