"""How clearly each row belongs to its final group, from 0 to 1."""

import numpy as np
import pandas as pd

from sweepscope.grouping.cluster_scores import cluster_scores
from sweepscope.grouping.flows import overlap
from sweepscope.grouping.records import NOISE
from sweepscope.grouping.tracks import jaccards
from sweepscope.rounds.final.folding import FinalGroups
from sweepscope.rounds.final.groupings import Grouping
from sweepscope.rounds.sweep import SweepRound


def confidence_of(final: FinalGroups) -> np.ndarray:
    """A row of a split is as sure as the less sure of its two steps. One in no group has 0."""
    rows = final.round.data.rows
    confidence = np.zeros(len(final.round.data.source.table), np.float32)
    confidence[rows] = membership_of(final.round, final.grouping)
    for part in final.parts:
        grouped = part.labels != NOISE
        inside = part.round.data.rows[grouped]
        confidence[inside] = np.minimum(confidence[inside], confidence_of(part)[grouped])
    return np.where(final.labels == NOISE, 0, confidence[rows])


def membership_of(round: SweepRound, grouping: Grouping) -> np.ndarray:
    if grouping.setting is not None and not grouping.edited:
        return round.iteration(grouping.setting).scores.membership
    labels, can, data = grouping.labels, round.method.can, round.data
    if data.has_features and not (can.any_shape or can.soft):
        # Scored afresh, since the border between two merged groups is no longer one.
        gapless = np.unique(np.append(labels, NOISE), return_inverse=True)[1][:-1] - 1
        (scores,) = cluster_scores(data.features, [gapless.astype(np.int32)], data.prepared.metric)
        return scores.membership
    # Otherwise a row has its membership where its group is most like its final one.
    best, membership = np.zeros(len(labels)), np.zeros(len(labels), np.float32)
    for iteration in round.iterations:
        flows = overlap(labels, iteration.labels)
        by_flow = pd.Series(jaccards(flows), [flows.source, flows.target])
        alike = by_flow.reindex(pd.MultiIndex.from_arrays([labels, iteration.labels])).to_numpy()
        membership = np.where(alike > best, iteration.scores.membership, membership)
        best = np.maximum(best, alike)
    return membership
