"""A sweep under judgement: its iterations, and the evidence on each, gathered when asked for."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from sweepscope.data.dataset import Prepared
from sweepscope.errors import listed
from sweepscope.grouping.archetypes import Archetypes
from sweepscope.grouping.changes import Change, name_changes
from sweepscope.grouping.families import Similarity, compare_iterations
from sweepscope.grouping.flows import adjusted_rand, overlap
from sweepscope.grouping.method import Method, Space
from sweepscope.grouping.records import Iteration, Setting, SweepPlan
from sweepscope.grouping.stability import STABLE, Stability, resample
from sweepscope.grouping.text.corpus import Corpus
from sweepscope.grouping.verdict.dips import Centres, Dip, weakest_dips
from sweepscope.grouping.verdict.modes import Modes
from sweepscope.grouping.verdict.ranking import rank
from sweepscope.grouping.verdict.records import Sentence, View, named
from sweepscope.grouping.verdict.sample import Sample, sample_documents, sample_features

MOST_GROUPS_TESTED = 300
GROUPS_NAMED = 6


@dataclass(eq=False)
class SweepEvidence:
    """Iterations are named by their positions."""

    plan: SweepPlan
    method: Method[Any]
    space: Space
    iterations: Sequence[Iteration]
    tracks: pd.DataFrame
    archetypes: Archetypes | None
    drivers: Callable[[int, Change], list[str]]
    """What tells apart the targets of a split, which are groups of the iteration given."""
    stability: dict[int, Stability] = field(default_factory=dict)
    _dips: dict[int, dict[int, tuple[int, Dip]]] = field(default_factory=dict)

    @property
    def of_seeds(self) -> bool:
        return self.plan.parameter == self.method.seed

    @property
    def noun(self) -> str:
        return self.method.can.noun

    @cached_property
    def counts(self) -> np.ndarray:
        return np.array([each.group_count for each in self.iterations])

    @cached_property
    def sample(self) -> Sample:
        if isinstance(self.space, Corpus):
            return sample_documents(self.space.tfidf, int(self.counts.max()))
        assert isinstance(self.space, Prepared)
        return sample_features(self.space.values)

    @cached_property
    def modes(self) -> Modes:
        return Modes(self.sample)

    @cached_property
    def regions(self) -> int:
        """How many regions are certainly apart; 0 where that cannot be tested."""
        return self.modes.certain_regions(self.method.can.any_shape) if self.modes.testable else 0

    @cached_property
    def readings(self) -> list[np.ndarray]:
        return self.modes.readings(self.method.can.any_shape) if self.regions > 1 else []

    @cached_property
    def similarity(self) -> Similarity:
        return compare_iterations([each.labels for each in self.iterations])

    @cached_property
    def ranking(self) -> pd.DataFrame:
        own = self.method.evidence(self.iterations, self.sample.rows)
        table = rank(own, self.iterations, self.sample.rows, self.readings)
        if self.of_seeds:
            others = max(len(table) - 1, 1)
            table["support"] = ((self.similarity.agreement.sum(axis=1) - 1) / others).clip(0)
        return table

    def metric(self, key: str) -> np.ndarray:
        return np.array([each.scores.metrics.get(key) for each in self.iterations], float)

    def sizes(self, at: int) -> np.ndarray:
        return self.iterations[at].scores.groups["size"].to_numpy()[: self.counts[at]]

    def noise(self, at: int) -> float:
        """The share of the rows in no group."""
        return float(1 - self.sizes(at).sum() / len(self.iterations[at].labels))

    def resample(self, positions: Sequence[int]) -> None:
        positions = [at for at in positions if at not in self.stability]
        if positions and self.method.can.refit:
            chosen = [self.iterations[at] for at in positions]
            found = resample(self.method, self.space, chosen)
            self.stability |= dict(zip(positions, found, strict=True))

    def mean_jaccard(self, at: int) -> float:
        """Weighted by group size; NaN if the iteration was not resampled."""
        if at not in self.stability:
            return np.nan
        jaccard = self.stability[at].jaccard
        weights = self.sizes(at) * ~np.isnan(jaccard)
        return float(np.nan_to_num(jaccard) @ weights / max(weights.sum(), 1))

    def unstable(self, at: int) -> float:
        """The share of grouped rows whose group resampling has shown not to be stable."""
        if at not in self.stability:
            return 0.0
        sizes = self.sizes(at)
        return float(sizes[self.stability[at].jaccard < STABLE].sum() / max(sizes.sum(), 1))

    def dips(self, at: int) -> dict[int, tuple[int, Dip]]:
        """Each group's least divided neighbour. Groups of any shape have no centre to test from."""
        convex = not self.method.can.any_shape and 1 < self.counts[at] <= MOST_GROUPS_TESTED
        if at not in self._dips:
            self._dips[at] = weakest_dips(self.centres(at)) if convex and self.regions else {}
        return self._dips[at]

    def centres(self, at: int) -> Centres:
        labels = self.iterations[at].labels[self.sample.rows]
        return Centres(self.sample.points, labels, int(self.counts[at]))

    def likeness(self, left: int, right: int) -> float:
        return adjusted_rand(
            *(self.iterations[at].labels[self.sample.rows] for at in (left, right))
        )

    def changes(self, left: int, right: int) -> list[Change]:
        return name_changes(overlap(self.iterations[left].labels, self.iterations[right].labels))

    def setting(self, at: int) -> Setting:
        return self.iterations[at].setting

    def name(self, at: int) -> str:
        return named(self.plan.parameter, self.setting(at))

    def name_groups(self, groups: Sequence[int]) -> str:
        if len(groups) == 2:
            return f"{self.noun}s {groups[0]} and {groups[1]}"
        return f"{self.noun}{'s' * (len(groups) > 1)} {listed(groups, GROUPS_NAMED)}"

    def sentence(
        self, text: str, view: View, *positions: int, groups: Sequence[int] = ()
    ) -> Sentence:
        return Sentence(text, view, tuple(map(self.setting, positions)), tuple(map(int, groups)))
