"""A study folder, opened."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from sweepscope.api.final import Grouped
from sweepscope.api.result import Columns, Result, RoundResult, is_all, write_export
from sweepscope.api.running import working
from sweepscope.api.sweep import Sweep
from sweepscope.data.dataset import Dataset, Recipe
from sweepscope.errors import InputError, unknown
from sweepscope.rounds.final.choosing import round_to_choose_in
from sweepscope.rounds.final.folding import FinalGroups, final_of, leading_sweep
from sweepscope.rounds.opening import copy_rounds, open_rounds
from sweepscope.rounds.round import Round
from sweepscope.rounds.sweep import SweepRound
from sweepscope.study.folder import PathLike, StoredStudy

if TYPE_CHECKING:
    from sweepscope.api.summaries.study import StudySummary


class Study(Grouped):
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

    def choose(self, setting: Any, reason: str = "", *, round: int | None = None) -> Any:
        """Make a setting or level of the leading sweep final, or a trial of the latest tuning.

        Where a number is both, write "k=3" or "trial=3". It gives the round that was chosen in.
        """
        rounds = open_rounds(self._stored) if round is None else [self.round(round)._round]
        found, setting = round_to_choose_in(rounds, self._leading(), setting)
        result: Any = result_of(found)
        result.choose(setting, reason)
        return result

    def _leading(self) -> SweepRound | None:
        return leading_sweep(self._stored)

    def _groups(self) -> FinalGroups:
        if (round := self._leading()) is None:
            raise InputError("This study has no sweep yet, and so no groups. Run one first.")
        return final_of(round, fold=True)

    def _final_groups(self) -> FinalGroups | None:
        return self._groups() if self._leading() else None

    def _sweep_of(self, round: SweepRound) -> Sweep:
        return Sweep(round)

    def summary(self, round: int | None = None) -> "StudySummary":
        """The summaries of all rounds, or of one, with the journal. It holds no rows."""
        from sweepscope.api.summaries.study import StudySummary

        source, results = self._stored.source, self.rounds if round is None else [self.round(round)]
        with working():
            leading = round is None and self._leading()
            return StudySummary(
                final=self.final.summary() if leading else None,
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

        The final groups come first. Once a choice or split is made, other settings are written
        only if `rounds` or `settings` asks: settings or trials of one round, or "all".
        With several rounds in the study, each round's own columns end in its number, as in `_r2`.
        """
        from sweepscope.study.export import merged

        results = self.rounds if rounds is None else [self.round(number) for number in rounds]
        if settings is not None and not is_all(settings) and len(results) != 1:
            raise InputError("Settings belong to one round, so name that round too.")
        sweeps = {each.number: each for each in results if isinstance(each, Sweep) and len(each)}
        added, several = Columns(), len(self.rounds) > 1
        with working():
            final = self.final if sweeps else None
            if final and final.summary().round not in sweeps:
                final = sweeps[max(sweeps)].final
            left_out = set()
            if final and rounds is None and settings is None:
                said = final.summary()
                left_out = (
                    set(sweeps) - {said.round} if said.chosen else sweeps[said.round]._round.beaten
                )
                left_out = set(sweeps) if said.splits else left_out
            for result in (each for each in results if each.number not in left_out):
                own, suffix = result._export_columns(settings), f"_r{result.number}" * several
                added.columns |= {name + suffix: each for name, each in own.columns.items()}
                added.embeddings |= {name + suffix: each for name, each in own.embeddings.items()}
            added = final._added_to(added) if final else added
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


def open_study(path: PathLike | Result) -> Study:
    """Open a study folder, or the study that a result is in. Nothing in it is ever run as code."""
    return Study(path._study if isinstance(path, Result) else StoredStudy.open(path))
