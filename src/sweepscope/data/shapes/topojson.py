"""Decodes TopoJSON, which stores each shared border once."""

from typing import Any

import numpy as np


def topology_features(topology: dict[str, Any]) -> list[dict[str, Any]]:
    """The geometries of all its objects, as GeoJSON features."""
    transform = topology.get("transform")

    def placed(points: Any) -> np.ndarray:
        points = np.asarray(points, float)[..., :2]
        return points * transform["scale"] + transform["translate"] if transform else points

    # With a transform, an arc holds the steps between its points.
    arcs = [placed(np.cumsum(arc, axis=0) if transform else arc) for arc in topology["arcs"]]

    def lines(nested: list[Any]) -> list[Any]:
        if not nested or not isinstance(nested[0], int):
            return [lines(each) for each in nested]
        first, *rest = (arcs[at] if at >= 0 else arcs[~at][::-1] for at in nested)
        return np.vstack([first, *(arc[1:] for arc in rest)]).tolist()

    def geometry(item: dict[str, Any]) -> dict[str, Any] | None:
        kind = item.get("type")
        if kind == "GeometryCollection":
            return {"type": kind, "geometries": list(map(geometry, item["geometries"]))}
        if kind in ("Point", "MultiPoint"):
            return {"type": kind, "coordinates": placed(item["coordinates"]).tolist()}
        return {"type": kind, "coordinates": lines(item["arcs"])} if kind else None

    items = [
        item for each in topology["objects"].values() for item in each.get("geometries", [each])
    ]
    return [item | {"type": "Feature", "geometry": geometry(item)} for item in items]
