"""What a sweep, a tuning and a study can all do: view, report, export, save and keep notes."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import numpy as np
import pandas as pd

from sweepscope.api.hosts import host
from sweepscope.api.running import working
from sweepscope.data.check import Finding
from sweepscope.data.dataset import Dataset
from sweepscope.data.load import load
from sweepscope.errors import InputError
from sweepscope.rounds.findings import findings_of
from sweepscope.rounds.opening import copy_rounds
from sweepscope.rounds.round import Round
from sweepscope.study.folder import PathLike, StoredStudy, require_usable
from sweepscope.study.journal import Entry

if TYPE_CHECKING:
    from sweepscope.api.writing import Written
    from sweepscope.rounds.final.folding import FinalGroups
    from sweepscope.rounds.tuning import TuningRound


@dataclass
class Columns:
    """What a round adds to an export, indexed by position in the source."""

    columns: dict[str, pd.Series] = field(default_factory=dict)
    embeddings: dict[str, pd.DataFrame] = field(default_factory=dict)
    final: pd.DataFrame | None = None
    groups: pd.DataFrame | None = None


class Result(ABC):
    _widget: Any = None

    @property
    @abstractmethod
    def _study(self) -> StoredStudy: ...

    @property
    @abstractmethod
    def _number(self) -> int | None:
        """The round that this result is; None for a whole study."""

    @property
    def path(self) -> Path | None:
        """The study's folder; None while the result lives in memory."""
        return self._study.path

    @property
    def journal(self) -> tuple[Entry, ...]:
        """The decisions, group names and notes that stand, oldest first."""
        return self._study.journal.entries(self._number)

    def __getstate__(self) -> dict[str, Any]:
        """A widget belongs to the notebook that shows it."""
        return vars(self) | {"_widget": None}

    def _with_final(self, added: Columns) -> Columns:
        return added

    def note(self, text: str) -> None:
        """Add a note to the journal."""
        self._study.journal.add(Entry("note", str(text), self._number))

    def undo(self) -> tuple[Entry, ...]:
        """Take back the last choice, rejection, naming, merge, take or split, and give it."""
        return self._study.journal.undo(self._number)

    def view(self, *, port: int = 0, open_browser: bool = True, wait: bool | None = None) -> Any:
        """Serve the explorer on loopback. The server has `.url`, `.wait()` and `.close()`.

        It ends with the process, so by default a script run at a terminal waits for Ctrl-C.
        """
        server = host("server")(self._study, self._number, port=port, open_browser=open_browser)
        if wait is None:
            at_prompt = hasattr(sys, "ps1") or sys.flags.inspect
            wait = open_browser and sys.stdout.isatty() and not at_prompt
        if wait:
            print(f"The explorer is at {server.url} until you press Ctrl-C.", flush=True)
            server.wait()
        return server

    def widget(self) -> Any:
        """The explorer in a notebook. Its `.selection` holds the ids of the selected rows."""
        self._widget = self._widget or host("widget")(self._study, self._number)
        return self._widget

    def _repr_mimebundle_(self, **options: Any) -> Any:
        if "ipykernel" not in sys.modules:
            return None
        data, metadata = self.widget()._repr_mimebundle_(**options) or ({}, {})
        return {**data, "text/plain": repr(self)}, metadata

    def report(
        self,
        path: PathLike,
        *,
        rows: bool = True,
        include: Sequence[str] = (),
        exclude: Sequence[str] = (),
    ) -> Path:
        """Write the explorer as one offline HTML file, and say on stderr what it holds.

        It holds the ids, the features and the columns with a role. `include` adds other columns,
        and `exclude` leaves any out. With `rows=False` it is a short, printable page on the final
        groups, with no rows in it.
        """
        print(self._report(path, rows, include, exclude), file=sys.stderr)
        return Path(path)

    def _report(
        self, path: PathLike, rows: bool, include: Sequence[str], exclude: Sequence[str]
    ) -> str:
        with working():
            if rows:
                rounds = None if self._number is None else [self._number]
                options = {"rounds": rounds, "include": include, "exclude": exclude}
                return str(host("report")(self._study, path, **options))
            if (final := self._final_groups()) is None:
                raise InputError("A page with no rows describes groups, so it needs a sweep.")
            from sweepscope.api.brief import write_brief

            return write_brief(final, path, include, exclude)

    def methods(self) -> str:
        """A paragraph for a paper: preparation, range, choice and reason, versions, references."""
        from sweepscope.api.methods import methods_text

        with working():
            return methods_text(self._final_groups(), self._tunings()[-1:])

    def write(self, adata: Any, key: str | None = None) -> "Written":
        """Put the final groups, colours, maps and parameters into an AnnData, and give their keys.

        Cells are matched by name. The columns are `group`, `group_name` and `group_confidence`,
        or begin with `key`. This is the only call that changes an input.
        """
        from sweepscope.api.writing import write_into

        with working():
            written = write_into(adata, self._final_groups(), self._tunings(), key)
        print(written, file=sys.stderr)
        return written

    def _final_groups(self) -> "FinalGroups | None":
        return None

    def _tunings(self) -> "list[TuningRound]":
        from sweepscope.rounds.row_maps import tunings_of

        return [each for each in tunings_of(self._study) if self._number in (None, each.number)]


