"""The scores of density methods: those of all clusterings, about medoids, with noise and DBCV."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from sweepscope.execution import run_slices
from sweepscope.grouping.cluster_scores import CLUSTER_METRICS, cluster_scores
from sweepscope.grouping.density.hierarchy import Neighborhoods
from sweepscope.grouping.density.members import affordable, gather, medoids, validities
from sweepscope.grouping.density.points import index_points
from sweepscope.grouping.density.space import DensitySpace
from sweepscope.grouping.records import NOISE, Fit, Measure, Scores

DENSITY_METRICS = (
    *CLUSTER_METRICS,
    Measure("noise_pct", "Noise %", "lower", "The share of rows that are in no group."),
    Measure(
        "dbcv",
        "DBCV",
        "higher",
        "How much sparser it is between groups than within them, from -1 to 1. Noise counts as 0.",
    ),
)
SPARSITY_ROWS = 5
ESTIMATED = (
    "Medoids and DBCV take at most {:,} distinct rows of a group. Such a medoid's mean distance "
    "is typically within 1% of the least, and DBCV within 0.1."
)


@dataclass(frozen=True, eq=False)
class _Shape:
    medoid_rows: np.ndarray
    validities: np.ndarray
    dbcv: float | None = None
    notes: tuple[str, ...] = ()


def density_scores(space: DensitySpace, fits: Sequence[Fit]) -> list[Scores]:
    # Neighbouring settings often give the same groups.
    keys = [hashlib.sha1(fit.labels.tobytes()).digest() for fit in fits]
    labelings = {key: fit.labels for key, fit in zip(keys, fits, strict=True)}
    shapes = _shapes(space, list(labelings.values()))
    medoid_values = [space.values[shape.medoid_rows].astype(float) for shape in shapes]
    shared = cluster_scores(space.values, list(labelings.values()), space.metric, medoid_values)
    scored = dict(zip(labelings, zip(shared, shapes, strict=True), strict=True))
    return [_combined(fit, *scored[key]) for key, fit in zip(keys, fits, strict=True)]


def _shapes(space: DensitySpace, labelings: list[np.ndarray]) -> list[_Shape]:
    points = space.points
    if space.times is not None:
        timeless = np.where(np.isnan(space.times), np.nan, 0)
        points = index_points(space.values, space.metric, timeless)
    by_row = np.argsort(points.first)
    priority = np.random.default_rng(0).permutation(len(points))
    caps = [affordable(labels[points.first], points.width) for labels in labelings]
    sparsity = (
        Neighborhoods(points, [SPARSITY_ROWS]).cores(SPARSITY_ROWS) if any(caps) else priority
    )

    def shape(at: int, _: int) -> _Shape:
        labels, most = labelings[at][points.first], caps[at]
        if labels.max() == NOISE:
            return _Shape(np.empty(0, int), np.empty(0))
        members = gather(points.tree, labels, by_row)
        sample = members.sample(most, sparsity, priority) if most else members
        rows = points.first[medoids(members, sample)]
        notes = (ESTIMATED.format(most),) if most else ()
        if len(rows) == 1:
            return _Shape(rows, np.full(1, np.nan), None, notes)
        shares = np.bincount(members.groups, members.runs.weights) / len(space.values)
        valid = validities(points, labels, sample, space.dimensions)
        return _Shape(rows, valid, float(shares @ valid), notes)

    return run_slices(shape, len(labelings), 1, title="Medoids and DBCV")


def _combined(fit: Fit, scores: Scores, shape: _Shape) -> Scores:
    groups = scores.groups.assign(dbcv=np.append(shape.validities, np.nan)[scores.groups.index])
    noise = 100 * float(groups["prevalence"].get(NOISE, 0))
    own = {name: fit.arrays[name] for name in ("membership", "outlier") if name in fit.arrays}
    for name, values in own.items():
        groups[name] = np.bincount(fit.labels + 1, values)[groups.index + 1] / groups["size"]
    return replace(
        scores,
        metrics={**scores.metrics, "noise_pct": noise, "dbcv": shape.dbcv},
        groups=groups,
        notes=scores.notes + shape.notes,
        membership=own.get("membership", scores.membership),
        outlier=own.get("outlier", scores.outlier),
    )
