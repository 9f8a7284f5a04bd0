"""A tuning's history, and each trial's map."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from sweepscope.embedding.alignment import aligned
from sweepscope.embedding.methods import find_method
from sweepscope.embedding.neighbors import Neighbors
from sweepscope.errors import InputError
from sweepscope.explorer.requests import Args, embeds, request
from sweepscope.explorer.site import Site
from sweepscope.gate import Gate
from sweepscope.llm.records import Usage
from sweepscope.rounds import gated
from sweepscope.rounds.round import Round
from sweepscope.rounds.tuning import TuningRound, read_history
from sweepscope.tuning.history import History
from sweepscope.tuning.labels import assumptions
from sweepscope.tuning.metrics import REPORTED, values_of
from sweepscope.tuning.records import Trial


def tuning_at(site: Site, number: int) -> TuningRound:
    round = site.round(number)
    if not isinstance(round, TuningRound):
        raise InputError(f"Round {number} is not a tuning.")
    return round


def aligned_map(history: History, trial: Trial) -> np.ndarray:
    return aligned(trial.embedding, history.trials[0].embedding)


@request("tuning")
def tuning(site: Site, round: int) -> dict[str, Any] | None:
    """None until the baseline is in."""
    found = tuning_at(site, round)
    if (history := found.history) is None:
        return None
    gate = site.gate(round)
    named = gate.passes(*gated.label_columns(found))
    spec, measured = history.spec, values_of(history.trials[0].metrics)
    titles = {"given": found.data.roles.label, "unweighted": "labels", "derived": "derived labels"}
    return {
        "model": spec.model,
        "server": spec.server,
        "scoring": spec.scoring,
        "goal": history.objective.name,
        "weights": history.objective.weights,
        "dimensions": spec.dimensions,
        "labels": {**vars(history.labels), "title": titles[history.labels.origin]}
        if named
        else None,
        "measures": [
            {"key": key, "title": REPORTED[key].title, "better": REPORTED[key].better}
            for key in measured
        ],
        "trials": [_trial(trial, named) for trial in history.trials],
        "failed": [{"index": each.index, "error": each.error} for each in history.failed],
        "best": history.best.index,
        "confirmation": history.ending and history.ending.confirmation,
        "stopped": history.stopped if history.ending or history.problem else None,
        "cutShort": history.ending is None,
        "notes": _notes(found, history, gate),
        "usage": str(Usage.of(history.calls)) if history.calls else None,
    }


@request("trial_map")
def trial_map(site: Site, round: int, trial: int) -> np.ndarray:
    """Turned and scaled to lie on the baseline's map, which changes none of its metrics."""
    history = read_history(tuning_at(site, round))
    return aligned_map(history, history.trial(trial))


@request("trial_rows")
def trial_rows(site: Site, round: int, trial: int) -> dict[str, np.ndarray]:
    rows = read_history(tuning_at(site, round)).trial(trial).quality.rows
    scores = {name: getattr(rows, name) for name in ("reliability", "lof", "neighbor_recall")}
    return {name: each.astype(np.float32) for name, each in scores.items()} | {
        "dubious": rows.dubious
    }


@request("neighbors")
def neighbors(site: Site, round: int) -> np.ndarray:
    """Each row's nearest rows in the reference space, as many as the metrics use."""
    found = tuning_at(site, round)
    k = read_history(found).trials[0].metrics.k
    graph = found.derived("neighbors", Neighbors, lambda: found.reference.neighbors(k))
    return graph.indices


@embeds
def _history(site: Site, round: Round) -> Iterator[tuple[str, Args]]:
    if not isinstance(round, TuningRound):
        return
    args = {"round": round.number}
    yield "tuning", args
    if round.history is not None:
        yield "neighbors", args
        for trial in round.history.trials:
            yield "trial_map", {**args, "trial": trial.index}
            yield "trial_rows", {**args, "trial": trial.index}


def _notes(round: TuningRound, history: History, gate: Gate) -> tuple[str, ...]:
    if gate.open:
        return history.notes
    assumed = assumptions(round.reference, history.labels)
    return *gated.data_notes(round, gate), *assumed, *history.trials[0].quality.notes


def _trial(trial: Trial, named: bool) -> dict[str, Any]:
    """Without `named`, all that was written from the labels is left out."""
    proposal = trial.proposal
    return {
        "index": trial.index,
        "method": find_method(trial.method).title,
        "params": trial.params,
        "parent": proposal.parent,
        "changes": [
            vars(change) | {"rationale": change.rationale if named else ""}
            for change in proposal.changes
        ],
        "reason": proposal.reason if named else "",
        "expected": proposal.expected_impact if named else "",
        "impacts": trial.impacts,
        "followUps": trial.follow_ups if named else [],
        "metrics": values_of(trial.metrics),
        "errors": trial.quality.errors,
        "composite": trial.composite,
        "modelScore": trial.model_score,
        "score": trial.score,
        "diagnosis": trial.diagnosis if named else None,
        "dendrograms": trial.dendrograms if named else None,
        "notes": [*trial.notes, *trial.quality.notes],
    }
