"""Lets the categorical columns of a mixed table count for what they share with its other columns.

Any category parts the rows cleanly, so taken as it is, it would cut every group into pieces.
"""

import numpy as np
import pandas as pd
from scipy.special import chdtrc

from sweepscope.execution import one_native_thread

SMALL, MEDIUM = 0.1, 0.3
"""Cohen's sizes of an association. The weight rises from 0 to 1 between them."""
FALSE_ALARMS = 0.01
LARGEST_SAMPLE = 10_000
RIDGE = 1e-3
"""The indicators of one column sum to 1, so their covariances have no inverse without it."""


def associations(values: np.ndarray, owners: np.ndarray) -> np.ndarray:
    """For each table column, its strongest association with another that chance does not explain.

    `owners` numbers the table column of each matrix column, from 0 and in order. The measure is
    Cramér's V, which for a number is the correlation ratio of its ranks.
    """
    values = values[:: len(values) // LARGEST_SAMPLE + 1]
    widths, rows = np.bincount(owners), len(values)
    indicator = widths[owners] > 1
    values = np.where(indicator, values, pd.DataFrame(values).rank())
    mean = values.mean(axis=0)
    spread = np.where(indicator, np.sqrt(mean), values.std(axis=0))
    values = (values - mean) / np.where(spread > 0, spread, 1)
    members = np.eye(len(widths))[owners]
    with one_native_thread():
        shared = members.T @ (values.T @ values / rows) ** 2 @ members
    free = np.maximum(widths - 1, 1)
    freedom = np.outer(free, free)
    real = chdtrc(freedom, rows * shared) < FALSE_ALARMS / len(widths)
    np.fill_diagonal(real, False)
    strength = np.maximum(shared - freedom / rows, 0) / np.minimum.outer(free, free)
    return np.sqrt(np.where(real, strength, 0).max(axis=1))


def weights(values: np.ndarray, owners: np.ndarray) -> np.ndarray:
    """From 0 to 1, for each table column."""
    return np.clip((associations(values, owners) - SMALL) / (MEDIUM - SMALL), 0, 1).round(2)


def shared_parts(values: np.ndarray, owners: np.ndarray, discrete: np.ndarray) -> np.ndarray:
    """The map that replaces each discrete table column by its regression on all the others.

    Each keeps its variance. Other columns stay as they are.
    """
    mixing = np.eye(len(owners))
    with one_native_thread():
        covariance = np.cov(values[:: len(values) // LARGEST_SAMPLE + 1].T)
        precision = np.linalg.inv(covariance + RIDGE * mixing)
        for owner in np.unique(owners[discrete]):
            own = np.flatnonzero(owners == owner)
            slopes = -precision[:, own] @ np.linalg.inv(precision[np.ix_(own, own)])
            slopes[own] = 0
            explained = np.trace(slopes.T @ covariance @ slopes)
            mixing[:, own] = slopes * np.sqrt(covariance[own, own].sum() / max(explained, RIDGE))
    # Rounded, since the last digits change with the order of the rows.
    return mixing.round(6)
