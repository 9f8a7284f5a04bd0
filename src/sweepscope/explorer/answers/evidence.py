"""Archetypes, colours and layouts. Groups stand in the pool's order, which has no noise."""

from collections.abc import Sequence
from typing import TypedDict

import numpy as np

from sweepscope.data.arrays import narrowed
from sweepscope.explorer.requests import request
from sweepscope.explorer.site import Site
from sweepscope.explorer.wire import Bytes, Codes, Floats
from sweepscope.grouping.archetypes import default_threshold
from sweepscope.grouping.families import Similarity
from sweepscope.grouping.layouts import Layout, layout_methods
from sweepscope.rounds import evidence as stored
from sweepscope.rounds.colours import inks_at


class Threshold(TypedDict):
    threshold: int
    count: int
    noisePct: float
    labels: Codes
    probabilities: Floats
    colours: Sequence[str]
    lacks: Bytes


class Evidence(TypedDict):
    threshold: int
    distinct: list[str]
    colours: Sequence[str]
    line: Layout
    levels: list[Threshold]


class Layouts(TypedDict):
    ranked: Sequence[Layout]
    untried: list[str]


@request("evidence")
def evidence(site: Site, round: int) -> Evidence:
    found = site.sweep(round)
    levels, colours = stored.archetype_levels(found), stored.colours_of(found)
    return {
        "threshold": default_threshold(len(found.iterations)),
        "distinct": [ink for at in range(len(found.iterations)) for ink in inks_at(found, at)],
        "colours": colours.by_item,
        "line": stored.layout_of(found, 1),
        "levels": [
            {
                "threshold": level.threshold,
                "count": level.count,
                "noisePct": level.noise_pct,
                "labels": narrowed(level.labels),
                "probabilities": level.probabilities.astype(np.float32),
                "colours": of_archetypes,
                "lacks": level.lacks,
            }
            for level, of_archetypes in zip(levels, colours.by_archetype, strict=True)
        ],
    }


@request("layouts")
def layouts(site: Site, round: int, dimensions: int) -> Layouts:
    """The layouts computed so far, most faithful first, and the methods not tried yet."""
    ranked = stored.ranked_layouts(site.sweep(round), dimensions)
    tried = {layout.method for layout in ranked}
    untried = [name for name in layout_methods(dimensions) if name not in tried]
    return {"ranked": ranked, "untried": untried if site.live else []}


@request("layout")
def layout(site: Site, round: int, dimensions: int, method: str) -> Layout:
    return stored.layout_of(site.sweep(round), dimensions, method)


@request("similarity")
def similarity(site: Site, round: int) -> Similarity:
    return stored.similarity_of(site.sweep(round))
