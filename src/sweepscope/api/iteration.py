"""One iteration of a sweep, as users see it."""

from copy import deepcopy
from typing import Any

import numpy as np
import pandas as pd

from sweepscope.api.result import read_only
from sweepscope.api.running import working
from sweepscope.errors import InputError, plain
from sweepscope.grouping.describe.cross_table import CrossTable
from sweepscope.grouping.records import Iteration, Setting
from sweepscope.grouping.transitions import members
from sweepscope.parameters import Params, shown
from sweepscope.rounds import descriptions
from sweepscope.rounds.final.markers import with_fold_changes
from sweepscope.rounds.new_rows import NewRows, warn_of
from sweepscope.rounds.sweep import SweepRound
from sweepscope.study.journal import Entry


class SweepIteration:
    """One setting and the groups it gave. Arrays are in row order; noise has label -1."""

    def __init__(self, round: SweepRound, iteration: Iteration) -> None:
        self._round = round
        self._iteration = iteration

    @property
    def setting(self) -> Setting:
        return self._iteration.setting

    @property
    def params(self) -> Params:
        """The parameters really used."""
        return deepcopy(self._iteration.fit.params)

    @property
    def metrics(self) -> dict[str, float | None]:
        return dict(self._iteration.scores.metrics)

    @property
    def labels(self) -> np.ndarray:
        return read_only(self._iteration.labels)

    @property
    def membership(self) -> np.ndarray:
        """How clearly each row belongs to its group, from 0 to 1."""
        return read_only(self._iteration.scores.membership)

    @property
    def outlier(self) -> np.ndarray:
        """How atypical each row is of its group, from 0 to 1."""
        return read_only(self._iteration.scores.outlier)

    @property
    def groups(self) -> pd.DataFrame:
        """A row for each group, noise last: its size and metrics, and any name it was given."""
        # Stored lists come back as arrays.
        table = self._iteration.scores.groups.map(
            lambda each: np.asarray(each).tolist() if isinstance(each, list | np.ndarray) else each
        )
        if names := self._round.study.journal.names(self._round.number, self.setting):
            table["name"] = pd.Series(names)
        return table

    @property
    def centres(self) -> pd.DataFrame:
        """Each group's centroid, medoid or topic, in the prepared features."""
        values = self._iteration.scores.representatives
        return pd.DataFrame(values, columns=self._round.plan.dimensions, copy=True).rename_axis(
            "group"
        )

    @property
    def W(self) -> np.ndarray:
        """A topic model's weights of documents (rows) on topics."""
        return self._factor("W")

    @property
    def H(self) -> np.ndarray:
        """A topic model's weights of topics (rows) on the terms in `sweep.dimensions`."""
        return self._factor("H")

    def _factor(self, name: str) -> np.ndarray:
        if name not in self._iteration.fit.arrays:
            raise InputError(f"Only a topic model has {name}. For clusters, use `.centres`.")
        return read_only(self._iteration.fit.arrays[name])

    def members(self, group: int) -> np.ndarray:
        """The ids of a group's rows."""
        return self._round.data.ids_of(members(self._iteration, group))

    def exemplars(self, count: int = 5) -> pd.DataFrame:
        """The rows nearest to each group's centre: group, rank, row and id."""
        return descriptions.exemplars(self._round, self.setting, count)

    def distance_profiles(self) -> pd.DataFrame:
        """For each group, percentiles of its rows' distances to the centre."""
        return descriptions.distance_profiles(self._round, self.setting)

    def markers(self, top: int | None = 20) -> pd.DataFrame:
        """The features, genes or terms that set each group apart, by effect size.

        There are no p-values: groups that were found in the data would make them invalid.
        """
        with working():
            table = descriptions.markers(self._round, self.setting, top)
            return with_fold_changes(self._round, table)

    def terms(self, top: int | None = 30) -> pd.DataFrame:
        """Each group's heaviest terms, for topics and for clusters of rows that have text."""
        return descriptions.group_terms(self._round, self.setting, top)

    def cross_table(self, column: str | None = None) -> CrossTable:
        """The groups against a label or batch column: `.counts`, `.ari` and `.single_batch`."""
        return descriptions.cross_table(self._round, self.setting, column)

    def rename(self, group: int, name: str) -> None:
        """Name a group, in the journal."""
        members(self._iteration, group)
        entry = Entry("name", str(name), self._round.number, self.setting, int(group))
        self._round.study.journal.add(entry)

    def predict(self, new_rows: Any) -> np.ndarray:
        """The group of each new row, which is prepared as the sweep's own rows were.

        Rows that differ from those give a DriftWarning. `final.assign` tells more.
        """
        with working():
            new = NewRows(self._round, new_rows)
            labels, drift = new.predict(self._iteration).astype(np.int32), new.drift
        warn_of(drift)
        return new.for_every_row(labels)

    def __repr__(self) -> str:
        setting = f"{self._round.plan.parameter}={shown(self.setting)}"
        return plain(f"Iteration({setting}, {self._iteration.group_count} groups)")
