"""Tries settings side by side on a stratified sample, at a fraction of the cost of trials."""

from dataclasses import dataclass, replace

import numpy as np

from sweepscope.embedding.method import Hyperparams
from sweepscope.embedding.methods import find_method
from sweepscope.embedding.quality import measure
from sweepscope.embedding.reference import Reference
from sweepscope.execution import run_tasks
from sweepscope.tuning.inspection import Inspection
from sweepscope.tuning.planner import SearchState
from sweepscope.tuning.records import Labels
from sweepscope.tuning.search.surrogate import Outcome, Surface

SHARE_OF_ROWS = 1 / 3
SAMPLE_ROWS = (300, 1_500)
ROWS_PER_LABEL = 5
SETTINGS = 12
SETTINGS_PER_RIVAL = 4
"""For each method, when the method is being chosen too."""
SPEARMAN_PAIRS = 50_000
CANDIDATES = 400
CURIOSITY = 2.0
"""Standard deviations of doubt that count as score in choosing what to screen."""
MOST_EFFORT = 3
"""As a multiple of the defaults'."""


@dataclass(frozen=True)
class Screening:
    rows: int
    outcomes: tuple[Outcome, ...]
    """The first of each method is at its defaults."""


@dataclass(frozen=True, eq=False)
class _Sample:
    reference: Reference
    labels: Labels
    seed: int
    dimensions: int


def screen(state: SearchState, surfaces: dict[str, Surface]) -> Screening:
    """It depends on no trial, so it is done once in a tuning."""
    count = len(state.reference)
    size = min(count, int(np.clip(count * SHARE_OF_ROWS, *SAMPLE_ROWS)))
    if len(surfaces) == 1 and 2 * size > count:
        return Screening(0, ())
    weights = tuple(state.objective.weights.items())
    labels = state.labels.codes.tobytes()
    key = ("screening", state.methods, weights, labels, state.seed, state.dimensions)
    return state.reference.keep(key, lambda: _screen(state, surfaces, size))


def stratified(labels: np.ndarray, size: int, random: np.random.Generator) -> np.ndarray:
    """`size` rows, each label in proportion, with a few rows of even the rarest where they fit."""
    order = random.permutation(len(labels))
    order = order[np.argsort(labels[order], kind="stable")]
    _, starts, counts = np.unique(labels[order], return_index=True, return_counts=True)
    turn = np.arange(len(order)) - np.repeat(starts, counts)
    assured = min(ROWS_PER_LABEL, size // (2 * len(counts)))
    due = (turn + random.random(len(order))) / np.repeat(counts, counts)
    return np.sort(order[np.argsort(np.where(turn < assured, -1, due), kind="stable")[:size]])


def _screen(state: SearchState, surfaces: dict[str, Surface], size: int) -> Screening:
    random = np.random.default_rng(state.seed)
    rows = stratified(state.labels.codes, size, random)
    reference = state.reference.take(rows)
    labels = replace(state.labels, codes=state.labels.codes[rows])
    each = SETTINGS if len(surfaces) == 1 else SETTINGS_PER_RIVAL
    jobs = [
        (name, params)
        for name, surface in surfaces.items()
        for params in _design(surface, each, random)
    ]
    sample = _Sample(reference, labels, state.seed, state.dimensions)
    done = dict(run_tasks(_try, sample, jobs, title="Screening settings"))
    return Screening(size, tuple(done[at] for at in range(len(jobs))))


def _try(sample: _Sample, job: tuple[str, Hyperparams]) -> Outcome:
    name, params = job
    made = find_method(name).embed(sample.reference, params, sample.seed, sample.dimensions)
    quality = measure(sample.reference, made.coordinates, sample.labels.codes, pairs=SPEARMAN_PAIRS)
    seen = Inspection(sample.reference, sample.labels, made.coordinates, quality)
    return Outcome(name, made.params, seen.run, screened=True)


def _design(surface: Surface, count: int, random: np.random.Generator) -> list[Hyperparams]:
    """The defaults, then settings that the priors favour and the earlier ones say least about."""
    space = surface.space
    defaults = space.method.settle(space.reference, {})[0]
    if not space.axes:
        return [defaults]
    positions = space.scattered(CANDIDATES, random)
    positions = np.vstack(
        [space.position(defaults), positions[space.effort(positions) <= MOST_EFFORT]]
    )
    scores = surface.terms(positions) @ surface.points
    doubt = surface.covariance(positions, positions)
    chosen = [0]
    while len(chosen) < min(count, len(positions)):
        last = doubt[chosen[-1]]
        doubt = doubt - np.outer(last, last) / (last[chosen[-1]] + 1e-4)
        worth = scores + CURIOSITY * np.sqrt(doubt.diagonal().clip(0)) * (len(chosen) > 1)
        worth[chosen] = -np.inf
        chosen.append(int(worth.argmax()))
    return [defaults, *(space.setting(positions[at]) for at in chosen[1:])]
