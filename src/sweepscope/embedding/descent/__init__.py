"""The descent that moves a map from its start to its end."""

from collections.abc import Callable, Iterator
from itertools import batched

import numpy as np

from sweepscope.execution import stage

ROWS_WORTH_A_BAR = 3_000
STEPS_PER_REPORT = 10

type Optimiser = Callable[[np.ndarray], Iterator[None]]
"""Moves the places that it is given, and yields after each step."""


def descend(start: np.ndarray, optimiser: Optimiser, steps: int, title: str) -> np.ndarray:
    """The coordinates after all `steps`, with progress where the rows are enough for a wait."""
    places = as_places(start)
    moves = optimiser(places)
    if len(start) < ROWS_WORTH_A_BAR:
        list(moves)
    else:
        with stage(title, -(-steps // STEPS_PER_REPORT)) as advance:
            for _ in batched(moves, STEPS_PER_REPORT, strict=False):
                advance()
    return places[: start.shape[1]].T


def as_places(start: np.ndarray) -> np.ndarray:
    """Coordinates as kernels take them: axis by axis, a line being a plane that stays flat."""
    places = np.zeros((max(start.shape[1], 2), len(start)), np.float32)
    places[: start.shape[1]] = start.T
    return places
