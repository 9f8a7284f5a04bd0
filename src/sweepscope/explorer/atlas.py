"""Natural Earth's coasts and borders, which web/atlas.js writes, cut to a study's surroundings."""

from dataclasses import dataclass

import numpy as np

from sweepscope.explorer.bundle import SCRIPT
from sweepscope.explorer.geography import TURN, Bounds
from sweepscope.explorer.wire import Floats

ATLAS = SCRIPT.parent / "atlas"
DETAILS = (("10m", 2, 14), ("50m", 15, TURN), ("110m", TURN, np.inf))
"""Each scale of the atlas: the least reach in degrees, and the widest data that it serves."""


@dataclass(frozen=True, eq=False)
class Backdrop:
    window: Bounds
    land: Floats
    borders: Floats


def backdrops(home: Bounds) -> list[Backdrop]:
    """Land and borders around `home`: in detail close by, then coarser and wider."""
    west, south, east, north = home
    lon, lat, span = (west + east) / 2, (south + north) / 2, max(east - west, north - south)
    found = []
    for scale, least, widest in DETAILS:
        if span > widest:
            continue
        reach = min(max(least, 2.5 * span), TURN / 2)
        window = (lon - reach, lat - reach, lon + reach, lat + reach)
        land, borders = (
            np.fromfile(ATLAS / f"{part}-{scale}.f32", "<f4").reshape(-1, 2)
            for part in ("land", "borders")
        )
        found.append(Backdrop(window, _clipped(land, window), _clipped(borders, window)))
        if reach == TURN / 2:
            break
    return found


def _clipped(lines: np.ndarray, window: Bounds) -> np.ndarray:
    """The lines, at every turn of the Earth that the window sees.

    A point that lies with both its neighbours beyond one edge can be dropped without changing
    what is seen, or what a ring encloses there.
    """
    kept = []
    for turn in range(int(window[0] // TURN), int(window[2] // TURN) + 2):
        moved = lines + np.array([turn * TURN, 0], np.float32)
        beyond = np.hstack([moved < window[:2], moved > window[2:]]) @ np.array([1, 2, 4, 8])
        same = (beyond == np.roll(beyond, 1)) & (beyond == np.roll(beyond, -1))
        ends = np.isnan(moved[:, 0])
        starts = np.r_[0, np.flatnonzero(ends)[:-1] + 1]
        unseen = np.bitwise_and.reduceat(np.where(ends, 15, beyond), starts) > 0
        kept.append(moved[~(same & (beyond > 0)) & ~unseen[np.cumsum(ends) - ends]])
    return np.vstack(kept)
