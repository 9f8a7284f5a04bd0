"""Finds the setting with the most expected improvement, net of what it costs to run."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import compress

import numpy as np
from scipy.special import ndtr

from sweepscope.embedding.method import Hyperparams
from sweepscope.tuning.records import Trial
from sweepscope.tuning.search.holding import Holding
from sweepscope.tuning.search.surrogate import Surrogate

CANDIDATES = 500
REFINING_STEPS = (0.25, 0.12, 0.06)
LEADERS = 10
PRICE_PER_ROW = 1e-6
HIGHEST_PRICE = 0.04
"""Points that a setting must gain for each further multiple of the defaults' running time."""
NEGLIGIBLE = 0.03
"""A change that brings less than this share of the improvement is left out."""


@dataclass(frozen=True)
class Choice:
    method: str
    params: Hyperparams
    improvement: float


def choices(
    surrogate: Surrogate,
    holding: Holding | None,
    method: str,
    best: Trial,
    boldness: float,
    random: np.random.Generator,
) -> Iterator[Choice]:
    """One method's settings, most promising first. `boldness` scales the worth of doubt."""
    surface = surrogate.surfaces[method]
    space = surface.space
    price = min(PRICE_PER_ROW * len(space.reference), HIGHEST_PRICE)

    def value(name: str, positions: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        terms, doubt = surrogate.predict(name, positions)
        extra = np.maximum(surrogate.surfaces[name].space.effort(positions) - 1, 0)
        return terms @ surface.points - price * extra, doubt

    held = surrogate.surfaces[best.method].space.position(best.params)[None]
    # To be chosen, a trial must also beat some of the luck that the leader had with its seed.
    luck = best.composite - surrogate.predict(best.method, held)[0] @ surface.points
    to_beat = value(best.method, held)[0] + np.maximum(luck, 0) / 2

    def improvement(positions: np.ndarray) -> np.ndarray:
        mean, doubt = value(method, positions)
        lead = (mean - to_beat) / (boldness * doubt)
        gain = boldness * doubt * (lead * ndtr(lead) + np.exp(-(lead**2) / 2) / np.sqrt(2 * np.pi))
        return gain * holding.chance(method, positions) if holding else gain

    home = best.params if best.method == method else space.method.settle(space.reference, {})[0]
    origin = space.position(home)
    positions = np.vstack([space.within(origin), space.scattered(CANDIDATES, random)])
    gains = improvement(positions)
    for step in REFINING_STEPS:
        leaders = np.vstack([positions[np.argsort(-gains)[:LEADERS]], origin])
        near = leaders[random.integers(len(leaders), size=CANDIDATES)]
        near = space.within(
            near + random.normal(0, step, near.shape) * (random.random(near.shape) < 0.5)
        )
        positions, gains = np.vstack([positions, near]), np.append(gains, improvement(near))

    first = np.unique(positions.round(2), axis=0, return_index=True)[1] if space.axes else [0]
    for rank, at in enumerate(sorted(first, key=lambda at: -gains[at])):
        position = positions[at]
        if rank < LEADERS:
            position = _fewest_changes(position, space.within(origin), improvement)
        unchanged = {name: home[name] for name in compress(space.names, position == origin)}
        params = space.method.settle(space.reference, space.setting(position) | unchanged)[0]
        yield Choice(method, params, float(gains[at]))


def _fewest_changes(
    position: np.ndarray, origin: np.ndarray, improvement: Callable[[np.ndarray], np.ndarray]
) -> np.ndarray:
    """Undo the changes that hardly matter, so that a trial shows what the others do."""
    enough = (1 - NEGLIGIBLE) * improvement(position[None])[0]
    for undone in np.eye(len(position), dtype=bool):
        simpler = np.where(undone, origin, position)
        if improvement(simpler[None])[0] >= enough:
            position = simpler
    return position
