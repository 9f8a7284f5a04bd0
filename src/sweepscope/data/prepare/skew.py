"""The log scale, and which columns need it."""

import numpy as np

QUANTILES = 200
LEAST_SKEW = 1
FEWEST_LEVELS = 10
MOST_NEGATIVE_SHARE = 0.05
BELLS, STEPS = 3, 30
CLEAR_GAIN = 0.1
"""In log-likelihood for each row."""
LARGEST_SAMPLE = 10_000


def logged(values: np.ndarray, floors: np.ndarray) -> np.ndarray:
    """The logarithm above each column's floor, and a straight line through zero below it.

    So zeros, negative values and new rows all stay finite. A floor of 0 leaves a column as it is.
    """
    result, at = values.copy(), np.flatnonzero(floors)
    size = np.abs(values[:, at]) / floors[at]
    result[:, at] = np.sign(values[:, at]) * (np.minimum(size, 1) + np.log(np.maximum(size, 1)))
    return result


def log_floors(values: np.ndarray) -> np.ndarray:
    """For each column, a size below which its values differ by too little to matter."""
    floors = np.ones(values.shape[1])
    for at, column in enumerate(values.T):
        if len(sizes := np.abs(column[column != 0])):
            small, modest = np.quantile(sizes, [0.01, 0.1], method="lower")
            floors[at] = max(sizes.min(), small / 10) if column.min() > 0 else modest
    return floors


def amount_floors(values: np.ndarray) -> np.ndarray:
    """`log_floors` for the skewed amounts among the columns, and 0 for the others.

    A small, far group skews a column too. So the logarithm is taken only where it makes the
    column clearly more like a few equally wide bells, which is what the methods look for.
    """
    ordered = np.sort(values[:: len(values) // LARGEST_SAMPLE + 1], axis=0)
    count = min(QUANTILES, len(ordered))
    points = ordered[((np.arange(count) + 0.5) * len(ordered) / count).astype(int)].astype(float)
    varied = np.count_nonzero(np.diff(points, axis=0), axis=0) >= FEWEST_LEVELS - 1
    at = np.flatnonzero(varied & ((points < 0).mean(axis=0) <= MOST_NEGATIVE_SHARE))
    unit = points[:, at] / np.abs(points[:, at]).max(axis=0)
    at = at[(((unit - unit.mean(axis=0)) / unit.std(axis=0)) ** 3).mean(axis=0) > LEAST_SKEW]
    floors, points = np.zeros(values.shape[1]), points[:, at]
    own = log_floors(ordered[:, at])
    slopes = -np.log(np.maximum(np.abs(points) / own, 1)).mean(axis=0)
    gain = _likelihood(logged(points, own)) + slopes - _likelihood(points / own)
    floors[at] = np.where(gain > CLEAR_GAIN, own, 0)
    return floors


def _likelihood(points: np.ndarray) -> np.ndarray:
    """Of each column under a mixture of equally wide normal curves, fitted by EM."""
    means = np.linspace(points.min(axis=0), points.max(axis=0), BELLS)[:, None]
    shares, least = np.full_like(means, 1 / BELLS), points.var(axis=0) * 1e-6
    variance = points.var(axis=0) / BELLS
    for _ in range(STEPS):
        densities = shares * np.exp(-((points - means) ** 2) / (2 * variance)) / variance**0.5
        total = (densities + 1e-300).sum(axis=0)
        members = (densities + 1e-300) / total
        shares = members.mean(axis=1, keepdims=True)
        means = (members * points).mean(axis=1, keepdims=True) / shares
        variance = np.maximum((members * (points - means) ** 2).sum(axis=0).mean(axis=0), least)
    return np.asarray(np.log(total).mean(axis=0))
