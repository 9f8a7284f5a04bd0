"""The plain records that a sweep yields and a study stores."""

from dataclasses import dataclass, field
from typing import Literal

import numpy as np
import pandas as pd

from sweepscope.parameters import Params

NOISE = -1

Setting = int | float | str
"""A value of the swept parameter, or the name of an imported label column."""


@dataclass(frozen=True)
class Measure:
    """A metric of an iteration."""

    key: str
    title: str
    better: Literal["higher", "lower"] | None
    meaning: str


GROUPS = Measure("groups", "Groups", None, "The number of groups found, without noise.")


@dataclass(frozen=True)
class SweepPlan:
    """What a sweep runs, with every default filled in."""

    method: str
    parameter: str
    settings: tuple[Setting, ...]
    """In the order shown: numbers ascending, imported columns as given."""
    fixed: Params
    dimensions: tuple[str, ...]
    """Names of the columns of a representative: features, or the terms of a topic model."""
    unit: str
    """The unit of distances, such as eps."""
    notes: tuple[str, ...] = ()

    def params(self, setting: Setting) -> Params:
        return {**self.fixed, self.parameter: setting}


@dataclass(frozen=True, eq=False)
class Fit:
    """What a method gives for one setting, before the scores that settings share."""

    labels: np.ndarray
    """int32: groups numbered from 0, and NOISE. A number may have no rows (an unused topic)."""
    params: Params
    """The parameters really used."""
    arrays: dict[str, np.ndarray] = field(default_factory=dict)
    """Whatever else the method keeps, such as W and H."""


@dataclass(frozen=True)
class Failure:
    """A setting that could not be fitted."""

    reason: str


@dataclass(frozen=True, eq=False)
class Scores:
    """How good one fit is, overall, by group and by row."""

    metrics: dict[str, int | float | None]
    """By the keys of the method's `metrics`. None where a metric has no meaning."""
    membership: np.ndarray
    outlier: np.ndarray
    groups: pd.DataFrame
    """Indexed by group number, noise last if any. `size`, `prevalence`, then the method's own."""
    representatives: np.ndarray
    """A centroid, medoid or topic for each row of `groups` but noise."""
    notes: tuple[str, ...] = ()
    """How scores were estimated, where they are not exact."""


@dataclass(frozen=True, eq=False)
class Iteration:
    """One setting of a sweep, and the groups it gave."""

    setting: Setting
    fit: Fit
    scores: Scores

    @property
    def labels(self) -> np.ndarray:
        return self.fit.labels

    @property
    def group_count(self) -> int:
        """The number of groups, without noise."""
        return len(self.scores.representatives)
