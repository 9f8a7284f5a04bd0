"""A Gaussian process that predicts each term of the score at settings not yet tried.

It starts from the priors. Screened settings and trials share one response surface, apart from an
offset and a smaller surface of their own, so screening informs but never outweighs a trial.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sweepscope.embedding.method import N_PCS, Hyperparams
from sweepscope.embedding.records import Metrics
from sweepscope.tuning.objective import BEST_SCORE, TERMS, Objective
from sweepscope.tuning.records import Run
from sweepscope.tuning.search.priors import prior_terms
from sweepscope.tuning.search.space import SearchSpace

# The sizes below are near those that best explain each dataset of the priors, held out in turn.
# Standard deviations in points of the score:
OFFSET = 10.0
METHOD_SHIFT = 0.12
"""How much more one method gains than another in going from a sample to all rows."""
JOINT_EFFECT = 0.08
LEAST_AXIS_EFFECT = 0.045
N_PCS_EFFECT = 0.16
"""How many components carry signal is the property of the data that priors know least."""
UNLEARNT_AXIS_EFFECT = 0.2
LEAST_NOISE = 0.02
SCREENING_NOISE = 0.04
# Shares of other quantities:
PRIOR_DOUBT = 0.3
AXIS_DOUBT = 0.17
SAMPLE_DOUBT = 0.8
SHORTFALL_DOUBT = 0.25
"""A setting far below the best has often fallen off a cliff, and says little about the top."""
# In lengths of an axis:
AXIS_REACH = 0.35
JOINT_REACH = 0.4


@dataclass(frozen=True)
class Outcome:
    """A setting that was measured."""

    method: str
    params: Hyperparams
    metrics: Run
    screened: bool = False


def terms_of(metrics: Metrics) -> np.ndarray:
    values = ((term, getattr(metrics, name)) for name, term in TERMS.items())
    return np.array([0.0 if value is None else term(value) for term, value in values])


def points_per_term(objective: Objective) -> np.ndarray:
    return BEST_SCORE * np.array([objective.weights.get(name, 0) for name in TERMS])


class Surface:
    """What is believed of one method's settings before any is measured."""

    def __init__(self, space: SearchSpace, objective: Objective) -> None:
        self.space, self.points = space, points_per_term(objective)
        middle, width = np.full(len(space.axes), 0.5), len(space.axes)
        lines = [middle + np.outer([-0.5, 0, 0.5], axis) for axis in np.eye(width)]
        swings = np.array([np.ptp(self.terms(line) @ self.points) for line in lines])
        self.effects = np.where(
            swings, LEAST_AXIS_EFFECT + AXIS_DOUBT * swings, UNLEARNT_AXIS_EFFECT
        )
        self.effects[[name == N_PCS.name for name in space.names]] += N_PCS_EFFECT

    def terms(self, positions: np.ndarray) -> np.ndarray:
        return prior_terms(self.space.method.name, self.space.names, positions)

    def covariance(self, ones: np.ndarray, others: np.ndarray) -> np.ndarray:
        squares = (ones[:, None] - others) ** 2
        scores = (self.terms(each) @ self.points * PRIOR_DOUBT for each in (ones, others))
        by_axis = np.exp(squares / (-2 * AXIS_REACH**2)) @ self.effects**2
        joint = JOINT_EFFECT**2 * np.exp(squares.sum(axis=2) / (-2 * JOINT_REACH**2))
        return np.outer(*scores) + by_axis + joint

    def variance(self, positions: np.ndarray) -> np.ndarray:
        scores = self.terms(positions) @ self.points * PRIOR_DOUBT
        return scores**2 + (self.effects**2).sum() + JOINT_EFFECT**2


class Surrogate:
    def __init__(
        self, surfaces: dict[str, Surface], outcomes: Sequence[Outcome], noise: float
    ) -> None:
        self.surfaces = surfaces
        self._methods = np.array([each.method for each in outcomes])
        self._screened = np.array([each.screened for each in outcomes])
        self._positions = {
            name: np.array([surface.space.position(o.params) for o in outcomes if o.method == name])
            for name, surface in surfaces.items()
            if name in self._methods
        }
        residuals = np.array([terms_of(each.metrics) for each in outcomes])
        scores = residuals @ next(iter(surfaces.values())).points
        alike = (self._methods[:, None] == self._methods) & (
            self._screened[:, None] == self._screened
        )
        shortfalls = np.where(alike, scores, -np.inf).max(axis=1) - scores
        noises = np.where(self._screened, SCREENING_NOISE, max(noise, LEAST_NOISE))
        between = np.diag(noises**2 + (SHORTFALL_DOUBT * shortfalls) ** 2)
        for name, positions in self._positions.items():
            own = self._methods == name
            residuals[own] -= surfaces[name].terms(positions)
            between[own] += self._covariance(name, positions, self._screened[own])
        self._level = residuals[0].copy()
        self.whiten = np.linalg.inv(np.linalg.cholesky(between))
        self._residuals = self.whiten @ (residuals - self._level)

    def predict(self, method: str, positions: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The terms expected on all rows, and the standard deviation of their score."""
        known, doubt = self.known(method, positions)
        return self.surfaces[method].terms(positions) + self._level + known @ self._residuals, doubt

    def known(self, method: str, positions: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The weight of each whitened outcome at these settings, and the doubt that is left."""
        surface = self.surfaces[method]
        known = self._covariance(method, positions, np.zeros(len(positions), bool)) @ self.whiten.T
        variance = surface.variance(positions) + 2 * OFFSET**2 + METHOD_SHIFT**2
        return known, np.sqrt(np.maximum(variance - (known**2).sum(axis=1), 1e-10))

    def _covariance(self, method: str, positions: np.ndarray, screened: np.ndarray) -> np.ndarray:
        """Between these settings of one method and all the outcomes."""
        same_rows, own = screened[:, None] == self._screened, self._methods == method
        covariance = OFFSET**2 * (1.0 * same_rows + own) + METHOD_SHIFT**2 * (same_rows & own)
        if own.any():
            surface = self.surfaces[method].covariance(positions, self._positions[method])
            both_screened = screened[:, None] & self._screened[own]
            covariance[:, own] += surface * (1 + SAMPLE_DOUBT**2 * both_screened)
        return covariance
