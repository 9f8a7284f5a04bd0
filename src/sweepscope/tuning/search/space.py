"""A method's settings as points, on axes that mean the same for every dataset."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from sweepscope.embedding.method import PCA_SOLVER, EmbeddingMethod, Hyperparams
from sweepscope.embedding.reference import Reference
from sweepscope.parameters import Parameter

NOMINAL_ROWS = 1_000
"""Each axis runs from 0 to 1 over the range that its parameter has at this many rows."""
DIGITS = 2


@dataclass(frozen=True)
class Axis:
    parameter: Parameter
    """With the range for the data at hand."""
    zero: float
    one: float

    def position(self, value: Any) -> float:
        if not self.parameter.numeric:
            return self.parameter.choices.index(value) / self.one
        ends = np.array([value, self.zero, self.one], float)
        value, zero, one = np.log(np.maximum(ends, 1e-9)) if self.parameter.log else ends
        return float((value - zero) / (one - zero)) if one > zero else 1.0

    def numbers(self, positions: Any) -> Any:
        if self.parameter.log:
            return self.zero * (self.one / self.zero) ** positions
        return self.zero + (self.one - self.zero) * positions

    def value(self, position: float) -> Any:
        """The nearest allowed value that is round enough to read."""
        parameter = self.parameter
        if not parameter.numeric:
            return parameter.choices[round(float(np.clip(position, 0, 1)) * self.one)]
        value = float(self.numbers(position))
        value = float(f"{value:.{DIGITS}g}") if parameter.log else round(value, DIGITS)
        low, high = self.bounds
        if position <= low or position >= high:
            value = float((parameter.low if position <= low else parameter.high) or 0)
        value = float(np.clip(value, parameter.low, parameter.high))
        return round(value) if parameter.kind == "int" else value

    @property
    def bounds(self) -> tuple[float, float]:
        if not self.parameter.numeric:
            return 0.0, 1.0
        return self.position(self.parameter.low), self.position(self.parameter.high)


class SearchSpace:
    """The parameters that the search varies.

    It leaves the PCA solver, which changes nothing that can be measured, and any parameter whose
    default is a rule rather than a value.
    """

    def __init__(self, method: EmbeddingMethod, reference: Reference) -> None:
        self.method, self.reference = method, reference
        nominal = method.spans(NOMINAL_ROWS)
        self.axes = tuple(
            Axis(each, *nominal.get(each.name, (each.low or 0, each.high or len(each.choices) - 1)))
            for each in method.ranges(reference)
            if each.default is not None and each.name != PCA_SOLVER.name
        )
        self.names = tuple(axis.parameter.name for axis in self.axes)
        self.lows, self.highs = np.array([axis.bounds for axis in self.axes]).reshape(-1, 2).T
        self.discrete = np.array([not axis.parameter.numeric for axis in self.axes], bool)

    def position(self, params: Hyperparams) -> np.ndarray:
        return np.array([axis.position(params[axis.parameter.name]) for axis in self.axes])

    def setting(self, position: np.ndarray) -> Hyperparams:
        values = (axis.value(at) for axis, at in zip(self.axes, position, strict=True))
        return self.method.settle(self.reference, dict(zip(self.names, values, strict=True)))[0]

    def within(self, positions: np.ndarray) -> np.ndarray:
        """The nearest allowed positions."""
        positions = np.clip(positions, self.lows, self.highs)
        return np.where(self.discrete, positions.round(), positions)

    def scattered(self, count: int, random: np.random.Generator) -> np.ndarray:
        """Random positions. Good settings often lie at the end of a range, so some do."""
        shares = random.uniform(-0.1, 1.1, (count, len(self.axes)))
        return self.within(self.lows + shares * (self.highs - self.lows))

    def effort(self, positions: np.ndarray) -> np.ndarray:
        """Running times, as multiples of the defaults'."""
        values = {
            axis.parameter.name: axis.numbers(column)
            for axis, column in zip(self.axes, positions.T, strict=True)
        }
        defaults = {axis.parameter.name: axis.parameter.default for axis in self.axes}
        return np.ones(len(positions)) * self.method.effort(values) / self.method.effort(defaults)
