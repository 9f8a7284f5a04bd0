"""Colours for groups: distinct ones that follow the rows, and the paper's by similarity."""

import colorsys
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sweepscope.data.arrays.components import principal_components
from sweepscope.grouping.archetypes import Archetypes
from sweepscope.grouping.flows import overlap
from sweepscope.grouping.pool import Pool
from sweepscope.grouping.records import NOISE
from sweepscope.grouping.tracks import jaccards

# Any two differ by 15 CIEDE2000 units or more, and so does each from the greys of noise.
PALETTE = tuple(
    """#3b6fd8 #f0a91e #35a55a #e2504a #a55ee0 #28b8c8 #f08cc0 #96623c #a8c83c #a80060
    #007060 #f8a898 #506000 #00e8c0 #48a8f8 #988000 #f07828 #986888 #208098 #a81810
    #704090 #9090c0 #f03080 #e0c8f8 #b0d0a8 #885050 #688058 #409888 #68e878 #008000""".split()  # noqa: SIM905
)
GOLDEN_RATIO = 0.618034
LEAST_KINSHIP = 0.2
"""The Jaccard from which a group may take another's colour."""

# Blue and teal on the left, magenta and amber on the right.
CORNERS = np.array([[[44, 84, 228], [0, 196, 150]], [[226, 40, 132], [255, 186, 20]]])


@dataclass(frozen=True)
class Colours:
    """Colours as `#rrggbb`. They depend on neither the threshold chosen nor the layout."""

    by_item: tuple[str, ...]
    """One for each group of the pool."""
    by_archetype: tuple[tuple[str, ...], ...]
    """For each threshold from 2 up, one for each archetype."""


def ink(slot: int) -> str:
    """The palette's colour, and past its end hues that go round the wheel."""
    if slot < len(PALETTE):
        return PALETTE[slot]
    parts = colorsys.hls_to_rgb(slot * GOLDEN_RATIO % 1, 0.42 + 0.11 * (slot % 3), 0.58)
    return f"#{bytes(round(255 * part) for part in parts).hex()}"


def inherit(labels: np.ndarray, count: int, elders: Sequence[np.ndarray]) -> np.ndarray:
    """A different slot of the palette for each group: that of the most alike elder, if it is free.

    Each of `elders` has the slot that each row had in another grouping, or NOISE.
    """
    room, claims = max(count, len(PALETTE)), list[tuple[float, int, int]]()
    for elder in elders:
        flows = overlap(labels, elder)
        claims += zip(jaccards(flows), flows.source.tolist(), flows.target.tolist(), strict=True)
    slots, free = np.full(count, NOISE, np.int32), set(range(room))
    for alike, group, slot in sorted(claims, key=lambda claim: -claim[0]):
        if alike >= LEAST_KINSHIP and group != NOISE and slots[group] == NOISE and slot in free:
            slots[group] = slot
            free.remove(slot)
    # A colour that other rows have just had would suggest a kinship that is not there.
    worn = {slot for _, _, slot in claims}
    new = slots == NOISE
    slots[new] = sorted(free, key=lambda slot: (slot in worn, slot))[: new.sum()]
    return slots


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
