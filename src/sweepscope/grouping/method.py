"""What a grouping method declares and does. Each file in `methods/` defines one, as METHOD."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any, Protocol, Self

import numpy as np

from sweepscope.citations import Citation
from sweepscope.data.dataset import Dataset
from sweepscope.errors import InputError
from sweepscope.grouping.cluster_scores import CLUSTER_METRICS, cluster_scores
from sweepscope.grouping.evidence import Evidence, usual_evidence
from sweepscope.grouping.records import Fit, Iteration, Measure, Scores, Setting, SweepPlan
from sweepscope.grouping.voting import vote
from sweepscope.parameters import SEED, Parameter, Params

SUBSAMPLE_ROWS = 10_000
VOTERS = 15


@dataclass(frozen=True)
class Abilities:
    """What a method can do. Code outside the method asks for these, never for its name."""

    noise: bool = False
    """It may leave rows in no group."""
    any_shape: bool = False
    """Its groups follow density, and need not lie around a centre."""
    touching: bool = False
    """It tells apart real groups that shade into each other."""
    soft: bool = False
    """Membership is a row's probability or share of its group."""
    terms: bool = False
    """Its groups are topics: weights on the terms of a text."""
    meanings: bool = False
    """It is made for the vectors of texts, and where it suits, no other method is tried."""
    predict: bool = True
    refit: bool = True
    """It can be run again, on a subsample or at other settings."""

    @property
    def noun(self) -> str:
        return "topic" if self.terms else "group"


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
    def __len__(self) -> int: ...
    def take(self, rows: np.ndarray) -> Self: ...


class Method[S: Space](ABC):
    """A grouping method. It holds no state, and `fit` may run on any thread or machine.

    One that groups the prepared features needs only `name`, `title`, `parameters` and `fit`.
    """

    name: str
    title: str
    parameters: tuple[Parameter, ...]
    """The first is the main one: given as a single value, with no sequence, it is run alone."""
    citation: Citation | None = None
    libraries: tuple[str, ...] = ()
    """Packages beyond the usual whose versions a paper should give."""
    metrics: tuple[Measure, ...] = CLUSTER_METRICS
    can = Abilities()
    seed = SEED.name
    """The parameter, if it has one, that seeds its random choices."""
    aliases: Mapping[str, str] = MappingProxyType({})
    """Other names that parameters go by in Python."""

    def exploring(self, data: Dataset) -> Mapping[str, Any] | None:
        """The options with which `explore` tries it on these rows. None if it does not suit."""
        return None

    def dataset(self, data: Dataset, params: Params) -> Dataset:
        """The dataset that the round keeps, where a parameter changes what the features are."""
        return data

    def space(self, data: Dataset, params: Params) -> Any:
        """The rows to group. It may depend only on parameters that cannot be swept."""
        return data.prepared

    def restored(self, space: S, data: Dataset, plan: SweepPlan) -> S:
        """The space of a stored round, where today's rules may give it other dimensions."""
        return space

    def default_range(self, space: S, params: Params) -> Range:
        """What to sweep when no parameter was given as a sequence."""
        main = self.parameters[0].name
        raise InputError(f"Give {self.title} a parameter to sweep, as in {main}=range(2, 12).")

    def complete(self, space: S, params: Params, swept: str) -> tuple[Params, list[str]]:
        """Fill in fixed parameters that come from the data, with a sentence on each."""
        return params, []

    def share(self, space: S, settings: Sequence[Params]) -> Any:
        """Work done once for all settings. A fit must not depend on which others are swept."""
        return space

    def needs_processes(self, rows: int) -> bool:
        """Whether fits of so many rows in all hold the GIL long enough to start processes for."""
        return False

    @abstractmethod
    def fit(self, shared: Any, params: Params) -> Fit:
        """Group the rows at one setting."""

    def score(self, space: Any, fits: Sequence[Fit]) -> list[Scores]:
        """Score all fits at once, so that passes over the rows are shared."""
        return cluster_scores(space.values, [fit.labels for fit in fits], space.metric)

    def predict(self, space: Any, iteration: Iteration, data: Dataset, new: Dataset) -> np.ndarray:
        """The groups of `new`, which is `data.like(new rows)`."""
        return vote(space, iteration.labels, new.features, VOTERS)

    def evidence(self, iterations: Sequence[Iteration], rows: np.ndarray) -> Evidence:
        """Its own case for each setting. `rows` are a sample, in random order."""
        return usual_evidence(iterations, rows)

    def subsample_rows(self, space: S, settings: Sequence[Params]) -> int:
        """The most rows that a subsample needs for a refit to mean the same."""
        return SUBSAMPLE_ROWS

    def for_subsample(self, params: Params, share: float) -> Params:
        """The parameters that mean the same on this share of the rows."""
        return params

    def for_sweep_of(self, swept: str, params: Params) -> Params:
        """The parameters to hold fixed in a next round that varies another one."""
        return params
