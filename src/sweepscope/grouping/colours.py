"""One colour map for a sweep: similar groups get similar colours in every iteration."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sweepscope.data.arrays.components import principal_components
from sweepscope.grouping.archetypes import Archetypes
from sweepscope.grouping.pool import Pool

# Blue and teal on the left, magenta and amber on the right.
CORNERS = np.array([[[44, 84, 228], [0, 196, 150]], [[226, 40, 132], [255, 186, 20]]])


@dataclass(frozen=True)
class Colours:
    """Colours as `#rrggbb`. They depend on neither the threshold chosen nor the layout."""

    by_item: tuple[str, ...]
    """One for each group of the pool."""
    by_archetype: tuple[tuple[str, ...], ...]
    """For each threshold from 2 up, one for each archetype."""


def colour_groups(pool: Pool, levels: Sequence[Archetypes]) -> Colours:
    """Place groups and the archetype centres of all thresholds by one MDS, and colour by place."""
    if not len(pool.points):
        return Colours((), ((),) * len(levels))
    blocks = [pool.points, *(level.centres for level in levels)]
    # Classical MDS of straight-line distances is PCA.
    plane = principal_components(np.vstack(blocks), 2)
    across = _spread(plane[:, 0], len(pool.points))
    if plane[:, 1].std() > 1e-3 * plane[:, 0].std():
        up = _spread(plane[:, 1], len(pool.points))
    else:
        # Groups on a line would use only one edge of the colours, so bend the line.
        up = np.sin(np.pi * across)
    colours = _interpolate(np.column_stack([across, up]))
    items, *centres = np.split(colours, np.cumsum([len(block) for block in blocks])[:-1])
    return Colours(tuple(items.tolist()), tuple(tuple(level.tolist()) for level in centres))


def _spread(axis: np.ndarray, groups: int) -> np.ndarray:
    """Positions from 0 to 1, in the same order: halfway to ranks, so outliers squeeze no one."""
    values = np.unique(axis[:groups].round(9))
    if len(values) == 1:
        return np.zeros(len(axis))
    ranked = np.interp(axis, values, np.linspace(0, 1, len(values)))
    return (ranked + np.interp(axis, values[[0, -1]], [0, 1])) / 2


def _interpolate(places: np.ndarray) -> np.ndarray:
    # The middle of the square is grey, the colour of noise, so places are pushed outward.
    offsets = 2 * places - 1
    reach = np.abs(offsets).max(axis=1, keepdims=True)
    x, y = ((offsets / np.maximum(reach, 1e-9) ** 0.65 + 1) / 2).T
    mixed = np.einsum("in,jn,ijc->nc", [1 - x, x], [1 - y, y], CORNERS).round().astype(int)
    return np.array([f"#{red:02x}{green:02x}{blue:02x}" for red, green, blue in mixed])
