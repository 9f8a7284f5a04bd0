"""What a tuning keeps of each trial."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from sweepscope.embedding.dendrogram import Dendrograms
from sweepscope.embedding.records import Metrics, Quality
from sweepscope.llm.records import QuotedNumber
from sweepscope.parameters import Params, Value, shown
from sweepscope.tuning.report import Expectation, Report

BUILT_IN = "built-in"


def shown_value(value: Value) -> str:
    """A parameter's value. None stands for one that the method works out as it goes."""
    return "auto" if value is None else shown(value)


@dataclass(frozen=True, eq=False)
class Labels:
    """The labels that colour a tuning's maps and name the leaves of its dendrograms."""

    codes: np.ndarray
    """A position in `names` for each row; -1 where a row has no label."""
    names: tuple[str, ...]
    origin: Literal["given", "unweighted", "derived"]
    """Only "given" labels count toward the score."""


@dataclass(frozen=True)
class Run(Metrics):
    """What one map is compared by."""

    tears: tuple[int, ...] = ()
    """For each label, how many more pieces the map has than the data. Release 0.1 kept none."""


@dataclass(frozen=True)
class Change:
    parameter: str
    """A parameter's name, or "method"."""
    before: Value
    after: Value
    rationale: str = ""

    def __str__(self) -> str:
        return f"{self.parameter} {shown_value(self.before)} → {shown_value(self.after)}"


@dataclass(frozen=True)
class Proposal:
    """The setting to try next, and why."""

    method: str
    params: Params
    reason: str
    expected_impact: str = ""
    expectations: tuple[Expectation, ...] = ()
    parent: int | None = None
    """The trial that changes and expectations are measured from; None for the baseline."""
    changes: tuple[Change, ...] = ()


@dataclass(frozen=True)
class Impact:
    """An expectation, held against what the next trial measured."""

    metric: str
    direction: Literal["up", "down"]
    before: float | None
    after: float | None
    confirmed: bool
    """Whether it moved that way by more than it moves between seeds."""
    within_noise: bool = False


@dataclass(frozen=True)
class Finding:
    """One thing that was measured on a map, in a sentence that carries its figures."""

    kind: Literal[
        "fragmented",
        "split_in_data",
        "dominant",
        "crowding",
        "false_neighbors",
        "moved_branch",
        "overlap_in_data",
        "overlap_on_map",
        "outliers",
    ]
    text: str
    labels: tuple[str, ...] = ()


class Diagnosis(Report):
    """A report with its author and our checks of it."""

    author: str
    """BUILT_IN, or the model's name."""
    findings: tuple[Finding, ...] = ()
    """Always measured, whoever wrote the report."""
    quotes: tuple[QuotedNumber, ...] = ()
    corrections: tuple[str, ...] = ()
    """Suggestions that were sent back, clamped or dropped; any fallback."""


@dataclass(frozen=True)
class FollowUpResult:
    title: str
    value: float | None
    before: float | None
    """The same measure on the trial whose report asked for it."""


@dataclass(frozen=True, eq=False)
class Trial:
    """One setting with its map, metrics and diagnosis."""

    index: int
    """0 is the baseline."""
    method: str
    params: Params
    """As really used."""
    seed: int
    proposal: Proposal
    embedding: np.ndarray
    quality: Quality
    dendrograms: Dendrograms
    diagnosis: Diagnosis
    composite: float
    score: float
    """What trials are ranked by: `model_score` in implicit mode, else `composite`."""
    model_score: float | None = None
    impacts: tuple[Impact, ...] = ()
    follow_ups: tuple[FollowUpResult, ...] = ()
    notes: tuple[str, ...] = ()
    seconds: float = 0.0
    tears: tuple[int, ...] = ()
    """As in a Run."""
    set_aside: str = ""
    """Why it is not the best, whatever its score: what it tears or mixes, or how it fared again."""

    @property
    def metrics(self) -> Metrics:
        return self.quality.metrics

    @property
    def run(self) -> Run:
        return Run(**vars(self.quality.metrics), tears=self.tears)


@dataclass(frozen=True)
class FailedTrial:
    """A setting that gave no map. It uses up its index and its place in the budget."""

    index: int
    proposal: Proposal
    error: str


@dataclass(frozen=True)
class Comparison:
    """One metric of the baseline and of the best trial, each a mean over fresh seeds."""

    metric: str
    optimised: bool
    baseline: float
    best: float
    change: Literal["better", "worse", "same"]
    """"same" is within what seeds alone do."""


@dataclass(frozen=True)
class Confirmation:
    """The baseline and the best trial, run again on seeds that played no part in choosing."""

    trial: int
    seeds: tuple[int, ...]
    baseline_scores: tuple[float, ...]
    best_scores: tuple[float, ...]
    noise: float
    """Standard deviation of the composite between seeds."""
    gain: float
    margin: float
    """The gain that seeds alone could give."""
    real: bool
    summary: str
    metrics: tuple[Comparison, ...] = ()
    headline: str = ""
    """Both scores on fresh seeds, and all that the trial gives up. Release 0.1 kept none."""
