"""The chance that a setting keeps what the guard asks for."""

from collections.abc import Sequence

import numpy as np
from scipy.special import ndtr

from sweepscope.parameters import Params
from sweepscope.tuning.guard import GUARDED, Guard
from sweepscope.tuning.metrics import SMALLEST_CHANGE
from sweepscope.tuning.records import Run
from sweepscope.tuning.search.priors import prior_terms
from sweepscope.tuning.search.surrogate import SCREENING_NOISE, Outcome, Surrogate

KEPT = (*GUARDED, "wholeness")
USUAL_SCALES = np.array([0.015, 0.05, 0.5])
"""How far each strays from its prior for each point that the score strays from its own."""
USUAL_WEIGHT = 3
"""The outcomes that those scales count for, against the scales that the outcomes show."""


def kept_by(run: Run) -> np.ndarray:
    """A value for each of KEPT. Higher is better."""
    return np.array([*(getattr(run, name) or 0 for name in GUARDED), -np.mean(run.tears)])


class Holding:
    """The surrogate's process on the guarded measures. The first outcome is the baseline."""

    def __init__(self, guard: Guard, surrogate: Surrogate, outcomes: Sequence[Outcome]) -> None:
        self._surrogate = surrogate
        baseline = np.array([kept_by(run) for run in guard.baseline])
        tears = np.max([run.tears for run in guard.baseline], axis=0)
        self._noise = baseline.std(axis=0)
        # The mean on fresh seeds is held closer to the baseline than a single map is.
        floors = baseline.mean(axis=0) - np.maximum(self._noise, SMALLEST_CHANGE)
        self._floors = np.append(floors[:-1], -(tears.sum() + 0.5) / len(tears))

        residuals = np.array([baseline.mean(axis=0), *(kept_by(o.metrics) for o in outcomes[1:])])
        for row, each in zip(residuals, outcomes, strict=True):
            position = surrogate.surfaces[each.method].space.position(each.params)
            row -= self._prior(each.method, position[None])[0]
        self._level = residuals[0]
        self._residuals = surrogate.whiten @ (residuals - self._level)
        usual = USUAL_SCALES**2 + (self._noise / SCREENING_NOISE) ** 2
        squares = USUAL_WEIGHT * usual + (self._residuals**2).sum(axis=0)
        self._scales = np.sqrt(squares / (USUAL_WEIGHT + len(outcomes) - 1))

    def chance(self, method: str, positions: np.ndarray) -> np.ndarray:
        known, doubt = self._surrogate.known(method, positions)
        expected = self._prior(method, positions) + self._level + known @ self._residuals
        spread = np.hypot(np.outer(doubt, self._scales), self._noise)
        return ndtr((expected - self._floors) / spread).prod(axis=1)

    def chance_of(self, method: str, params: Params) -> float:
        position = self._surrogate.surfaces[method].space.position(params)
        return float(self.chance(method, position[None])[0])

    def _prior(self, method: str, positions: np.ndarray) -> np.ndarray:
        return prior_terms(method, self._surrogate.surfaces[method].space.names, positions, KEPT)
