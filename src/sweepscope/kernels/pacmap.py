"""PaCMAP's forces, optimiser step and choice of far pairs."""

from typing import Any

import numpy as np

from sweepscope.kernels.compiling import jit
from sweepscope.kernels.draws import drawn_row

Axes = tuple[np.ndarray, ...]

_compiled = jit(fastmath=True, error_model="numpy")


@_compiled
def add_forces(
    start: int,
    stop: int,
    axes: Axes,
    partners: np.ndarray,
    weight: Any,
    reach: Any,
    fading: bool,
    gradient: Axes,
) -> None:
    """Add `weight / (reach + d)^2` times each pair's gap, where d is 1 + the squared distance.

    With `fading`, the force is also divided by the root of d.
    """
    xs, ys, zs = axes[0], axes[1], axes[-1]
    along_x, along_y, along_z = gradient[0], gradient[1], gradient[-1]
    weight, reach = np.float32(weight), np.float32(reach)
    for row in range(np.uint64(start), np.uint64(stop)):
        x, y, z = xs[row], ys[row], zs[row]
        own_x = own_y = own_z = np.float32(0)
        for slot in range(partners.shape[1]):
            other = partners[row, slot]
            dx, dy = x - xs[other], y - ys[other]
            dz = z - zs[other] if len(axes) == 3 else np.float32(0)
            d = np.float32(1) + dx * dx + dy * dy + dz * dz
            below = (reach + d) * (reach + d)
            force = weight / (below * np.sqrt(d) if fading else below)
            own_x, own_y, own_z = own_x + force * dx, own_y + force * dy, own_z + force * dz
            along_x[other] -= force * dx
            along_y[other] -= force * dy
            if len(axes) == 3:
                along_z[other] -= force * dz
        along_x[row] += own_x
        along_y[row] += own_y
        along_z[row] += own_z


@_compiled
def adam_step(
    places: np.ndarray, gradients: np.ndarray, mean: np.ndarray, square: np.ndarray, step: int
) -> None:
    """One step of Adam at a rate of 1, on flat arrays. It sums the gradients and clears them."""
    gradient = gradients[0]
    for part in range(1, len(gradients)):
        for at in range(len(places)):
            gradient[at] += gradients[part, at]
            gradients[part, at] = 0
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
        for slot in range(near.shape[1]):
            taken_by[near[row, slot]] = row
        for slot in range(far.shape[1]):
            for _ in range(tries):
                counter += 1
                other, square = drawn_row(counter, count), np.float32(0)
                for axis in range(width):
                    square += (places[axis, row] - places[axis, other]) ** 2
                if square <= within * within and taken_by[other] != row:
                    far[row, slot], taken_by[other] = other, row
                    break
