"""Stable is not real: looks for what else may have made the groups."""

from dataclasses import replace

import numpy as np
import pandas as pd

from sweepscope.data.arrays import centroids
from sweepscope.data.dataset import Dataset
from sweepscope.data.prepare.weights import associations
from sweepscope.data.wording import counted
from sweepscope.embedding.neighbors import nearest
from sweepscope.errors import listed
from sweepscope.grouping.describe.cross_table import cross_table
from sweepscope.grouping.records import NOISE
from sweepscope.grouping.verdict.evidence import SweepEvidence
from sweepscope.grouping.verdict.records import Sentence

BY_BATCH = 1 / 3
"""The share of groups, or of rows, in groups of one batch from which the batch is the news."""
SHUFFLES, SHUFFLED_ROWS, NEIGHBOURS = 5, 1_500, 5
CHANCE = 4
"""In standard deviations of the shuffles."""
STRAY, STRAYS_RULE = 5, 0.5
"""A stray is this many times as far out as nine in ten rows. They rule with this much variance."""


def batch_cause(sweep: SweepEvidence, at: int, batches: pd.Categorical | None) -> Sentence | None:
    if batches is None or not 1 < len(batches.categories) <= len(batches) / 2:
        return None
    single = list(cross_table(sweep.iterations[at].labels, batches, "", batches=True).single_batch)
    sizes = sweep.sizes(at)
    if not single or max(len(single) / len(sizes), sizes[single].sum() / sizes.sum()) < BY_BATCH:
        return None
    text = f"The {sweep.noun}s follow the batch: {len(single)} of {len(sizes)} each come from a "
    return sweep.sentence(f"{text}single batch.", "groups", at, groups=single)


def column_cause(sweep: SweepEvidence, at: int, data: Dataset) -> Sentence | None:
    """Where no column goes with another, groups are only the gaps within single columns."""
    if sweep.method.can.terms or data.basis.kind not in ("columns", "matrix"):
        return None
    prepared, rows = data.prepared, np.random.default_rng(0).permutation(len(data))[:SHUFFLED_ROWS]
    values, labels = prepared.values[rows].astype(float), sweep.iterations[at].labels[rows]
    transform = prepared.transform
    if transform.components is not None or values.shape[1] < 2:
        return None
    owners = transform.owners if transform.inputs else np.arange(values.shape[1])
    if len(owners) != values.shape[1] or not _independent(values, owners):
        return None
    values, labels = values[labels != NOISE], labels[labels != NOISE]
    labels = np.unique(labels, return_inverse=True)[1]
    between = np.bincount(labels) @ (centroids(values, labels) - values.mean(axis=0)) ** 2
    between = np.bincount(owners, between)
    names = np.array(transform.inputs or prepared.names)[np.argsort(-between, kind="stable")]
    names = names[: np.count_nonzero(between >= between.max() / 3)].tolist()
    quoted = f" ({listed(names, 4)})"
    text = f"The groups are only the gaps in {counted(len(names), 'column')}{quoted}: no column "
    return replace(sweep.sentence(f"{text}goes with another.", "groups", at), quoted=quoted)


def _independent(values: np.ndarray, owners: np.ndarray) -> bool:
    """Neither a correlation, nor rows that lie nearer together than with each column shuffled."""
    indicator = np.bincount(owners)[owners] > 1
    if associations(np.where(indicator, values > values.min(axis=0), values), owners).any():
        return False
    rng = np.random.default_rng(0)

    def spacing(points: np.ndarray) -> float:
        return float(nearest(np.ascontiguousarray(points), NEIGHBOURS).distances.mean())

    def shuffled() -> np.ndarray:
        orders = np.array([rng.permutation(len(values)) for _ in range(owners.max() + 1)])
        return np.take_along_axis(values, orders[owners].T, axis=0)

    null = np.array([spacing(shuffled()) for _ in range(SHUFFLES)])
    error = max(null.std(ddof=1), null.mean() / len(values) ** 0.5 / 4)
    return bool(spacing(values) >= null.mean() - CHANCE * error)


def strays(values: np.ndarray) -> tuple[np.ndarray, bool]:
    """The rows far outside the one cloud, and whether any cut would only set those apart."""
    away = np.linalg.norm(values - np.median(values, axis=0), axis=1).astype(float)
    far = away > STRAY * np.quantile(away, 0.9)
    return far, bool(np.square(away[far]).sum() > STRAYS_RULE * np.square(away).sum())
