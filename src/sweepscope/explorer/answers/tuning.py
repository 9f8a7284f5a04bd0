"""A tuning's story, and each trial's map."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from sweepscope.data.values import as_categories
from sweepscope.embedding.alignment import aligned
from sweepscope.embedding.methods import find_method
from sweepscope.embedding.neighbors import Neighbors
from sweepscope.errors import InputError
from sweepscope.explorer.requests import Args, embeds, request
from sweepscope.explorer.site import Site
from sweepscope.llm.records import Usage
from sweepscope.rounds.round import Round
from sweepscope.rounds.tuning import TuningRound, read_story
from sweepscope.tuning.metrics import REPORTED, values_of
from sweepscope.tuning.records import Labels, Trial
from sweepscope.tuning.story import Story


def tuning_at(site: Site, number: int) -> TuningRound:
    round = site.round(number)
    if not isinstance(round, TuningRound):
        raise InputError(f"Round {number} is not a tuning.")
    return round


def aligned_map(story: Story, trial: Trial) -> np.ndarray:
    return aligned(trial.embedding, story.trials[0].embedding)


@request("tuning")
def tuning(site: Site, round: int) -> dict[str, Any] | None:
    """None until the baseline is in."""
    found = tuning_at(site, round)
    if (story := found.story) is None:
        return None
    named = _shows_labels(site, found, story.labels)
    spec, measured = story.spec, values_of(story.trials[0].metrics)
    titles = {"given": found.data.roles.label, "unweighted": "labels", "derived": "derived labels"}
    return {
        "model": spec.model,
        "server": spec.server,
        "scoring": spec.scoring,
        "goal": story.objective.name,
        "weights": story.objective.weights,
        "dimensions": spec.dimensions,
        "labels": {**vars(story.labels), "title": titles[story.labels.origin]} if named else None,
        "measures": [
            {"key": key, "title": REPORTED[key].title, "better": REPORTED[key].better}
            for key in measured
        ],
        "trials": [_trial(trial, named) for trial in story.trials],
        "failed": [{"index": each.index, "error": each.error} for each in story.failed],
        "best": story.best.index,
        "confirmation": story.ending and story.ending.confirmation,
        "stopped": story.stopped if story.ending or story.problem else None,
        "cutShort": story.ending is None,
        "notes": site.told(story.notes) if named else [],
        "usage": str(Usage.of(story.calls)) if story.calls else None,
    }


@request("trial_map")
def trial_map(site: Site, round: int, trial: int) -> np.ndarray:
    """Turned and scaled to lie on the baseline's map, which changes none of its metrics."""
    story = read_story(tuning_at(site, round))
    return aligned_map(story, story.trial(trial))


@request("trial_rows")
def trial_rows(site: Site, round: int, trial: int) -> dict[str, np.ndarray]:
    rows = read_story(tuning_at(site, round)).trial(trial).quality.rows
    scores = {name: getattr(rows, name) for name in ("reliability", "lof", "neighbor_recall")}
    return {name: each.astype(np.float32) for name, each in scores.items()} | {
        "dubious": rows.dubious
    }


@request("neighbors")
def neighbors(site: Site, round: int) -> np.ndarray:
    """Each row's nearest rows in the reference space, as many as the metrics use."""
    found = tuning_at(site, round)
    k = read_story(found).trials[0].metrics.k
    graph = found.derived("neighbors", Neighbors, lambda: found.reference.neighbors(k))
    return graph.indices


@embeds
def _story(site: Site, round: Round) -> Iterator[tuple[str, Args]]:
    if not isinstance(round, TuningRound):
        return
    args = {"round": round.number}
    yield "tuning", args
    if round.story is not None:
        yield "neighbors", args
        for trial in round.story.trials:
            yield "trial_map", {**args, "trial": trial.index}
            yield "trial_rows", {**args, "trial": trial.index}


def _shows_labels(site: Site, round: TuningRound, labels: Labels) -> bool:
    """Whether the labels are other than the values of a column that is left out."""
    data = round.data
    return not any(
        set(labels.names) <= set(as_categories(data.column(name)).categories)
        for name in site.left_out
        if name in data.whole_table
    )


def _trial(trial: Trial, named: bool) -> dict[str, Any]:
    """Without `named`, all prose is left out, since any of it may name a label."""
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
        "notes": [*trial.notes, *trial.quality.notes] if named else [],
    }
