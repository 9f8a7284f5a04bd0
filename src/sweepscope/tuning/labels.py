"""The labels of a tuning: the user's, or else clusters of the reference space."""

from typing import Any, Literal

import numpy as np
import pandas as pd
from scipy.cluster import hierarchy
from scipy.cluster.vq import vq

from sweepscope.data.dataset import Dataset
from sweepscope.data.names import find
from sweepscope.data.values import as_categories
from sweepscope.embedding.dendrogram import centroids
from sweepscope.embedding.reference import Reference
from sweepscope.errors import InputError
from sweepscope.tuning.objective import Objective
from sweepscope.tuning.records import Labels

NOISE = -1
DERIVED_CLUSTERS = 10
ROWS_PER_CLUSTER = 10
CLUSTERED_ROWS = 2_000


def labels_for(data: Dataset, reference: Reference) -> Labels:
    """The dataset's labels if it has two or more, else derived ones."""
    if data.labels is not None and pd.Series(data.labels).nunique() >= 2:
        return _labels(pd.Series(data.labels), "given")
    codes = clusters(reference.values, DERIVED_CLUSTERS)
    return Labels(codes, tuple(f"Cluster {at + 1}" for at in range(codes.max() + 1)), "derived")


def unweighted_labels(data: Dataset, color_by: Any) -> Labels:
    """Labels from a column's name or a value for each row, to colour by but not to score."""
    values = (
        data.column(find(color_by, list(data.table)))
        if isinstance(color_by, str)
        else pd.Series(color_by)
    )
    if len(values) != len(data):
        raise InputError(
            f"color_by has {len(values):,} values, but there are {len(data):,} rows. Give one "
            "value for each row, or a column's name."
        )
    if isinstance(color_by, pd.Series) and _same_ids(color_by.index, data.ids):
        values = color_by.reindex(data.ids)
    labels = _labels(values.mask(values.isin([NOISE])), "unweighted")
    if not labels.names:
        raise InputError("color_by gives no row a label. Name another column, or leave it out.")
    return labels


def objective_for(objective: Objective, labels: Labels) -> Objective:
    return objective if labels.origin == "given" else objective.without_labels()


def notes_on(labels: Labels) -> tuple[str, ...]:
    unweighted = "They colour the map and name its branches, but get no weight in the score."
    return {
        "given": (),
        "unweighted": (f"There are {len(labels.names):,} labels to colour by. {unweighted}",),
        "derived": (
            f"The rows have no labels that differ, so {len(labels.names)} were derived by "
            f"clustering the reference space. {unweighted}",
        ),
    }[labels.origin]


def clusters(values: np.ndarray, most: int) -> np.ndarray:
    """Up to `most` clusters, largest first: Ward's on a sample, then each row's nearest centre."""
    if len(values) < 2:
        return np.zeros(len(values), np.int32)
    sample = values[np.random.default_rng(0).permutation(len(values))[:CLUSTERED_ROWS]]
    count = min(most, max(len(values) // ROWS_PER_CLUSTER, 2))
    found = hierarchy.fcluster(hierarchy.ward(sample), count, "maxclust") - 1
    centre = sample.mean(axis=0)
    nearest, _ = vq(values - centre, centroids(sample - centre, found, found.max() + 1))
    by_size = np.argsort(-np.bincount(nearest), kind="stable")
    return np.argsort(by_size).astype(np.int32)[nearest]


def _labels(values: pd.Series, origin: Literal["given", "unweighted"]) -> Labels:
    categories = as_categories(values)
    return Labels(categories.codes.astype(np.int32), tuple(categories.categories), origin)


def _same_ids(index: pd.Index, ids: Any) -> bool:
    # A default index says nothing of which row is which.
    named = not isinstance(index, pd.RangeIndex)
    return named and index.is_unique and bool(pd.Index(ids).isin(index).all())
