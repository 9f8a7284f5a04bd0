"""Where the rows lie: their places, their outlines, and the part of the plane to show.

Lines are pairs of longitude and latitude, with a pair of NaN after each line.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from sweepscope.data.dataset import Dataset
from sweepscope.explorer.wire import Floats, Integers, Reals

TURN = 360
BREAK = np.full((1, 2), np.nan)
CORE_QUANTILE = 0.01
CORE_MARGIN = 0.18
ROWS_WITH_OUTLIERS = 200
HOME_LATITUDE = 72
"""A world map opens without the polar regions, which Mercator's projection blows up."""
EMPTY_DEGREES = 10
"""A map is cut along the emptiest strip of longitude this wide."""

Bounds = tuple[float, float, float, float]


@dataclass(frozen=True, eq=False)
class Outlines:
    rows: Integers
    """The row that each ring belongs to."""
    rings: Floats


@dataclass(frozen=True, eq=False)
class Geography:
    """Longitudes run on past 180 where the rows lie across that meridian."""

    places: Reals
    """A row's own place, or else the middle of its outline. NaN if it has neither."""
    on_earth: bool
    own_places: bool
    outlines: Outlines | None
    home: Bounds | None
    """Where nearly all rows lie, so that a few far ones do not shrink the map."""


def locate(data: Dataset) -> Geography:
    """The geography of the rows, from their places, their shapes or both."""
    rings = _rings(data) if data.recipe.shapes else []
    own = data.places is not None and (bool(data.roles.lon) or not rings)
    on_earth = bool(data.roles.lon) or not own
    located = np.array(data.places) if own else _middles(rings, len(data))
    if on_earth:
        cut = _emptiest_meridian(located[:, 0])
        located[:, 0] = _east_of(cut, located[:, 0])
        for _, ring in rings:
            middle = ring[:, 0].mean()
            ring[:, 0] += _east_of(cut, middle) - middle
    rings = [(row, ring) for row, ring in rings if len(ring) > 3]
    outlines = None
    if rings:
        lines = np.vstack([part for _, ring in rings for part in (ring, BREAK)])
        outlines = Outlines(np.array([row for row, _ in rings]), lines.astype(np.float32))
    home = _home(located, rings)
    if home and on_earth and home[1] < 0 < home[3]:
        home = (home[0], max(home[1], -HOME_LATITUDE), home[2], min(home[3], HOME_LATITUDE))
    return Geography(
        located.astype(np.float32 if on_earth else float), on_earth, own, outlines, home
    )


def _rings(data: Dataset) -> list[tuple[int, np.ndarray]]:
    rows = {str(name): row for row, name in enumerate(data.ids)}
    rings = []
    for feature in (data.recipe.shapes or {})["features"]:
        if feature["id"] in rows:
            for ring in filter(len, _rings_of(feature["geometry"])):
                points = np.array([position[:2] for position in ring], float)
                # Only a jump is undone: a ring may also run along a pole from -180 to 180.
                unrolled = np.unwrap(points[:, 0], period=TURN)
                if abs(unrolled[0] - unrolled[-1]) < TURN / 2:
                    points[:, 0] = unrolled
                rings.append((rows[feature["id"]], points))
    return rings


def _rings_of(geometry: dict[str, Any]) -> Iterator[list[Any]]:
    """Points and lines have no outline, so each gives one position for its row."""
    kind, parts = geometry["type"].removeprefix("Multi"), geometry.get("coordinates", [])
    for member in geometry.get("geometries", ()):
        yield from _rings_of(member)
    for part in filter(len, parts if geometry["type"].startswith("Multi") else [parts]):
        if kind == "Polygon":
            yield from part
        else:
            yield [part if kind == "Point" else part[len(part) // 2]]


def _middles(rings: list[tuple[int, np.ndarray]], rows: int) -> np.ndarray:
    """The middle of each row's largest ring, which for a country is on its mainland."""
    middles = np.full((rows, 2), np.nan)
    for row, ring in sorted(rings, key=lambda each: np.ptp(each[1], axis=0).prod()):
        middles[row] = (ring.min(axis=0) + ring.max(axis=0)) / 2
    return middles


def _emptiest_meridian(longitudes: np.ndarray) -> float:
    """Between -180 and 180. The 180th meridian wins a tie."""
    strips = (longitudes[np.isfinite(longitudes)] + TURN / 2 + EMPTY_DEGREES / 2) % TURN
    counts = np.bincount((strips // EMPTY_DEGREES).astype(int), minlength=TURN // EMPTY_DEGREES)
    return float(counts.argmin() * EMPTY_DEGREES - TURN / 2)


def _east_of(cut: float, longitudes: Any) -> Any:
    return longitudes - TURN * np.floor((longitudes - cut) / TURN)


def _home(places: np.ndarray, rings: list[tuple[int, np.ndarray]]) -> Bounds | None:
    kept = np.isfinite(places).all(axis=1)
    if not kept.any():
        return None
    if kept.sum() >= ROWS_WITH_OUTLIERS:
        low, high = np.quantile(places[kept], [CORE_QUANTILE, 1 - CORE_QUANTILE], axis=0)
        margin = CORE_MARGIN * (high - low).max() or np.inf
        kept &= ((places >= low - margin) & (places <= high + margin)).all(axis=1)
    low, high = places[kept].min(axis=0), places[kept].max(axis=0)
    near = [ring for row, ring in rings if kept[row] and _reaches(ring, places[row])]
    corners = np.vstack([low, high, *near])
    return (*corners.min(axis=0).tolist(), *corners.max(axis=0).tolist())


def _reaches(ring: np.ndarray, place: np.ndarray) -> bool:
    return bool((ring.min(axis=0) <= place).all() and (place <= ring.max(axis=0)).all())
