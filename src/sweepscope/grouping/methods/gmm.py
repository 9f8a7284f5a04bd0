"""Gaussian mixtures, fitted by EM: each row has a probability of each group."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from scipy.special import softmax

from sweepscope import citations
from sweepscope.data.arrays.components import principal_axes
from sweepscope.data.arrays.distinct import distinct_rows
from sweepscope.data.dataset import Dataset, Prepared
from sweepscope.grouping.centred import CentredMethod, K, least_sse
from sweepscope.grouping.cluster_scores import CLUSTER_METRICS
from sweepscope.grouping.evidence import Evidence
from sweepscope.grouping.lloyd import Centred, draw_start, settle
from sweepscope.grouping.method import Abilities
from sweepscope.grouping.records import Fit, Iteration, Measure, Scores
from sweepscope.parameters import SEED, Parameter, Params

MOST_COLUMNS = 15
"""A group's covariance has as many terms as half the square of the columns."""
FITTED_ROWS = 20_000
SUBSAMPLE_ROWS = 3_000
STARTS, START_STEPS = 3, 50
"""EM begins at the best of these K-means fits."""
LEAST_VARIANCE = 1e-9

BIC = Measure("bic", "BIC", "lower", "The misfit of the mixture, with a charge for each parameter.")


@dataclass(frozen=True, eq=False)
class Projected:
    centre: np.ndarray
    axes: np.ndarray
    """They give the rows a mean variance of 1."""
    points: np.ndarray
    fitted: np.ndarray
    distinct: int


class Mixture(CentredMethod):
    name = "gmm"
    title = "Gaussian mixture"
    citation = citations.GMM
    parameters = (
        K,
        SEED,
        Parameter(
            "ridge",
            "float",
            "Added to each group's variances, as a share of the usual one, so that none collapses.",
            0.1,
            1e-12,
            1,
            log=True,
        ),
    )
    metrics = (*CLUSTER_METRICS, BIC)
    can = Abilities(soft=True)
    default_top_k = (10, 12)

    def complete(self, space: Prepared, params: Params, swept: str) -> tuple[Params, list[str]]:
        rows, columns = space.values.shape
        notes = {
            f"The mixture is of {MOST_COLUMNS} principal components.": columns > MOST_COLUMNS,
            f"The mixture is fitted to a sample of {FITTED_ROWS:,} rows.": rows > FITTED_ROWS,
        }
        return super().complete(space, params, swept)[0], [n for n, due in notes.items() if due]

    def share(self, space: Prepared, settings: Sequence[Params]) -> Projected:
        values = space.values
        centre, axes = values.mean(axis=0, dtype=float), np.eye(values.shape[1])
        if len(axes) > MOST_COLUMNS:
            axes = principal_axes(values, MOST_COLUMNS, centre)
        points = (values - centre) @ axes
        spread = points.std() or 1
        points /= spread
        fitted = points[np.sort(np.random.default_rng(0).permutation(len(points))[:FITTED_ROWS])]
        return Projected(centre, axes / spread, points, fitted, len(distinct_rows(fitted)))

    def fit(self, shared: Projected, params: Any) -> Fit:
        from sklearn.exceptions import ConvergenceWarning
        from sklearn.mixture import GaussianMixture

        k = min(params["k"], shared.distinct)
        rows, random = Centred.of(shared.fitted), np.random.RandomState(params["seed"])
        starts = (settle(rows, draw_start(rows, k, random), START_STEPS) for _ in range(STARTS))
        labels, centres = least_sse(rows, starts)
        variance = max(np.square(rows.values - centres[labels]).mean(), LEAST_VARIANCE)
        model = GaussianMixture(
            k,
            reg_covar=params["ridge"] * variance,
            weights_init=np.bincount(labels, minlength=k) / len(labels),
            means_init=centres + rows.mean,
            precisions_init=np.tile(np.eye(centres.shape[1]) / variance, (k, 1, 1)),
        )
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            model.fit(shared.fitted)
        parts = {"weights": model.weights_, "means": model.means_}
        parts["whitening"] = model.precisions_cholesky_
        chances = _probabilities(shared.points, **parts)
        # A component that is no row's most likely one is not a group.
        used, labels = np.unique(chances.argmax(axis=1), return_inverse=True)
        arrays = {name: each[used] for name, each in parts.items()}
        arrays |= {"centre": shared.centre, "axes": shared.axes}
        arrays["probability"] = chances.max(axis=1).astype(np.float32)
        arrays["bic"] = np.array([model.bic(shared.fitted)])
        return Fit(labels, {**params, "k": k}, arrays)

    def score(self, space: Prepared, fits: Sequence[Fit]) -> list[Scores]:
        def scored(fit: Fit, usual: Scores) -> Scores:
            chance = fit.arrays["probability"]
            means = np.bincount(fit.labels, chance) / np.bincount(fit.labels)
            metrics = usual.metrics | {"bic": fit.arrays["bic"].item()}
            groups = usual.groups.assign(membership=means)
            return replace(usual, metrics=metrics, membership=chance, groups=groups)

        return list(map(scored, fits, super().score(space, fits), strict=True))

    def predict(
        self, space: Prepared, iteration: Iteration, data: Dataset, new: Dataset
    ) -> np.ndarray:
        kept = iteration.fit.arrays
        points = (new.features - kept["centre"]) @ kept["axes"]
        chances = _probabilities(points, kept["weights"], kept["means"], kept["whitening"])
        return chances.argmax(axis=1).astype(np.int32)

    def evidence(self, iterations: Sequence[Iteration], rows: np.ndarray) -> Evidence:
        """The BIC, as the likelihood of the usual row beside that under the best setting."""
        bic = np.array([each.scores.metrics["bic"] for each in iterations], float)
        fitted = min(len(iterations[0].labels), FITTED_ROWS)
        return Evidence("bic", np.exp((bic.min() - bic) / (2 * fitted)), 0.25)

    def subsample_rows(self, space: Prepared, settings: Sequence[Params]) -> int:
        return SUBSAMPLE_ROWS


def _probabilities(
    points: np.ndarray, weights: np.ndarray, means: np.ndarray, whitening: np.ndarray
) -> np.ndarray:
    """Rows x components, from the arrays that a study keeps in place of the fitted model."""
    logs = [
        np.log(weight)
        + np.log(turn.diagonal()).sum()
        - np.square((points - mean) @ turn).sum(1) / 2
        for weight, mean, turn in zip(weights, means, whitening, strict=True)
    ]
    return softmax(np.column_stack(logs), axis=1)


METHOD = Mixture()
