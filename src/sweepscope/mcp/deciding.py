"""The tools that write to a study's journal, and the one that writes its report."""

from typing import Annotated

from pydantic import Field

from sweepscope.api.sharing import studies
from sweepscope.api.study import Study
from sweepscope.api.sweep import Sweep
from sweepscope.errors import InputError
from sweepscope.mcp.reading import Groups, SweepNumber
from sweepscope.mcp.running import StudyName, Tools

Reason = Annotated[str, Field(description="Why, for the people who will read the journal.")]


class Deciding(Tools):
    def choose(
        self, study: StudyName, setting: int | float | str, reason: Reason, round: int | None = None
    ) -> object:
        """Make a setting final, or a level ("coarse", "middle", "fine"), or a trial ("trial=3").

        It sets aside the merges and takes made so far.
        """
        opened = self._open(study)
        chosen = opened.choose(setting, reason, round=round)
        return self._final(opened) if isinstance(chosen, Sweep) else self._round(chosen)

    def reject(
        self,
        study: StudyName,
        setting: int | float | str,
        reason: Reason,
        round: SweepNumber = None,
    ) -> object:
        """Record that a setting or level was considered and turned down."""
        studies.find_sweep(opened := self._open(study), round).reject(setting, reason)
        return self._final(opened)

    def name(self, study: StudyName, names: dict[int, str]) -> object:
        """Name final groups by their numbers, as in {"0": "T cells"}. An empty name removes one."""
        (opened := self._open(study)).rename(dict(names.items()))
        return self._final(opened)

    def merge(self, study: StudyName, groups: Groups, reason: Reason, name: str = "") -> object:
        """Make one final group of several, under the lowest of their numbers."""
        (opened := self._open(study)).merge(groups, name, reason)
        return self._final(opened)

    def take(self, study: StudyName, nodes: list[int], reason: Reason, name: str = "") -> object:
        """Make nodes of the `tree` final groups of their own."""
        (opened := self._open(study)).take(nodes, name, reason)
        return self._final(opened)

    def note(self, study: StudyName, text: str) -> object:
        """Add a note to the journal."""
        (opened := self._open(study)).note(text)
        return opened.journal[-1]

    def undo(self, study: StudyName) -> object:
        """Take back the last choice, rejection, naming, merge, take or split, if it was yours."""
        undone = (opened := self._open(study)).undo()
        return {"undone": undone, "final": studies.overview(opened, self.leave).final}

    def report(
        self, study: StudyName, file: str, rows: bool = False, replace: bool = False
    ) -> object:
        """Write an HTML file for the user: a short page on the final groups, with no rows in it.

        With `rows` it is the whole explorer, and holds every row of the columns in use.
        """
        path = self.folder.path(file)
        if path.exists() and not replace:
            raise InputError(f"{file} exists. Name another file, or give replace=true.")
        self._open(study).report(path, rows=rows)
        return {"wrote": self.folder.name_of(path), "holds_rows": rows}

    def _final(self, study: Study) -> object:
        return studies.final_summary(study, self.leave)
