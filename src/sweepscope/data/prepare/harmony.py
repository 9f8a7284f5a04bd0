"""Batch correction by Harmony (Korsunsky et al. 2019), and the same for rows that come later."""

import numpy as np
import pandas as pd

from sweepscope.data.records import Correction
from sweepscope.data.selection.view import SourceView
from sweepscope.data.wording import counted
from sweepscope.errors import InputError
from sweepscope.execution import cores, one_native_thread, stage

ROWS_PER_CLUSTER, MOST_CLUSTERS = 30, 100
SIGMA = 0.2
"""Twice the usual width: at 0.1, batches that make groups of their own are left apart."""
LEAST_SHARED = 0.02
"""Of a batch's weight in the clusters. With less, Harmony has nothing to go by."""
ANCHORS_PER_BATCH = 2_000
NEIGHBORS = 10
NO_BATCH = ""


def fit_harmony(data: SourceView, values: np.ndarray) -> tuple[np.ndarray, Correction, str]:
    """The corrected values, how some rows of each batch moved, and a note."""
    batches = _batches(data)
    names, codes = np.unique(batches, return_inverse=True)
    if len(names) > max(len(values) / 2, 1):
        raise InputError(
            f"Column {data.roles.batch!r} has {len(names):,} values in {len(values):,} rows, so "
            "it names no batches. Give a column such as the sample or donor."
        )
    corrected, note = values, f"All rows have one {data.roles.batch}, so nothing was corrected."
    if len(names) > 1:
        corrected, centred = _aligned(values, codes)
        note = f"Harmony corrected the features for {data.roles.batch} ({len(names):,} batches)."
        if centred:
            note += " They had nothing in common, so each was first moved to the same mean."
    if NO_BATCH in names:
        note += " The rows that have none count as one batch."
    anchors = {}
    for code, name in enumerate(names.tolist()):
        rows = np.flatnonzero(codes == code)
        rows = rows[:: -(-len(rows) // ANCHORS_PER_BATCH)]
        anchors[name] = (values[rows], corrected[rows])
    return corrected, Correction(anchors), note


def apply_harmony(new: SourceView, values: np.ndarray, correction: Correction) -> np.ndarray:
    """Rows of a known batch move as their neighbours did. A new batch is aligned to the old."""
    batches, corrected = _batches(new), np.empty_like(values)
    for name in np.unique(batches).tolist():
        rows = batches == name
        if name in correction.anchors:
            corrected[rows] = _moved_alike(values[rows], *correction.anchors[name])
            continue
        if (count := int(rows.sum())) < ROWS_PER_CLUSTER:
            batch = f"the new batch {name!r}" if name else "no batch"
            raise InputError(
                f"The features are corrected by batch, and there is too little to align: "
                f"{counted(count, 'row')} of {batch}. Give each new row a known batch, or give "
                f"{ROWS_PER_CLUSTER} rows or more of a new one."
            )
        old = np.vstack([after for _, after in correction.anchors.values()])
        both = _aligned(np.vstack([old, values[rows]]), np.repeat([0, 1], [len(old), count]))[0]
        # Harmony has moved the old rows too, so all go back by the way that those came.
        corrected[rows] = _moved_alike(both[len(old) :], both[: len(old)], old)
    return corrected


def _batches(data: SourceView) -> np.ndarray:
    if data.batches is None:
        return np.full(len(data), NO_BATCH)
    return np.array([*data.batches.categories, NO_BATCH])[data.batches.codes]


def _aligned(values: np.ndarray, codes: np.ndarray) -> tuple[np.ndarray, bool]:
    """The corrected values, and whether the batches lay so far apart that they were centred."""
    corrected, weights = _harmony(values, codes)
    by_batch = pd.DataFrame(weights).groupby(codes).sum().to_numpy()
    own, others = (
        each / each.sum(axis=1, keepdims=True)
        for each in (by_batch, by_batch.sum(axis=0) - by_batch)
    )
    if np.minimum(own, others).sum(axis=1).max() >= LEAST_SHARED:
        return corrected, False
    # A last resort, since it also blurs the types that only some batches have.
    means = pd.DataFrame(values).groupby(codes).transform("mean").to_numpy()
    return _harmony(values - means + values.mean(axis=0), codes)[0], True


def _harmony(values: np.ndarray, codes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The corrected values, and each row's weight in each of Harmony's clusters."""
    try:
        from harmonypy import run_harmony
    except ImportError:
        raise InputError(
            "Harmony needs harmonypy. Install the `harmony` extra, or: pip install harmonypy"
        ) from None
    # It clusters by angle, which means little unless the rows lie around the origin.
    centre = values.mean(axis=0, dtype=float)
    clusters = int(np.clip(round(len(values) / ROWS_PER_CLUSTER), 2, MOST_CLUSTERS))
    with stage("Correcting for batches", 1), one_native_thread():
        result = run_harmony(
            (values - centre).T,
            {"batch": codes},
            "batch",
            sigma=SIGMA,
            nclust=clusters,
            verbose=False,
            ncores=cores(),
        )
    if not np.isfinite(result.Z_corr).all():
        raise InputError("Harmony found no correction: the rows are too few, or all alike.")
    return (result.Z_corr + centre).astype(values.dtype), result.R


def _moved_alike(values: np.ndarray, before: np.ndarray, after: np.ndarray) -> np.ndarray:
    from sklearn.neighbors import KNeighborsRegressor

    shifts = KNeighborsRegressor(min(NEIGHBORS, len(before)), weights="distance")
    with one_native_thread():
        return values + shifts.fit(before, after - before).predict(values)