class RoundResult[R: Round](Result):
    def __init__(self, round: R) -> None:
        self._round = round

    @property
    def _study(self) -> StoredStudy:
        return self._round.study

    @property
    def _number(self) -> int:
        return self._round.number

    @property
    def number(self) -> int:
        """The round's number in its study, from 1."""
        return self._round.number

    @property
    def finished(self) -> bool:
        """False for a round that was interrupted or is still running."""
        return self._round.finished

    @property
    def resumed(self) -> bool:
        """Whether this call took up an interrupted round."""
        return self._round.resumed

    @property
    def data(self) -> Dataset:
        return self._round.data

    @property
    def findings(self) -> list[Finding]:
        """What the data check found that may distort this round."""
        return list(findings_of(self._round))

    @abstractmethod
    def _export_columns(self, settings: Sequence[Any] | None) -> Columns:
        """The columns of some settings or trials, or of the usual ones."""

    def export(self, path: PathLike, *, settings: Sequence[Any] | None = None) -> Path:
        """Write every input row with its results: .csv, .tsv, .xlsx, .parquet, .h5ad or .geojson.

        The final groups come first. Once a choice is made, other settings are written only if
        `settings` lists them or is "all".
        """
        with working():
            added = self._with_final(self._export_columns(settings))
        return write_export(self.data, added, path, self._study.inputs)

    def save(self, path: PathLike) -> Self:
        """Add this round and its journal to the study at `path`, where it lives from now on."""
        (self._round,) = copy_rounds(self._study, [self._round], path)
        self._widget = None
        return self


type Out = PathLike | Result | None


@contextmanager
def starting(
    data: Any, out: Out, n_jobs: int | None, scheduler: Any
) -> Iterator[tuple[Dataset, StoredStudy | PathLike | None]]:
    """The frame around new rounds: gives their dataset, and the study that they will join."""
    if not isinstance(out, Result | None):
        require_usable(out)
    with working(n_jobs, scheduler):
        dataset = read(data)
        if isinstance(out, Result) and out._study.source.fingerprint != dataset.source.fingerprint:
            raise InputError("That study holds other rows. Start from its own: study.data.")
        yield dataset, out._study if isinstance(out, Result) else out


def read(data: Any) -> Dataset:
    """`data` may be a function that gives it, so that a mistake elsewhere costs no reading."""
    return load(data() if callable(data) else data)


def write_export(data: Dataset, added: Columns, path: PathLike, inputs: Sequence[str] = ()) -> Path:
    from sweepscope.study.export import export_rows

    export_rows(data, added.columns, added.embeddings, path, inputs, added.final, added.groups)
    return Path(path)


def is_all(settings: Sequence[Any] | None) -> bool:
    return isinstance(settings, str) and settings == "all"


def read_only(array: np.ndarray) -> np.ndarray:
    """A view that the caller cannot change."""
    view = array.view()
    view.flags.writeable = False
    return view
