"""The summaries of a tuning, of a comparison of tunings, and of a map made elsewhere."""

from dataclasses import replace
from typing import Any, Literal

from pydantic import Field

from sweepscope.api.summaries.base import RoundSummary, Summary, about
from sweepscope.embedding.methods import find_method
from sweepscope.gate import Gate
from sweepscope.grouping.records import Setting
from sweepscope.llm.records import Usage
from sweepscope.parameters import Params
from sweepscope.rounds import gated
from sweepscope.rounds.tuning import TuningRound
from sweepscope.tuning.groups_on_map import MapCheck
from sweepscope.tuning.labels import assumptions
from sweepscope.tuning.metrics import REPORTED, values_of
from sweepscope.tuning.records import (
    Confirmation,
    Diagnosis,
    FailedTrial,
    FollowUpResult,
    Impact,
    Proposal,
    Trial,
)
from sweepscope.tuning.spec import AUTO
from sweepscope.tuning.trade import Offer, offers

TITLES = {key: each.title for key, each in REPORTED.items()}


class MapCheckSummary(Summary):
    sweep: int
    """The number of the sweep's round."""
    setting: Setting
    summary: str
    findings: list[str]


class TrialSummary(Summary):
    index: int
    method: str
    title: str
    params: Params
    seed: int
    score: float
    composite: float
    model_score: float | None
    metrics: dict[str, float | None]
    proposal: Proposal
    impacts: list[Impact]
    follow_ups: list[FollowUpResult]
    diagnosis: Diagnosis | None
    """None where a gate withholds the labels."""
    set_aside: str = ""
    """Why it is not the best, whatever its score."""


class TuningSummary(RoundSummary):
    """The fields with defaults are empty until the baseline is in."""

    kind: Literal["tuning"] = "tuning"
    model: str | None
    scoring: Literal["implicit", "explicit"]
    goal: str
    weights: dict[str, float] = Field(default_factory=dict)
    rationale: str = ""
    """Why a model chose those weights."""
    trials: tuple[TrialSummary, ...] = ()
    failed: tuple[FailedTrial, ...] = ()
    best: int | None = None
    final: int | None = None
    trade: tuple[Offer, ...] = ()
    stopped: str | None = None
    problem: str | None = None
    """Why the model cut the tuning short, if it did."""
    confirmation: Confirmation | None = None
    usage: Usage | None = None
    snippet: str = ""
    map_check: MapCheckSummary | None = None


class MapSummary(Summary):
    rows: int
    score: float
    metrics: dict[str, float | None]
    measures: dict[str, str] = TITLES
    dubious_rows: int
    diagnosis: Diagnosis
    notes: list[str]


class RunSummary(Summary):
    method: str
    planner: str
    scoring: str
    initial: float | None = None
    final: float | None = None
    """On the planner's own scale, as is `initial`."""
    goal_score: float | None = None
    """The best trial's composite under the goal's weights: the same yardstick for all."""
    real_gain: bool | None = None
    trials: int = 0
    correlation: float | None = None
    cost: float | None = None
    problem: str | None = None


class ContestSummary(Summary):
    runs: list[RunSummary]
    correlation: float | None


def summarise_tuning(
    round: TuningRound, gate: Gate, check: MapCheck | None = None
) -> TuningSummary:
    spec, history = round.spec, round.history
    asked: dict[str, Any] = about(round, gate) | {
        "method": spec.method,
        "title": "any method" if spec.method == AUTO else find_method(spec.method).title,
        "measures": TITLES,
        "model": spec.model,
        "scoring": spec.scoring,
        "goal": spec.goal_text or spec.objective.name,
    }
    if history is None:
        return TuningSummary(**asked)
    named, notes = gate.passes(*gated.label_columns(round)), history.notes
    if not gate.open:
        assumed = assumptions(round.reference, history.labels) + history.trials[0].quality.notes
        notes = (*gated.data_notes(round, gate), *assumed)
    return TuningSummary.of(
        history,
        **asked,
        weights=history.objective.weights,
        rationale=history.objective.rationale,
        notes=notes,
        trials=[_trial(each, named) for each in history.trials],
        failed=[replace(each, proposal=_proposal(each.proposal, named)) for each in history.failed],
        best=history.best.index,
        final=round.final.index,
        trade=offers(history.trials),
        confirmation=history.ending and history.ending.confirmation,
        usage=Usage.of(history.calls),
        snippet=round.snippet(round.final),
        map_check=check and MapCheckSummary.of(check, findings=list(map(str, check.findings))),
    )


def _trial(trial: Trial, named: bool) -> TrialSummary:
    """Without `named`, all that was written from the labels is left out."""
    return TrialSummary.of(
        trial,
        title=find_method(trial.method).title,
        metrics=values_of(trial.metrics),
        proposal=_proposal(trial.proposal, named),
        **({} if named else {"diagnosis": None, "follow_ups": []}),
    )


def _proposal(made: Proposal, named: bool) -> Proposal:
    changes = tuple(replace(each, rationale="") for each in made.changes)
    return made if named else replace(made, reason="", expected_impact="", changes=changes)
