"""What the groups of a round are. Tables are long, best first within a group, noise last."""

from collections.abc import Collection
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd
from scipy import sparse

from sweepscope.data.columns import names
from sweepscope.data.columns.values import as_categories
from sweepscope.data.dataset import Dataset
from sweepscope.data.source import Matrix
from sweepscope.data.wording import option
from sweepscope.errors import InputError, unknown
from sweepscope.grouping.describe import cross_table as crossing
from sweepscope.grouping.describe import exemplars as central
from sweepscope.grouping.describe import markers as effects
from sweepscope.grouping.describe import terms
from sweepscope.grouping.records import NOISE
from sweepscope.grouping.text.corpus import Corpus
from sweepscope.grouping.text.meanings import Meanings
from sweepscope.grouping.text.reading import Reading
from sweepscope.parameters import Parameter
from sweepscope.rounds.round import Round
from sweepscope.rounds.sweep import SweepRound
from sweepscope.study.codec import digest

MARKERS_STORED = 50

_corpora: WeakKeyDictionary[Dataset, Corpus] = WeakKeyDictionary()


def exemplars(round: SweepRound, setting: Any, count: int = 5) -> pd.DataFrame:
    """The rows nearest to each group's centre: group, rank, row, id."""
    iteration = round.iteration(setting)
    distances = central.centre_distances(round.space, iteration)
    texts = round.data.texts if described_by_terms(round) else None
    table = central.exemplars(iteration.labels, distances, _checked(count), texts)
    return table.assign(id=round.data.ids[table["row"]])


def distance_profiles(round: SweepRound, setting: Any) -> pd.DataFrame:
    """Percentiles of the distance to the centre, by group. Empty where rows have no features."""
    iteration = round.iteration(setting)
    distances = central.centre_distances(round.space, iteration)
    return central.distance_profiles(iteration.labels, distances)


def markers(
    round: SweepRound,
    setting: Any,
    top: int | None = 20,
    among: Collection[str] | None = None,
    inside: np.ndarray | None = None,
) -> pd.DataFrame:
    """What sets each group apart from all other rows. Genes and terms count only when higher.

    An array of labels may stand in for the setting, and be compared only `inside` a mask.
    """
    top, given = _checked(top), isinstance(setting, np.ndarray)
    labels = setting if given else round.iteration(setting).labels
    at = digest((labels, inside))[:16] if given else round.position(setting)

    def compute(most: int | None = MARKERS_STORED) -> pd.DataFrame:
        columns, values = profile_of(round)
        counted = is_counted(round)
        return effects.markers(values, columns, labels, most, higher_only=counted, inside=inside)

    stored = top is not None and top <= MARKERS_STORED
    table = round.derived(f"markers/{at}", pd.DataFrame, compute) if stored else compute(top)
    table = table if among is None else table[table["name"].isin(among)]
    return table.groupby("group").head(top or len(table)).reset_index(drop=True)


def contrast(round: SweepRound, rows: Any, others: Any, top: int | None = 10) -> pd.DataFrame:
    """What differs between two sets of rows, each a mask or positions."""
    columns, values = profile_of(round)
    everyone = np.arange(len(round.data))
    return effects.contrast(values, columns, everyone[rows], everyone[others], _checked(top))


def term_counts(round: Round) -> tuple[tuple[str, ...], sparse.csr_array]:
    """The terms, and how often each row holds each. Without text there are no terms."""
    corpus = _corpus(round)
    if corpus is None:
        return (), sparse.csr_array((len(round.data), 0), dtype=np.int32)
    return corpus.names, corpus.counts


def term_weights(round: SweepRound, setting: Any) -> tuple[tuple[str, ...], np.ndarray]:
    """The terms, and a row of unit length for each group: its topic, or what it uses more."""
    iteration = round.iteration(setting)
    if round.method.can.terms:
        return round.plan.dimensions, iteration.scores.representatives
    corpus, count = _corpus(round), iteration.group_count
    if corpus is None:
        return (), np.empty((count, 0))
    return corpus.names, terms.distinctive_weights(corpus.tfidf, iteration.labels, count)


def group_terms(round: SweepRound, setting: Any, top: int | None = 30) -> pd.DataFrame:
    """Each group's heaviest terms: group, rank, term, weight."""
    return terms.top_terms(*term_weights(round, setting), _checked(top))


def term_changes(
    round: SweepRound, left: Any, source: int, right: Any, target: int, top: int | None = 10
) -> pd.DataFrame:
    """The terms lost and gained from group `source` at setting `left` to `target` at `right`."""
    ends = []
    for setting, group in ((left, source), (right, target)):
        words, weights = term_weights(round, setting)
        if group != NOISE and group not in range(len(weights)):
            raise unknown("group", group, range(len(weights)))
        ends.append(np.zeros(len(words)) if group == NOISE else weights[int(group)])
    return terms.term_changes(words, ends[0], ends[1], _checked(top))


def cross_table(round: SweepRound, setting: Any, column: str | None = None) -> crossing.CrossTable:
    """The groups against a column: by default the dataset's labels, or else its batches."""
    data, roles = round.data, round.data.roles
    column = column or roles.label or roles.batch
    if column is None:
        raise InputError(f"Name a column to compare with, or load the data with {option('label')}.")
    column = names.find(column, list(data.whole_table))
    of_labels = column == roles.label or names.words(column) in names.LABEL_NAMES
    return crossing.cross_table(
        round.iteration(setting).labels,
        as_categories(data.column(column)),
        column,
        batches=column == roles.batch or not of_labels,
    )


def _checked(top: int | None) -> Any:
    return Parameter("The number to list", "int", "", low=1).check(top)


def _corpus(round: Round) -> Corpus | None:
    if isinstance(round, SweepRound) and round.method.can.terms:
        assert isinstance(round.space, Corpus)
        return round.space
    if isinstance(round, SweepRound) and round.method.can.meanings:
        assert isinstance(round.space, Meanings)
        return round.space.corpus
    data = round.data
    if data not in _corpora and data.texts is not None:
        _corpora[data] = terms.describing_corpus(data.texts, Reading())
    return _corpora.get(data)


def described_by_terms(round: SweepRound) -> bool:
    return round.data.described_by_terms or round.method.can.terms


def profile_of(round: SweepRound) -> tuple[tuple[str, ...], Matrix]:
    corpus = _corpus(round) if described_by_terms(round) else None
    return round.data.profile_matrix() if corpus is None else (corpus.names, corpus.tfidf)


def is_counted(round: SweepRound) -> bool:
    """Whether the groups are described by genes or terms, which most rows lack."""
    return round.data.source.kind == "cells" or sparse.issparse(profile_of(round)[1])
