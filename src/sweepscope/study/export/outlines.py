"""Brings a geometry into the form that RFC 7946 asks for."""

from typing import Any

import numpy as np
import shapely
from shapely.affinity import translate

TURN = 360
LONGEST_EDGE = 270
"""In degrees of longitude. A longer edge goes the short way round, over the seam."""
DECIMALS = 7
FEWEST_POSITIONS = {"Point": 1, "LineString": 2, "Polygon": 3}


def conforming(geometry: dict[str, Any]) -> dict[str, Any] | None:
    """Closed rings by the right-hand rule, in longitudes of ±180, cut at that meridian."""
    if geometry["type"] == "GeometryCollection":
        members = filter(None, map(conforming, geometry["geometries"]))
        return {"type": "GeometryCollection", "geometries": list(members)}
    kind = geometry["type"].removeprefix("Multi")
    single = kind == geometry["type"]
    given = [geometry["coordinates"]] if single else geometry["coordinates"]
    parts = [piece for each in given for piece in _cut(_shape(kind, each))]
    if not parts:
        return None
    whole = parts[0] if single and len(parts) == 1 else getattr(shapely, f"Multi{kind}")(parts)
    # Rounded again, since a shift by a turn leaves noise in the last digits.
    tidy = shapely.transform(whole, lambda at: at.round(DECIMALS).clip((-180, -90), (180, 90)))
    return shapely.orient_polygons(tidy).__geo_interface__


def _shape(kind: str, coordinates: Any) -> Any:
    """One point, line or polygon with no jump in it. Rings too short to be any are dropped."""
    paths = {"Point": [[coordinates]], "LineString": [coordinates]}.get(kind, coordinates)
    if not coordinates or len(paths[0]) < FEWEST_POSITIONS[kind]:
        return shapely.Point()
    outer, *holes = (
        _unbroken(np.array(each, float), kind == "Polygon")
        for each in paths
        if len(each) >= FEWEST_POSITIONS[kind]
    )
    if kind != "Polygon":
        return getattr(shapely, kind)(outer)
    for hole in holes:
        hole[:, 0] -= TURN * np.floor((hole[:, 0].mean() - outer[:, 0].min()) / TURN)
    return shapely.Polygon(outer, holes)


def _unbroken(path: np.ndarray, ring: bool) -> np.ndarray:
    """The path, with longitudes that run on where they jumped, as from 179 to -179."""
    steps = np.diff(path[:, 0], append=path[0 if ring else -1, 0])
    # A whole turn along a parallel is meant as it stands: so a map's edge or a pole is drawn.
    jumps = np.sign(steps) * ((abs(steps) > LONGEST_EDGE) & ~np.isclose(abs(steps), TURN))
    if not (ring and jumps.sum()):
        path[1:, 0] -= TURN * np.cumsum(jumps[:-1])
    return path


def _cut(shape: Any) -> list[Any]:
    if shape.is_empty:
        return []
    west, _, east, _ = shape.bounds
    first, last = int(np.floor(west / TURN + 0.5)), int(np.ceil(east / TURN - 0.5))
    if first >= last:
        return [translate(shape, -TURN * min(first, last, key=abs))]
    valid = shapely.make_valid(shape, method="structure")
    pieces = (
        translate(valid, -TURN * turn).intersection(shapely.box(-180, -91, 180, 91))
        for turn in range(first, last + 1)
    )
    parts = shapely.get_parts(list(pieces))
    return [each for each in parts if each.geom_type == shape.geom_type and not each.is_empty]
