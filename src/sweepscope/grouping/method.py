"""What a grouping method declares and does. Each file in `methods/` defines one, as METHOD."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, Protocol, Self

import numpy as np

from sweepscope.data.dataset import Dataset
from sweepscope.grouping.records import Fit, Iteration, Scores, Setting
from sweepscope.parameters import Parameter, Params

Family = Literal["partition", "density", "topics"]
"""Which of the three workflows suits the method."""


@dataclass(frozen=True)
class Measure:
    """A metric of an iteration."""

    key: str
    title: str
    better: Literal["higher", "lower"] | None
    meaning: str


GROUPS = Measure("groups", "Groups", None, "The number of groups found, without noise.")


@dataclass(frozen=True)
class Range:
    """Settings chosen from the data, and a sentence that says how."""

    parameter: str
    settings: Sequence[Setting]
    reason: str


class Space(Protocol):
    """The rows as a method sees them. `Prepared` is one."""

    @property
    def names(self) -> tuple[str, ...]: ...
    @property
    def unit(self) -> str: ...
    @property
    def notes(self) -> tuple[str, ...]: ...
    def take(self, rows: np.ndarray) -> Self: ...


class Method[S: Space](ABC):
    """A grouping method. It holds no state, and `fit` may run on any thread or machine."""

    name: str
    title: str
    family: Family
    parameters: tuple[Parameter, ...]
    """The first is the main one: given as a single value, with no sequence, it is run alone."""
    metrics: tuple[Measure, ...]

    def dataset(self, data: Dataset, params: Params) -> Dataset:
        """The dataset that the round keeps, where a parameter changes what the features are."""
        return data

    @abstractmethod
    def space(self, data: Dataset, params: Params) -> S:
        """The rows to group. It may depend only on parameters that cannot be swept."""

    @abstractmethod
    def default_range(self, space: S, params: Params) -> Range:
        """What to sweep when no parameter was given as a sequence."""

    def complete(self, space: S, params: Params, swept: str) -> tuple[Params, list[str]]:
        """Fill in fixed parameters that come from the data, with a sentence on each."""
        return params, []

    def share(self, space: S, settings: Sequence[Params]) -> Any:
        """Work done once for all settings. A fit must not depend on which others are swept."""
        return space

    def needs_processes(self, space: S) -> bool:
        """Whether fits hold the GIL for long enough to be worth starting processes."""
        return False

    @abstractmethod
    def fit(self, shared: Any, params: Params) -> Fit:
        """Group the rows at one setting."""

    @abstractmethod
    def score(self, space: S, fits: Sequence[Fit]) -> list[Scores]:
        """Score all fits at once, so that passes over the rows are shared."""

    @abstractmethod
    def predict(self, space: S, iteration: Iteration, data: Dataset, new: Dataset) -> np.ndarray:
        """The groups of `new`, which is `data.like(new rows)`."""

    def for_subsample(self, params: Params, share: float) -> Params:
        """The parameters that mean the same on this share of the rows."""
        return params
