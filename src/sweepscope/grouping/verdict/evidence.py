"""A sweep under judgement: its iterations, and the evidence on each, gathered when asked for."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from sweepscope.errors import listed
from sweepscope.grouping.changes import Change, name_changes
from sweepscope.grouping.evidence import Evidence
from sweepscope.grouping.families import Similarity, compare_iterations
from sweepscope.grouping.flows import adjusted_rand, overlap
from sweepscope.grouping.method import Method, Space
from sweepscope.grouping.records import Iteration, Setting, SweepPlan
from sweepscope.grouping.stability import FEWEST_ROWS, STABLE, Stability, resample
from sweepscope.grouping.verdict.consensus import Comparison, Ensemble, merit
from sweepscope.grouping.verdict.dips import DIVIDED, Centres, Dip, weakest_dips
from sweepscope.grouping.verdict.modes import FLAT, Modes
from sweepscope.grouping.verdict.records import Sentence, View, named
from sweepscope.grouping.verdict.sample import Sample

MOST_GROUPS_TESTED = 300
GROUPS_NAMED = 6
MOST_IN_CRUMBS = 0.2
"""A setting with more of the rows in groups too small to judge is not recommended."""


@dataclass(eq=False)
class SweepEvidence:
    """Iterations are named by their positions."""

    plan: SweepPlan
    method: Method[Any]
    space: Space
    iterations: Sequence[Iteration]
    modes: Modes
    refits: int
    peers: Comparison | None = None
    """The groupings of all methods, where several were tried."""
    stability: dict[int, Stability] = field(default_factory=dict)
    _dips: dict[int, dict[int, tuple[int, Dip]]] = field(default_factory=dict)

    @property
    def of_seeds(self) -> bool:
        return self.plan.parameter == self.method.seed

    @property
    def noun(self) -> str:
        return self.method.can.noun

    @property
    def sample(self) -> Sample:
        return self.modes.sample

    @cached_property
    def counts(self) -> np.ndarray:
        return np.array([each.group_count for each in self.iterations])

    @cached_property
    def usable(self) -> np.ndarray:
        """The positions that can be recommended: they divide the rows, and not into crumbs."""
        sizes = [self.sizes(at) for at in range(len(self.counts))]
        sound = [each[each < FEWEST_ROWS].sum() <= MOST_IN_CRUMBS * each.sum() for each in sizes]
        divides = self.counts > 1
        if (divides & sound).any():
            return np.flatnonzero(divides & sound)
        return np.flatnonzero(self.counts == self.counts[divides].min(initial=self.counts.max()))

    @cached_property
    def regions(self) -> int:
        """How many regions are certainly apart; 0 where that cannot be tested."""
        return self.modes.certain_regions(self.method.can.any_shape) if self.modes.testable else 0

    @cached_property
    def readings(self) -> list[np.ndarray]:
        """Weak dips still tell where to cut, unless a method must find whole regions."""
        can = self.method.can
        wanted = self.regions > (1 if can.any_shape or can.terms else 0)
        return self.modes.readings(can.any_shape) if wanted else []

    @cached_property
    def agreement(self) -> np.ndarray:
        return self.modes.agreement([each.labels for each in self.iterations], self.readings)

    @cached_property
    def ensemble(self) -> Ensemble:
        """Methods that were compared on a sample may have missed what all rows show."""
        own = ensemble_of([self])
        return (
            self.peers.ensemble
            if self.peers and self.peers.ensemble.clarity >= own.clarity
            else own
        )

    @property
    def flat(self) -> bool:
        """In so few columns, regions that are certainly apart are all that counts."""
        return self.sample.points.shape[1] <= FLAT and self.regions > 1

    @property
    def merit(self) -> np.ndarray:
        """Evidence that all methods have, and so can be compared on."""
        return self.agreement if self.flat else merit(self.agreement, self.metric("silhouette"))

    @cached_property
    def similarity(self) -> Similarity:
        return compare_iterations([each.labels for each in self.iterations])

    @cached_property
    def own(self) -> Evidence:
        return self.method.evidence(self.iterations, self.sample.rows)

    @cached_property
    def span(self) -> list[int]:
        """The usable settings that the method has singled out, if it does so."""
        singled_out = () if self.of_seeds else self.own.span or ()
        return [at for at in singled_out if at in self.usable]

    @cached_property
    def ranking(self) -> pd.DataFrame:
        """The support for each iteration, from 0 to 1, and its parts."""
        own, can = self.own, self.method.can
        support = (1 - own.weight) * self.agreement + own.weight * own.values
        parts = {"agreement": self.agreement, own.name: own.values}
        if self.of_seeds:
            others = max(len(support) - 1, 1)
            support = ((self.similarity.agreement.sum(axis=1) - 1) / others).clip(0)
        elif not (can.any_shape or can.terms or self.span or self.flat):
            parts["consensus"] = self.ensemble.consensus([each.labels for each in self.iterations])
            support = self.ensemble.support(
                parts["consensus"], self.merit if self.peers else support
            )
        settings = [each.setting for each in self.iterations]
        return pd.DataFrame(
            {"setting": settings, "groups": self.counts, "support": support} | parts
        )

    @cached_property
    def best(self) -> int:
        """Of equally good settings the middle one, the safest from what lies on each side."""
        support = self.ranking["support"].to_numpy()[self.usable]
        tied = self.usable[support >= support.max() - 1e-9]
        return int(tied[(len(tied) - 1) // 2])

    def metric(self, key: str) -> np.ndarray:
        return np.array([each.scores.metrics.get(key) for each in self.iterations], float)

    def sizes(self, at: int) -> np.ndarray:
        return self.iterations[at].scores.groups["size"].to_numpy()[: self.counts[at]]

    def noise(self, at: int) -> float:
        """The share of the rows in no group."""
        return float(1 - self.sizes(at).sum() / len(self.iterations[at].labels))

    def resample(self, positions: Sequence[int]) -> None:
        positions = [at for at in dict.fromkeys(positions) if at not in self.stability]
        if positions and self.method.can.refit:
            chosen = [self.iterations[at] for at in positions]
            found = resample(self.method, self.space, chosen, self.refits)
            self.stability |= dict(zip(positions, found, strict=True))

    def jaccard(self, at: int) -> np.ndarray:
        known = self.stability.get(at)
        return np.full(self.counts[at], np.nan) if known is None else known.jaccard

    def mean_jaccard(self, at: int) -> float:
        """Weighted by group size, with 0 for a group too small to judge; NaN if not resampled."""
        if at not in self.stability:
            return np.nan
        return float(
            np.nan_to_num(self.jaccard(at)) @ self.sizes(at) / max(self.sizes(at).sum(), 1)
        )

    def unstable(self, at: int) -> float:
        """The share of grouped rows whose group resampling has shown not to be stable."""
        sizes = self.sizes(at)
        return float(sizes[self.jaccard(at) < STABLE].sum() / max(sizes.sum(), 1))

    def dips(self, at: int) -> dict[int, tuple[int, Dip]]:
        """Each group's least divided neighbour. Groups of any shape have no centre to test from."""
        convex = not self.method.can.any_shape and 1 < self.counts[at] <= MOST_GROUPS_TESTED
        if at not in self._dips:
            self._dips[at] = weakest_dips(self.centres(at)) if convex and self.regions else {}
        return self._dips[at]

    def undivided(self, at: int) -> list[int]:
        """The groups that were tested, and have no clear gap to some neighbour."""
        return [group for group, (_, dip) in self.dips(at).items() if dip.strength < DIVIDED]

    def separation(self, at: int) -> pd.Series:
        """By group, from 0 to 1: its DBCV, or how far density falls towards its neighbours."""
        if self.method.can.any_shape:
            return self.iterations[at].scores.groups["dbcv"].astype(float).clip(0, 1)
        return pd.Series({g: dip.depth for g, (_, dip) in self.dips(at).items()}, dtype=float)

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


def ensemble_of(sweeps: Sequence[SweepEvidence]) -> Ensemble:
    """Every usable setting of these sweeps of the same rows gets a vote."""
    return Ensemble.of(
        np.random.default_rng(0).permutation(len(sweeps[0].iterations[0].labels)),
        [sweep.iterations[at].labels for sweep in sweeps for at in sweep.usable],
        np.concatenate([sweep.agreement[sweep.usable] for sweep in sweeps]),
        np.concatenate([sweep.metric("silhouette")[sweep.usable] for sweep in sweeps]),
    )
