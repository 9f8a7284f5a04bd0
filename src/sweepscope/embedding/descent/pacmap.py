"""PaCMAP's three phases of descent."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from sweepscope.execution import run_slices
from sweepscope.kernels import pacmap as kernel

PHASE_STEPS = 100
"""The length of the first phase and of the second. The third takes the remaining steps."""
FAR_TRIES, NEARBY_TRIES = 10_000, 100
STEPS_PER_REDRAW = 10
MOST_SLICES = 4
FEWEST_SLICE_ROWS = 2_500


class Pairs(NamedTuple):
    """Each row's partners, a column for each, and how many far ones to draw for it."""

    near: np.ndarray
    mid_near: np.ndarray
    far: int


class _Force(NamedTuple):
    partners: np.ndarray
    weight: float
    reach: float = 10.0
    fading: bool = False


def optimise(
    pairs: Pairs, radius: float | None, steps: int, random: Generator, places: np.ndarray
) -> Iterator[None]:
    """With a `radius`, the last phase draws far pairs from within it, and attraction fades."""
    count, near = len(pairs.near), pairs.near
    far = np.zeros((count, pairs.far), np.uint32)
    kernel.draw_far(places, near, far, 1e15, FAR_TRIES, int(random.integers(2**32)))
    # A pair pushes both of its rows, so each slice of the rows adds to a gradient of its own.
    size = max(-(-count // MOST_SLICES), FEWEST_SLICE_ROWS)
    gradients = np.zeros((-(-count // size), *places.shape), np.float32)
    axes, slopes = tuple(places), [tuple(gradient) for gradient in gradients]
    mean, square = np.zeros((2, places.size), np.float32)

    def add(forces: list[_Force], start: int, stop: int) -> None:
        for force in forces:
            kernel.add_forces(start, stop, axes, *force, slopes[start // size])

    for step in range(steps):
        if step < 2 * PHASE_STEPS:
            early = max(1 - step / PHASE_STEPS, 0)
            pull, mid_pull = 2.0 if early else 3.0, 1000 * early + 3 * (1 - early)
            forces = [_Force(near, 20 * pull), _Force(pairs.mid_near, 2e4 * mid_pull, 1e4)]
        else:
            forces = [_Force(near, 10 * radius, fading=True) if radius else _Force(near, 20.0)]
        if radius and step % STEPS_PER_REDRAW == 0 and step > 2 * PHASE_STEPS:
            kernel.draw_far(places, near, far, radius, NEARBY_TRIES, int(random.integers(2**32)))
        run_slices(partial(add, [*forces, _Force(far, -2.0, 1.0)]), count, size)
        kernel.adam_step(places.ravel(), gradients.reshape(len(slopes), -1), mean, square, step)
        yield
