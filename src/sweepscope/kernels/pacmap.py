"""PaCMAP's forces, optimiser step and choice of far pairs.

Pairs come as `partners[slot, row]`, so that one slot of every row is a run of vector work.
"""

import numpy as np
from numba import njit

from sweepscope.kernels.draws import drawn_row

BATCH = 256

_compiled = njit(cache=True, nogil=True, fastmath=True, error_model="numpy")


@_compiled
def add_forces(
    places: np.ndarray,
    partners: np.ndarray,
    weight: float,
    reach: float,
    fading: bool,
    gradient: np.ndarray,
) -> None:
    """Add `weight / (reach + d)^2` times each pair's gap, where d is 1 + the squared distance.

    With `fading`, the force is also divided by the root of d.
    """
    width, count = places.shape
    weight, reach = np.float32(weight), np.float32(reach)
    gaps, forces = np.zeros((width, BATCH), np.float32), np.empty(BATCH, np.float32)
    for first in range(0, count, BATCH):
        size = min(BATCH, count - first)
        for slot in range(len(partners)):
            others = partners[slot, first : first + size]
            for lane in range(BATCH):
                forces[lane] = 1
            for axis in range(width):
                own = places[axis, first : first + size]
                for lane in range(size):
                    gaps[axis, lane] = own[lane] - places[axis, others[lane]]
                for lane in range(BATCH):
                    forces[lane] += gaps[axis, lane] * gaps[axis, lane]
            for lane in range(BATCH):
                below = (reach + forces[lane]) * (reach + forces[lane])
                forces[lane] = weight / (below * np.sqrt(forces[lane]) if fading else below)
            for axis in range(width):
                own = gradient[axis, first : first + size]
                for lane in range(size):
                    gaps[axis, lane] *= forces[lane]
                    own[lane] += gaps[axis, lane]
                for lane in range(size):
                    gradient[axis, others[lane]] -= gaps[axis, lane]


@_compiled
def adam_step(
    places: np.ndarray, gradient: np.ndarray, mean: np.ndarray, square: np.ndarray, step: int
) -> None:
    """One step of Adam at a rate of 1, on flat arrays. It clears the gradient."""
    rate = np.float32(np.sqrt(1 - 0.999 ** (step + 1.0)) / (1 - 0.9 ** (step + 1.0)))
    for at in range(len(places)):
        mean[at] += np.float32(0.1) * (gradient[at] - mean[at])
        square[at] += np.float32(0.001) * (gradient[at] * gradient[at] - square[at])
        places[at] -= rate * mean[at] / (np.sqrt(square[at]) + np.float32(1e-7))
        gradient[at] = 0


@_compiled
def draw_far(
    places: np.ndarray, near: np.ndarray, far: np.ndarray, within: float, tries: int, counter: int
) -> None:
    """Give each row distinct partners that are not its neighbours and lie `within` of it.

    A slot that finds none in `tries` draws keeps its partner.
    """
    width, count = places.shape
    taken_by = np.full(count, -1, np.int32)
    for row in range(count):
        taken_by[row] = row
        for slot in range(len(near)):
            taken_by[near[slot, row]] = row
        for slot in range(len(far)):
            for _ in range(tries):
                counter += 1
                other, square = drawn_row(counter, count), np.float32(0)
                for axis in range(width):
                    square += (places[axis, row] - places[axis, other]) ** 2
                if square <= within * within and taken_by[other] != row:
                    far[slot, row], taken_by[other] = other, row
                    break
