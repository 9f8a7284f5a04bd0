"""Gives new rows their final groups, however those were put together."""

import numpy as np
import pandas as pd

from sweepscope.execution import one_native_thread
from sweepscope.grouping.records import NOISE, Iteration
from sweepscope.grouping.text.factors import mixtures_of
from sweepscope.rounds.final.confidence import membership_of
from sweepscope.rounds.final.folding import FinalGroups
from sweepscope.rounds.final.groupings import Grouping
from sweepscope.rounds.new_rows import NewRows
from sweepscope.rounds.sweep import SweepRound

LEAST_GAIN = 0.1
"""Another setting is asked only if it explains this share of the rows not yet explained."""


def assigned(final: FinalGroups, new: NewRows) -> tuple[np.ndarray, np.ndarray]:
    """Each usable row's group and confidence, which falls as the row lies beyond all known ones."""
    labels, confidence = _through_splits(final, new)
    confidence = confidence / new.nearby.strangeness.clip(1)
    return labels.astype(np.int32), np.where(labels == NOISE, 0, confidence).astype(np.float32)


def _through_splits(final: FinalGroups, new: NewRows) -> tuple[np.ndarray, np.ndarray]:
    own, confidence = _in_grouping(final.round, final.grouping, new)
    labels = own.copy()
    for part in final.parts:
        known = np.searchsorted(final.round.data.rows, part.round.data.rows)
        parent = final.grouping.labels[known[0]]
        if not (own == parent).any():
            continue
        some = NewRows(part.round, new.data.subset(own == parent))
        found, sure = _through_splits(part, some)
        if parent not in final.groups:
            # The split left no row behind, so there is no old group to stay in.
            found = np.where(found == NOISE, some.nearby.vote(part.labels), found)
        numbers = np.full(part.slots + 1, parent)
        numbers[part.labels] = final.labels[known]
        inside = np.searchsorted(new.data.rows, some.data.rows)
        labels[inside] = numbers[found]
        confidence[inside] = np.minimum(confidence[inside], np.where(found == NOISE, 1, sure))
    return np.where(np.isin(labels, list(final.groups)), labels, NOISE), confidence


def _in_grouping(
    round: SweepRound, grouping: Grouping, new: NewRows
) -> tuple[np.ndarray, np.ndarray]:
    """The method predicts at the settings that the groups come from. A row then goes where the
    known rows with the same predictions went, or where they disagree, with its neighbours."""
    sources = _sources(round, grouping)
    predicted = [new.predict(each) for each in sources]
    known = pd.Series(grouping.labels).groupby([each.labels for each in sources])
    agreed = known.first()[known.nunique() == 1]
    asked = pd.MultiIndex.from_arrays(predicted) if len(predicted) > 1 else predicted[0]
    found = agreed.reindex(asked).to_numpy(float)
    found = np.where(np.isnan(found) & np.all(np.equal(predicted, NOISE), axis=0), NOISE, found)
    labels = np.where(np.isnan(found), new.nearby.vote(grouping.labels), found).astype(np.int32)
    if new.corpus is not None:
        with one_native_thread():
            mixtures = mixtures_of(new.corpus.tfidf, sources[0].fit.arrays["H"])
        return labels, mixtures.max(axis=1) / mixtures.sum(axis=1).clip(1e-30)
    alike = grouping.labels[new.nearby.rows] == labels[:, None]
    return labels, new.nearby.mean(membership_of(round, grouping), alike)


def _sources(round: SweepRound, grouping: Grouping) -> list[Iteration]:
    """A few iterations whose groups, taken together, tell each known row's group."""
    labels = grouping.labels

    def crossed(cells: np.ndarray, others: np.ndarray) -> np.ndarray:
        return pd.factorize(cells * (others.max() + 2) + others + 1)[0]

    def unexplained(cells: np.ndarray) -> int:
        pairs = crossed(cells, labels)
        largest = np.zeros(cells.max() + 1, int)
        np.maximum.at(largest, cells, np.bincount(pairs)[pairs])
        return len(labels) - int(largest.sum())

    sources, cells = [], np.zeros(len(labels), np.int64)
    if grouping.setting is not None:
        sources.append(round.iteration(grouping.setting))
        cells = crossed(cells, sources[0].labels)
    while (left := unexplained(cells)) or not sources:
        after = [unexplained(crossed(cells, each.labels)) for each in round.iterations]
        if sources and min(after) > (1 - LEAST_GAIN) * left:
            break
        sources.append(round.iterations[np.argmin(after)])
        cells = crossed(cells, sources[-1].labels)
    return sources
