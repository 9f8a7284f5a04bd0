"""t-SNE's affinities, exact forces and optimiser step.

Positions come as a tuple of two or three axes, so the test for a third is settled when compiling.
"""

import numpy as np

from sweepscope.kernels.compiling import jit

Axes = tuple[np.ndarray, ...]

ENTROPY_TOLERANCE = 1e-5
MOMENTUM = 0.8
LONGEST_STEP = 5.0
OWN_RADII, FAR_RADII = 1.5, 3.0
"""A box is far from another beyond these multiples of their root-mean-square radii."""

_compiled = jit(fastmath=True, error_model="numpy")


@_compiled
def calibrate(distances: np.ndarray, perplexity: float, weights: np.ndarray) -> None:
    """Gaussian weights on each row's sorted neighbours, as wide as gives the perplexity."""
    k = distances.shape[1]
    for row in range(len(distances)):
        nearest = distances[row, 0] ** 2
        unit = distances[row, k - 1] ** 2 - nearest
        scale = 1 / unit if unit > 0 else 0.0
        precision, low, high, total = 6.0, 0.0, 1e150, 1.0
        for _ in range(100):
            total = mean = square = 0.0
            for at in range(k):
                energy = precision * scale * (distances[row, at] ** 2 - nearest)
                weight = np.exp(-energy) if energy < 60 else 0.0
                weights[row, at] = weight
                total += weight
                mean += weight * energy
                square += weight * energy * energy
            mean /= total
            excess = np.log(total / perplexity) + mean
            if abs(excess) < ENTROPY_TOLERANCE or scale == 0:
                break
            low, high = (precision, high) if excess > 0 else (low, precision)
            # Newton's step on the log of the precision, or bisection if it leaves the bracket.
            move = excess / max(square / total - mean * mean, 1e-9)
            precision *= np.exp(min(max(move, -2.0), 2.0))
            if not low < precision < high:
                precision = (low + high) / 2
        for at in range(k):
            weights[row, at] /= total


@_compiled
def attract(
    start: int,
    stop: int,
    axes: Axes,
    starts: np.ndarray,
    columns: np.ndarray,
    weights: np.ndarray,
    pull: np.ndarray,
) -> None:
    """The attractive half of the gradient, for rows `start:stop` of a CSR matrix."""
    xs, ys, zs = axes[0], axes[1], axes[-1]
    for row in range(start, stop):
        x, y, z = xs[row], ys[row], zs[row]
        along_x = along_y = along_z = np.float32(0)
        for at in range(np.uint64(starts[row]), np.uint64(starts[row + 1])):
            other = columns[at]
            dx, dy = x - xs[other], y - ys[other]
            dz = z - zs[other] if len(axes) == 3 else np.float32(0)
            force = weights[at] / (np.float32(1) + dx * dx + dy * dy + dz * dz)
            along_x += force * dx
            along_y += force * dy
            along_z += force * dz
        pull[-1, row] = along_z
        pull[0, row], pull[1, row] = along_x, along_y


@_compiled
def repel(
    rows: np.ndarray, axes: Axes, sources: Axes, masses: np.ndarray, push: np.ndarray
) -> float:
    """The repulsion on `rows` from sources that include them, and their sum of similarities."""
    xs, ys, zs = sources[0], sources[1], sources[-1]
    total = 0.0
    for row in rows:
        x, y, z = axes[0][row], axes[1][row], axes[-1][row]
        along_x = along_y = along_z = similarities = np.float32(0)
        for at in range(len(masses)):
            dx, dy = x - xs[at], y - ys[at]
            dz = z - zs[at] if len(axes) == 3 else np.float32(0)
            similarity = np.float32(1) / (np.float32(1) + dx * dx + dy * dy + dz * dz)
            weighted = masses[at] * similarity
            similarities += weighted
            along_x += weighted * similarity * dx
            along_y += weighted * similarity * dy
            along_z += weighted * similarity * dz
        push[-1, row] = along_z
        push[0, row], push[1, row] = along_x, along_y
        total += float(similarities) - 1
    return total


@_compiled
def repel_boxes(
    first: int,
    last: int,
    axes: Axes,
    box_rows: int,
    order: np.ndarray,
    ordered: np.ndarray,
    centres: np.ndarray,
    radii: np.ndarray,
    sizes: np.ndarray,
    push: np.ndarray,
) -> float:
    """`repel` for boxes `first:last` in 3D: near boxes act row by row, far ones as one mass."""
    count = len(order)
    sources, masses = np.empty((3, count), np.float32), np.empty(count, np.float32)
    total = 0.0
    for box in range(first, last):
        used = 0
        for other in range(len(sizes)):
            apart = np.float32(0)
            for axis in range(3):
                apart += (centres[axis, box] - centres[axis, other]) ** 2
            if (
                other != box
                and 1 + apart > (OWN_RADII * radii[box] + FAR_RADII * radii[other]) ** 2
            ):
                for axis in range(3):
                    sources[axis, used] = centres[axis, other]
                masses[used] = sizes[other]
                used += 1
            else:
                for at in range(other * box_rows, min((other + 1) * box_rows, count)):
                    for axis in range(3):
                        sources[axis, used] = ordered[axis, at]
                    masses[used] = 1
                    used += 1
        rows = order[box * box_rows : (box + 1) * box_rows]
        total += repel(rows, axes, (sources[0], sources[1], sources[2]), masses[:used], push)
    return total


@_compiled
def step(
    places: np.ndarray,
    velocity: np.ndarray,
    gains: np.ndarray,
    pull: np.ndarray,
    pull_weight: float,
    push: np.ndarray,
    push_weight: float,
    rate: float,
) -> None:
    """Gradient descent with momentum and a gain for each coordinate. The map stays centred."""
    width, count = places.shape
    speeds = np.zeros(count, np.float32)
    for axis in range(width):
        for row in range(count):
            gradient = pull_weight * pull[axis, row] - push_weight * push[axis, row]
            gain = gains[axis, row]
            gain = gain * 0.8 + 0.01 if gradient * velocity[axis, row] > 0 else gain + 0.2
            gains[axis, row] = gain
            velocity[axis, row] = MOMENTUM * velocity[axis, row] - rate * gain * gradient
            speeds[row] += velocity[axis, row] ** 2
    for axis in range(width):
        total = 0.0
        for row in range(count):
            velocity[axis, row] *= LONGEST_STEP / max(np.sqrt(speeds[row]), LONGEST_STEP)
            places[axis, row] += velocity[axis, row]
            total += places[axis, row]
        for row in range(count):
            places[axis, row] -= total / count
