"""The final grouping, and the edits that a sweep and a study share."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from sweepscope.api.result import Columns, Result, read_only
from sweepscope.api.running import working
from sweepscope.api.summaries.final import FinalSummary, GroupSummary, summarise_final
from sweepscope.data.dataset import Dataset
from sweepscope.errors import plain
from sweepscope.rounds.final import editing, splitting
from sweepscope.rounds.final.confidence import confidence_of
from sweepscope.rounds.final.editing import GroupRef
from sweepscope.rounds.final.folding import FinalGroups
from sweepscope.rounds.final.markers import markers_of
from sweepscope.study.outputs import PathLike

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

COLUMNS = ["name", "size", "share", "trust", "set_apart_by", "jaccard"]
Groups = GroupRef | Iterable[GroupRef]

ENDINGS = ("", "_name", "_confidence")


class Final:
    """The answer, as it stood when it was asked for. A row in no group has the label -1."""

    def __init__(self, final: FinalGroups) -> None:
        self._final = final
        self._summary = summarise_final(final)

    def summary(self) -> FinalSummary:
        return self._summary

    @property
    def data(self) -> Dataset:
        """The rows that `labels` and `confidence` are in the order of."""
        return self._final.round.data

    @property
    def labels(self) -> np.ndarray:
        return read_only(self._final.labels)

    @property
    def names(self) -> dict[int, str]:
        """By group number. A group that nobody named is called by what sets it apart."""
        return {each.group: each.name for each in self._summary.groups}

    @property
    def groups(self) -> pd.DataFrame:
        """A row for each group: name, size, share, trust, set_apart_by and jaccard."""
        table = pd.DataFrame(map(vars, self._summary.groups), columns=[*GroupSummary.model_fields])
        words = table["set_apart_by"].map(", ".join)
        return (
            table.assign(set_apart_by=words).astype({"jaccard": float}).set_index("group")[COLUMNS]
        )

    @cached_property
    def confidence(self) -> np.ndarray:
        """How clearly each row belongs to its group, from 0 to 1."""
        with working():
            return read_only(confidence_of(self._final))

    def members(self, group: GroupRef) -> np.ndarray:
        """The ids of a group's rows, by its number or name. `data.subset` takes them."""
        return self.data.ids_of(self.labels == editing.find_group(self._final, group))

    def assign(self, new_rows: Any, out: PathLike | None = None) -> pd.DataFrame:
        """For each new row, by id: group, name, confidence, and whether it is `unfamiliar`.

        How the rows differ from the known ones is in `.attrs["drift"]`, and gives a DriftWarning.
        `out` names a .csv, .tsv, .xlsx or .parquet file to write the table to.
        """
        from sweepscope.api.assigning import assign

        with working():
            return assign(self._final, self.names, new_rows, out)

    def plot_embedding(self, embedding: Any = None, *, ax: "Axes | None" = None) -> "Figure":
        """The groups on a map: an array, a tuning's round number or a key like "X_umap"."""
        from sweepscope.api.figures.embedding import plot_groups

        with working():
            return plot_groups(self._final, embedding, ax)

    def markers(
        self, group: Groups | None = None, versus: Groups | None = None, *, top: int | None = 20
    ) -> pd.DataFrame:
        """The genes, terms or features that set each group apart, by effect size.

        With `group`, those of that group or list of groups, against the rest or against `versus`.
        Genes and terms count only when higher, and genes have a `log_fold_change`, to base 2.
        """
        with working():
            sides = (self._numbers(each) for each in (group, versus))
            return markers_of(self._final.round, self.labels, top, *sides)

    def plot_markers(
        self, names: Sequence[str] | None = None, *, top: int = 3, ax: "Axes | None" = None
    ) -> "Figure":
        """A dot plot of these genes, terms or features, or of each group's `top` markers."""
        from sweepscope.api.figures.markers import plot_markers

        with working():
            return plot_markers(self._final, names, top, ax)

    def _numbers(self, groups: Groups | None) -> list[int]:
        if groups is None:
            return []
        several = isinstance(groups, Iterable) and not isinstance(groups, str)
        given: Any = groups if several else [groups]
        return [editing.find_group(self._final, each) for each in given]

    def _added_to(self, added: Columns) -> Columns:
        taken = set(self.data.whole_table)
        stem = "group" if taken.isdisjoint(f"group{each}" for each in ENDINGS) else "final_group"
        names = pd.Series(self.labels).map(self.names)
        values = (
            pd.Categorical(self.labels),
            pd.Categorical(names, list(dict.fromkeys(self.names.values()))),
            self.confidence,
        )
        final = {stem + ending: each for ending, each in zip(ENDINGS, values, strict=True)}
        return replace(added, final=pd.DataFrame(final, self.data.rows), groups=self.groups)

    def __repr__(self) -> str:
        table = self.groups[COLUMNS[:4]].to_string(
            max_rows=30, formatters={"share": "{:.1%}".format}
        )
        return plain(f"{self._summary.headline}\n{table}")


class Grouped(Result):
    """A result with final groups. Each edit goes to the journal, and gives the new `final`."""

    @abstractmethod
    def _groups(self) -> FinalGroups: ...

    @property
    def final(self) -> Final:
        """The groups that the analyst chose and edited, or else those that are recommended."""
        with working():
            return Final(self._groups())

    def _final_groups(self) -> FinalGroups | None:
        return self._groups()

    def rename(self, names: Mapping[GroupRef, str]) -> Final:
        """Name final groups, each given by its number or present name."""
        with working():
            editing.rename(self._groups(), dict(names))
        return self.final

    def merge(self, groups: Iterable[GroupRef], name: str = "", reason: str = "") -> Final:
        """Make one final group of several. All other groups keep their numbers."""
        with working():
            editing.merge(
                self._groups(), [groups] if isinstance(groups, str) else groups, name, reason
            )
        return self.final

    def take(self, nodes: int | Iterable[int], name: str = "", reason: str = "") -> Final:
        """Make a node of the sweep's tree, or each of several, a final group of its own."""
        with working():
            editing.take(
                self._groups(), nodes if isinstance(nodes, Iterable) else [nodes], name, reason
            )
        return self.final

    def split(
        self,
        group: GroupRef,
        method: Any = None,
        *,
        n_jobs: int | None = None,
        scheduler: Any = None,
        **params: Any,
    ) -> Any:
        """Sweep one final group, prepared afresh, and give that Sweep. `study.final` folds it in.

        `method` and `params` are as in `ss.sweep`; by default the sweep's own method is used.
        """
        with working(n_jobs, scheduler):
            return self._sweep_of(splitting.split(self._groups(), group, method, params))

    @abstractmethod
    def _sweep_of(self, round: Any) -> Any: ...
