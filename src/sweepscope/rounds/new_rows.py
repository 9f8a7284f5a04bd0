"""New rows as a sweep sees them: their groups at any setting, and how they differ from its own."""

import warnings
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from sweepscope.data.arrays.metric import norm_order
from sweepscope.data.check.drift import Drift, drift_of
from sweepscope.data.wording import counted, option
from sweepscope.errors import DriftWarning, InputError, listed, plain
from sweepscope.grouping.familiarity import FAMILIAR_SHARE, Nearby, nearby
from sweepscope.grouping.records import NOISE, Iteration
from sweepscope.grouping.text.corpus import Corpus
from sweepscope.rounds.sweep import SweepRound

MANY_UNFAMILIAR = 0.05
MOST_SAID = 8


class NewRows:
    """Arrays have an entry for each row of `data`, which lacks the rows that cannot be used."""

    def __init__(self, round: SweepRound, new_rows: Any) -> None:
        if isinstance(space := round.space, Corpus) and 0 in space.counts.count_nonzero(axis=0):
            raise InputError(
                "This release reads the study's texts into other terms than the one that made "
                "it, so the stored topics cannot be applied. Run the sweep again to predict."
            )
        if not (round.method.can.terms or round.data.has_features):
            raise InputError(
                "These groupings came without features, so nothing tells where a new row belongs. "
                f"Load the data with {option('columns')}."
            )
        self.round, self.data = round, round.data.like(new_rows)

    def predict(self, iteration: Iteration) -> np.ndarray:
        return self.round.method.predict(self.round.space, iteration, self.round.data, self.data)

    def for_every_row(self, values: np.ndarray, unusable: Any = NOISE) -> np.ndarray:
        every = np.full(len(self.data.source.table), unusable, values.dtype)
        every[self.data.rows] = values
        return every[self.given]

    @property
    def given(self) -> np.ndarray:
        """The source rows that were asked about: all, unless a subset was passed."""
        chosen = self.data.recipe.chosen
        return np.arange(len(self.data.source.table)) if chosen is None else np.asarray(chosen)

    @cached_property
    def corpus(self) -> Corpus | None:
        """Where the groups are topics."""
        if not isinstance(space := self.round.space, Corpus):
            return None
        if self.data.texts is None:
            raise InputError(f"The new rows need the columns that {option('text')} named.")
        return space.like(self.data.texts)

    @cached_property
    def nearby(self) -> Nearby:
        if self.corpus is not None and isinstance(space := self.round.space, Corpus):
            return nearby(space.tfidf, self.corpus.tfidf)
        known = self.round.data.prepared
        return nearby(known.values, self.data.features, norm_order(known.metric))

    @cached_property
    def _drift(self) -> list[Drift]:
        if self.corpus is None:
            return drift_of(self.round.data, self.data)
        known = self.round.space
        assert isinstance(known, Corpus)
        least = np.quantile(_share_of_terms(known)[known.filled], 1 - FAMILIAR_SHARE) / 2
        foreign = _share_of_terms(self.corpus) < least
        said = f"Few or none of the known terms are in {counted(int(foreign.sum()), 'document')}."
        return [Drift(said * bool(foreign.mean() > MANY_UNFAMILIAR), foreign)]

    @cached_property
    def unfamiliar(self) -> np.ndarray:
        """Far from every known row, or with a category or a gap that none of them has."""
        unfamiliar = self.nearby.strangeness > 1
        for each in self._drift:
            unfamiliar |= each.unseen
        return unfamiliar

    @property
    def drift(self) -> list[str]:
        """How the new rows differ from the known ones, in sentences."""
        said = [each.text for each in self._drift if each.text]
        if (more := len(said) - MOST_SAID) > 0:
            said[MOST_SAID:] = [f"There are {more:,} more such changes."]
        if len(unusable := np.setdiff1d(self.given, self.data.rows)):
            ids = listed(self.data.whole_table.index[unusable], 5)
            said.append(
                f"No usable value, so no group: {counted(len(unusable), 'row')} (id {ids})."
            )
        if self.unfamiliar.mean() > MANY_UNFAMILIAR:
            rows = f"{self.unfamiliar.sum():,} of {counted(len(self.data), 'row')}"
            said.insert(0, f"Unlike any known row, so grouped by a guess: {rows}.")
        return said


def warn_of(drift: Sequence[str]) -> None:
    if drift:
        said = "\n- ".join(["The new rows differ from those that were grouped.", *drift])
        package = str(Path(__file__).parents[1])
        warnings.warn(plain(said), DriftWarning, skip_file_prefixes=(package,))


def _share_of_terms(corpus: Corpus) -> np.ndarray:
    words = np.bincount(corpus.tokens.owners(), minlength=len(corpus.tokens))
    return corpus.counts.sum(axis=1) / words.clip(1)
