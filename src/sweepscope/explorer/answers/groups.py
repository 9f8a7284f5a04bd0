"""What the groups of a sweep are: exemplars, spread, markers, make-up and terms."""

from typing import TypedDict

import numpy as np

from sweepscope.errors import InputError
from sweepscope.explorer.answers.sweep import iteration_at
from sweepscope.explorer.requests import request
from sweepscope.explorer.site import Site
from sweepscope.explorer.wire import Floats
from sweepscope.rounds import descriptions, gated

EXEMPLARS = 5
MARKERS = 8
WEIGHTS_SENT = 2_000_000
"""Past this many weights in a sweep, only terms that are heavy in some group are sent."""
HEAVY_TERMS = 40


class Marker(TypedDict):
    name: str
    effect: float
    mean_in: float
    mean_out: float


class Described(TypedDict):
    exemplars: dict[int, list[int]]
    distances: dict[int, Floats]
    markers: dict[int, list[Marker]]


class Agreement(TypedDict):
    ari: float | None
    singleBatch: dict[int, str]


class TopicWeights(TypedDict):
    terms: list[str]
    weights: list[Floats]


@request("groups")
def groups(site: Site, round: int, at: int) -> Described:
    """Each part is by group number."""
    found = site.sweep(round)
    setting, gate = iteration_at(found, at).setting, site.gate(round)
    exemplars = descriptions.exemplars(found, setting, EXEMPLARS)
    profiles = descriptions.distance_profiles(found, setting)
    markers: dict[int, list[Marker]] = {}
    table = descriptions.markers(found, setting, MARKERS, gated.variables(found, gate))
    for marker in table[["group", "name", "effect", "mean_in", "mean_out"]].to_dict("records"):
        markers.setdefault(marker.pop("group"), []).append(marker)
    return {
        "exemplars": exemplars.groupby("group")["row"].agg(list).to_dict(),
        "distances": dict(zip(profiles.index, profiles.to_numpy("f4"), strict=True))
        if gate.passes_features
        else {},
        "markers": markers,
    }


@request("agreement")
def agreement(site: Site, round: int, at: int, column: str) -> Agreement:
    """How far the groups follow a column, and which of them are a single batch."""
    found = site.sweep(round)
    table = descriptions.cross_table(found, iteration_at(found, at).setting, column)
    return {"ari": table.ari, "singleBatch": table.single_batch}


@request("topic_weights")
def topic_weights(site: Site, round: int) -> TopicWeights:
    """For each iteration, a row of weights for each group."""
    found = site.sweep(round)
    if not site.data(round).roles.text:
        raise InputError("This round has no texts, so its groups have no terms.")
    each = [descriptions.term_weights(found, iteration.setting) for iteration in found.iterations]
    terms, weights = each[0][0], [block.astype(np.float32) for _, block in each]
    kept = np.arange(len(terms))
    if sum(block.size for block in weights) > WEIGHTS_SENT:
        kept = np.unique(np.vstack([np.argsort(-block)[:, :HEAVY_TERMS] for block in weights]))
    return {"terms": [terms[at] for at in kept], "weights": [block[:, kept] for block in weights]}
