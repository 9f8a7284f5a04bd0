"""The scores that all clustering methods share. Noise takes no part in any of them."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.spatial.distance import cdist

from sweepscope.data.arrays import centroids, unit_rows
from sweepscope.data.arrays.metric import Metric, from_straight, norm_order
from sweepscope.embedding.silhouettes import Silhouettes, silhouettes
from sweepscope.execution import run_slices
from sweepscope.grouping.records import GROUPS, NOISE, Measure, Scores
from sweepscope.kernels.kdtree import as_columns, build_tree
from sweepscope.kernels.nearby_groups import worst_overlaps
from sweepscope.kernels.offsets import offsets

SILHOUETTE = Measure(
    "silhouette",
    "Silhouette",
    "higher",
    "How much nearer rows are to their own group than to the next one, from -1 to 1.",
)
CLUSTER_METRICS = (
    GROUPS,
    Measure("sse", "SSE", "lower", "The sum of squared distances from rows to their centroid."),
    Measure(
        "variance_explained_pct",
        "Variance explained %",
        "higher",
        "The share of the variance that lies between groups.",
    ),
    SILHOUETTE,
    Measure(
        "calinski_harabasz",
        "Calinski–Harabasz",
        "higher",
        "Variance between groups over variance within them, each per degree of freedom.",
    ),
    Measure(
        "davies_bouldin",
        "Davies–Bouldin",
        "lower",
        "Each group's spread over its distance from the most similar group, averaged.",
    ),
)
ALL_PAIRS_OF_GROUPS = 2048
ROWS_PER_BLOCK = 8192


def cluster_scores(
    values: np.ndarray,
    labelings: Sequence[np.ndarray],
    metric: Metric = "euclidean",
    representatives: Sequence[np.ndarray] | None = None,
) -> list[Scores]:
    """Score labelings whose groups are numbered from 0 without gaps.

    Distances within a group are to its representative, by default its centroid.
    """
    shared = silhouettes(values, labelings, metric)

    def score_one(at: int, _: int) -> Scores:
        given = None if representatives is None else representatives[at]
        return _scores(values, labelings[at], metric, shared[at], given)

    return run_slices(score_one, len(labelings), 1)


def nearest_centres(values: np.ndarray, centres: np.ndarray) -> np.ndarray:
    """For each row, the number of the closest centre."""
    blocks = run_slices(
        lambda start, stop: cdist(values[start:stop], centres, "sqeuclidean").argmin(axis=1),
        len(values),
        ROWS_PER_BLOCK,
    )
    return np.concatenate(blocks).astype(np.int32)


def distances_to(
    values: np.ndarray, labels: np.ndarray, centres: np.ndarray, metric: Metric
) -> np.ndarray:
    """Each row's distance to the centre of its group, in the metric's unit; 0 for noise."""
    frozen = values.view()
    frozen.flags.writeable = False  # One array type, so the kernel compiles once.
    norms = offsets(frozen, labels.astype(np.int32), centres.astype(float), norm_order(metric))
    return from_straight(norms, metric)


def group_table(labels: np.ndarray, count: int, **row_values: np.ndarray) -> pd.DataFrame:
    """Size and prevalence of `count` groups, noise last, with the group means of `row_values`."""
    slots = np.where(labels == NOISE, count, labels)
    sizes = np.bincount(slots, minlength=count)
    columns = {"size": sizes, "prevalence": sizes / len(labels)}
    for name, values in row_values.items():
        columns[name] = np.bincount(slots, values, count) / np.where(sizes > 0, sizes, np.nan)
    numbers = np.append(np.arange(count), NOISE)[: len(sizes)]
    return pd.DataFrame(columns, index=pd.Index(numbers, name="group"))


def _scores(
    values: np.ndarray,
    labels: np.ndarray,
    metric: Metric,
    silhouette: Silhouettes,
    representatives: np.ndarray | None,
) -> Scores:
    grouped = labels != NOISE
    means = centroids(values, labels)
    to_mean = distances_to(values, labels, means, "euclidean")
    centres = means if representatives is None else representatives
    if representatives is None and metric != "euclidean" and metric != "manhattan":
        # These rows lie on a sphere, and their mean lies inside it.
        centres = unit_rows(means) * np.linalg.norm(values[0])
    same = centres is means and metric == "euclidean"
    distance = to_mean if same else distances_to(values, labels, centres, metric)

    # The extra last entry is where the noise label points.
    radius = np.zeros(len(means) + 1)
    np.maximum.at(radius, labels, distance)
    # Copies of one row lie a rounding error away from their mean.
    spread_out = radius > 1e-12 * np.abs(centres).max(initial=0)
    outlier = np.where(grouped, distance / np.where(spread_out, radius, np.inf)[labels], 1)
    # With a single group there is no rival, which is a silhouette of 0.
    membership = np.where(grouped, (np.nan_to_num(silhouette.rows) + 1) / 2, 0)

    groups = group_table(
        labels,
        len(means),
        silhouette=silhouette.rows,
        membership=membership,
        outlier=outlier,
        mean_distance=np.where(grouped, distance, np.nan),
    )
    groups["max_distance"] = np.where(groups.index == NOISE, np.nan, radius[groups.index])
    metrics = {"groups": len(means), "silhouette": silhouette.mean}
    metrics |= _variance_metrics(labels[grouped], means, to_mean[grouped])
    notes = []
    if silhouette.error is not None:
        notes.append(
            "Silhouettes compare each row with a sample of every group; "
            f"a row's is off by {silhouette.error:.1g} on average."
        )
    return Scores(
        metrics={measure.key: metrics.get(measure.key) for measure in CLUSTER_METRICS},
        membership=membership.astype(np.float32),
        outlier=outlier.astype(np.float32),
        groups=groups,
        representatives=centres,
        notes=tuple(notes),
    )


def _variance_metrics(
    labels: np.ndarray, means: np.ndarray, to_mean: np.ndarray
) -> dict[str, float | None]:
    rows, count = len(labels), len(means)
    if count == 0:
        return {}
    sizes = np.bincount(labels)
    within = float(np.square(to_mean).sum())
    if count == 1:
        return {"sse": within}
    between = float(sizes @ np.square(means - np.average(means, 0, sizes)).sum(axis=1))
    varies_within = within > 1e-20 * between
    return {
        "sse": within,
        "variance_explained_pct": between / (between + within) * 100 if between + within else None,
        "calinski_harabasz": (
            between * (rows - count) / (within * (count - 1)) if varies_within else None
        ),
        "davies_bouldin": _davies_bouldin(means, np.bincount(labels, to_mean) / sizes),
    }


def _davies_bouldin(means: np.ndarray, spreads: np.ndarray) -> float:
    if len(means) > ALL_PAIRS_OF_GROUPS:
        tree, order = build_tree(as_columns(means), np.ones(len(means)))
        worst = np.empty(len(means))
        worst_overlaps(tree, spreads[order], worst)
        return float(worst.mean())
    apart = cdist(means, means)
    apart[apart == 0] = np.inf
    return float(((spreads[:, None] + spreads) / apart).max(axis=1).mean())
