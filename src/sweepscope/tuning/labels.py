"""The labels of a tuning: the user's, or else clusters of the reference space."""

from typing import Any, Literal

import numpy as np
import pandas as pd
from scipy.cluster import hierarchy
from scipy.cluster.vq import vq

from sweepscope.data.arrays import centroids
from sweepscope.data.columns.matching import in_order_of
from sweepscope.data.columns.names import find
from sweepscope.data.columns.values import as_categories, as_text
from sweepscope.data.dataset import Dataset
from sweepscope.embedding.reference import Reference
from sweepscope.errors import InputError
from sweepscope.gate import id_column
from sweepscope.grouping.records import NOISE
from sweepscope.tuning.objective import Objective
from sweepscope.tuning.records import Labels

DERIVED_CLUSTERS = 10
ROWS_PER_CLUSTER = 10
SMALLEST_CLUSTER = 0.01
"""As a share of the rows."""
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
        data.column(find(color_by, list(data.whole_table)))
        if isinstance(color_by, str)
        else pd.Series(color_by)
    )
    if len(values) != len(data):
        raise InputError(
            f"color_by has {len(values):,} values, but there are {len(data):,} rows. Give one "
            "value for each row, or a column's name."
        )
    if not isinstance(color_by, str):
        values = in_order_of(data.index, values)
    labels = _colours(values)
    if not labels.names:
        raise InputError("color_by gives no row a label. Name another column, or leave it out.")
    return labels


def columns_holding(data: Dataset, labels: Labels) -> list[str]:
    """The columns whose values are these labels, whether they were named or passed as values."""
    row = int(np.argmax(labels.codes >= 0))
    first = data.whole_table.iloc[[data.rows[row]]].astype(object).iloc[0]
    name = labels.names[labels.codes[row]]
    alike = {each: data.column(each) for each, v in first.items() if as_text(v).strip() == name}
    if ids := id_column(data):
        alike[ids] = pd.Series(data.ids)
    texts = _texts(labels)
    return [each for each, v in alike.items() if np.array_equal(_texts(_colours(v)), texts)]


def objective_for(objective: Objective, labels: Labels) -> Objective:
    return objective if labels.origin == "given" else objective.without_labels()


def notes_on(data: Dataset, reference: Reference, labels: Labels) -> tuple[str, ...]:
    """What was read, prepared and assumed before a map could be judged."""
    return *data.notes, *data.prepared.notes, *assumptions(reference, labels)


def assumptions(reference: Reference, labels: Labels) -> tuple[str, ...]:
    unweighted = "They colour the map and name its branches, but get no weight in the score."
    on_labels = {
        "given": (),
        "unweighted": (f"There are {len(labels.names):,} labels to colour by. {unweighted}",),
        "derived": (
            f"The rows have no labels that differ, so {len(labels.names)} were derived by "
            f"clustering the reference space. {unweighted}",
        ),
    }[labels.origin]
    return *reference.notes, *on_labels


def clusters(values: np.ndarray, most: int) -> np.ndarray:
    """Up to `most` clusters, largest first: Ward's on a sample, then each row's nearest centre."""
    if len(values) < 2:
        return np.zeros(len(values), np.int32)
    sample = values[np.random.default_rng(0).permutation(len(values))[:CLUSTERED_ROWS]]
    count = min(most, max(len(values) // ROWS_PER_CLUSTER, 2))
    found = _large_branches(hierarchy.ward(sample), count)
    centre = sample.mean(axis=0)
    nearest, _ = vq(values - centre, centroids(sample - centre, found))
    by_size = np.argsort(-np.bincount(nearest), kind="stable")
    return np.argsort(by_size).astype(np.int32)[nearest]


def _large_branches(tree: np.ndarray, most: int) -> np.ndarray:
    """The coarsest cut with the most branches of a usable size, up to `most`; -1 outside them.

    Outliers are the first to split off, so a cut into `most` branches can hold little else.
    """
    count = len(tree) + 1
    least = min(max(ROWS_PER_CLUSTER, SMALLEST_CLUSTER * count), max(count // (2 * most), 1))
    sizes = np.append(np.ones(count), tree[:, 3])
    gained = (sizes[tree[:, :2].astype(int)] >= least).sum(axis=1) - (tree[:, 3] >= least)
    cuts = int(np.minimum(1 + np.cumsum(gained[::-1]), most).argmax()) + 1
    branches = hierarchy.fcluster(tree, cuts + 1, "maxclust")
    large = np.bincount(branches) >= least
    return np.where(large, np.cumsum(large) - 1, -1)[branches]


def _colours(values: pd.Series) -> Labels:
    return _labels(values.mask(values.isin([NOISE])), "unweighted")


def _texts(labels: Labels) -> np.ndarray:
    return np.array([*labels.names, ""], object)[labels.codes]


def _labels(values: pd.Series, origin: Literal["given", "unweighted"]) -> Labels:
    categories = as_categories(values)
    return Labels(categories.codes.astype(np.int32), tuple(categories.categories), origin)
