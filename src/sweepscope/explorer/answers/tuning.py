"""A tuning's history, and each trial's map."""

from typing import TypedDict

import numpy as np

from sweepscope.api.summaries.tuning import TuningSummary, summarise_tuning
from sweepscope.embedding.alignment import aligned
from sweepscope.embedding.dendrogram import Dendrograms
from sweepscope.embedding.neighbors import Neighbors
from sweepscope.errors import InputError
from sweepscope.explorer.requests import request
from sweepscope.explorer.site import Site
from sweepscope.explorer.wire import Floats, Integers
from sweepscope.rounds import gated
from sweepscope.rounds.map_check import label_inks
from sweepscope.rounds.tuning import TuningRound, read_history
from sweepscope.tuning.history import Ending
from sweepscope.tuning.ledger import Ledger
from sweepscope.tuning.metrics import REPORTED
from sweepscope.tuning.records import Confirmation


class Legend(TypedDict):
    title: str
    codes: Integers
    names: tuple[str, ...]
    colours: list[str] | None


class TrialDetails(TypedDict):
    """`errors` are the standard errors of the metrics that come from a sample."""

    errors: dict[str, float]
    dendrograms: Dendrograms | None
    notes: list[str]


class Tuned(TypedDict):
    """The summary, and what the page draws besides. `labels` is None if they are left out."""

    summary: TuningSummary
    details: list[TrialDetails]
    labels: Legend | None
    better: dict[str, str]
    objective: str
    dimensions: int
    server: str | None
    cutShort: bool
    confirmation: Confirmation | None
    """The last test on fresh seeds, which stands while more trials run or were cancelled."""
    usage: str


def tuning_at(site: Site, number: int) -> TuningRound:
    round = site.round(number)
    if not isinstance(round, TuningRound):
        raise InputError(f"Round {number} is not a tuning.")
    return round


@request("tuning")
def tuning(site: Site, round: int) -> Tuned | None:
    """None until the baseline is in."""
    found = tuning_at(site, round)
    if (history := found.history) is None:
        return None
    gate, labels = site.gate(round), history.labels
    named, summary = gate.passes(*gated.label_columns(found)), summarise_tuning(found, gate)
    endings = Ledger(found, found.spec).series("endings", Ending)
    titles = {"unweighted": "labels", "derived": "derived labels"}
    title = titles.get(labels.origin, str(found.data.roles.label))
    inks = (
        label_inks(found, labels.codes, len(labels.names))
        if labels.origin == "unweighted"
        else None
    )
    legend = Legend(title=title, codes=labels.codes, names=labels.names, colours=inks)
    return {
        "summary": summary,
        "details": [
            {
                "errors": trial.quality.errors,
                "dendrograms": trial.dendrograms if named else None,
                "notes": [*trial.notes, *trial.quality.notes],
            }
            for trial in history.trials
        ],
        "labels": legend if named else None,
        "better": {key: each.better for key, each in REPORTED.items()},
        "objective": history.objective.name,
        "dimensions": found.spec.dimensions,
        "server": found.spec.server,
        "cutShort": history.ending is None,
        "confirmation": next(filter(None, (e.confirmation for e in reversed(endings))), None),
        "usage": str(summary.usage) if history.calls else "",
    }


@request("trial_map")
def trial_map(site: Site, round: int, trial: int) -> Floats:
    """Turned and scaled to lie on the baseline's map, which changes none of its metrics."""
    history = read_history(tuning_at(site, round))
    return aligned(history.trial(trial).embedding, history.trials[0].embedding)


@request("trial_rows")
def trial_rows(site: Site, round: int, trial: int) -> dict[str, Floats]:
    rows = read_history(tuning_at(site, round)).trial(trial).quality.rows
    names = "reliability", "lof", "neighbor_recall", "dubious"
    return {name: getattr(rows, name).astype(np.float32) for name in names}


@request("neighbors")
def neighbors(site: Site, round: int) -> Integers:
    """Each row's nearest rows in the reference space, as many as the metrics use."""
    found = tuning_at(site, round)
    k = read_history(found).trials[0].metrics.k
    graph = found.derived("neighbors", Neighbors, lambda: found.reference.neighbors(k))
    return graph.indices
