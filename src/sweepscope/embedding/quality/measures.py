"""Measures a map against its reference space."""

import numpy as np

from sweepscope.embedding.quality import rows as by_row
from sweepscope.embedding.quality.pairs import SAMPLE_ROWS, pair_scores
from sweepscope.embedding.quality.spearman import PAIRS, spearman
from sweepscope.embedding.records import Metrics, Quality, RowQuality
from sweepscope.embedding.reference import Reference
from sweepscope.embedding.silhouettes import silhouettes
from sweepscope.errors import InputError
from sweepscope.parameters import Parameter

K = Parameter("k", "int", "Neighbours of each row that the local metrics compare.", 10, 1, 1_000)


def measure(
    reference: Reference,
    coordinates: np.ndarray,
    labels: np.ndarray | None = None,
    k: int = 10,
    *,
    pairs: int = PAIRS,
) -> Quality:
    """Every metric of a map, whole and by row. `labels` are codes, with -1 for no label."""
    count = len(reference)
    if count < 2:
        raise InputError("A map needs at least 2 rows to be scored.")
    used_k = _usable(k, count)
    drawn = Reference(coordinates)
    graph = drawn.neighbors(max(used_k, by_row.LOF_NEIGHBORS))
    scores = pair_scores(reference, drawn, used_k)
    correlation, correlation_error = spearman(reference, drawn, pairs)
    lof = by_row.outlier_factors(coordinates, graph)

    errors = scores.errors | {"spearman": correlation_error}
    silhouette, accuracy, row_silhouettes = None, None, np.full(count, np.nan, np.float32)
    if labels is not None:
        (found,) = silhouettes(coordinates, [labels])
        silhouette, row_silhouettes, errors["silhouette"] = found.mean, found.rows, found.error
        if silhouette is not None:
            accuracy = by_row.label_accuracy(coordinates, labels, graph)

    notes = []
    if used_k != k:
        notes.append(f"k is {used_k}, not {k}: it must stay under half of the {count:,} rows.")
    if scores.errors:
        notes.append(f"Ranks and stress hold every row against a sample of {SAMPLE_ROWS:,} rows.")
    reliability = np.minimum(scores.trustworthiness, scores.continuity)
    return Quality(
        Metrics(
            trustworthiness=float(scores.trustworthiness.mean()),
            continuity=float(scores.continuity.mean()),
            neighbor_recall=float(scores.recall.mean()),
            stress=scores.stress,
            spearman=correlation,
            distance_ratio=scores.distance_ratio,
            silhouette=silhouette,
            label_accuracy=accuracy,
            lof_median=float(np.median(lof)),
            k=used_k,
        ),
        RowQuality(
            trustworthiness=scores.trustworthiness.astype(np.float32),
            continuity=scores.continuity.astype(np.float32),
            neighbor_recall=scores.recall.astype(np.float32),
            lof=lof.astype(np.float32),
            silhouette=row_silhouettes,
            reliability=reliability.astype(np.float32),
            dubious=reliability < by_row.chance_level(count, used_k),
        ),
        {name: error for name, error in errors.items() if error is not None},
        tuple(notes),
    )


def metrics_of(
    reference: Reference, coordinates: np.ndarray, labels: np.ndarray | None = None, k: int = 10
) -> Metrics:
    return measure(reference, coordinates, labels, k).metrics


def neighborhood_scores(
    reference: Reference, coordinates: np.ndarray, k: int = 10
) -> tuple[float, float]:
    """Trustworthiness and continuity alone."""
    if len(reference) < 2:
        return 1.0, 1.0
    scores = pair_scores(reference, Reference(coordinates), _usable(k, len(reference)))
    return float(scores.trustworthiness.mean()), float(scores.continuity.mean())


def _usable(k: int, count: int) -> int:
    """From half of the rows on, the formula's worst case is wrong and scores can fall below 0."""
    return max(min(k, (count - 1) // 2), 1)
