"""Reads GeoJSON, TopoJSON, Shapefiles and GeoPackages as features in longitude and latitude."""

import json
import os
import re
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np

from sweepscope.data.readers.content import ending, text_of
from sweepscope.data.readers.files import existing, readable
from sweepscope.data.shapes.topojson import topology_features
from sweepscope.data.source import mark_of
from sweepscope.errors import InputError

Feature = dict[str, Any]
Convert = Callable[[np.ndarray], np.ndarray]

DRIVERS = (".shp", ".gpkg", ".zip")
DEGREES = re.compile(r"(CRS84|\D4326|\D4258|\D4269)$")
DECIMALS = 7


def read_features(shapes: Any) -> tuple[list[Feature], str, tuple[str, ...]]:
    """The features, a name for messages, and the mark of the file if there is one."""
    if not isinstance(shapes, str | os.PathLike):
        if getattr(shapes, "crs", None) is not None:
            shapes = shapes.to_crs(4326)
        name = "the shapes"
        return _features(getattr(shapes, "__geo_interface__", shapes), name), name, ()
    path = existing(shapes)
    with readable(path):
        if ending(path) in (".geojson", ".json", ".topojson"):
            features = _features(json.loads(text_of(path)[0]), path.name)
        elif path.suffix.lower() in DRIVERS:
            features = _layers(path)
        else:
            raise InputError(
                f"Shapes come as .geojson, .topojson, .json, .shp, .zip or .gpkg, not {path.name}."
            )
    return features, path.name, (mark_of(path),)


def _features(document: Any, name: str) -> list[Feature]:
    kind = document.get("type") if isinstance(document, dict) else None
    if kind not in ("Topology", "FeatureCollection", "Feature"):
        raise InputError(f"Expected a GeoJSON FeatureCollection or a TopoJSON Topology in {name}.")
    try:
        features = topology_features(document) if kind == "Topology" else document.get("features")
        crs = (document.get("crs") or {}).get("properties", {}).get("name")
        return _in_degrees([document] if features is None else features, crs, name)
    except InputError:
        raise
    except (KeyError, TypeError, IndexError, AttributeError, ValueError) as error:
        raise InputError(t"There is a malformed geometry in {name} ({error!r:row}).") from error


def _layers(path: Path) -> list[Feature]:
    """The features of every layer, since the ids will pick those that are meant."""
    pyogrio, shapely = _extra("pyogrio", path.name), _extra("shapely", path.name)
    features: list[Feature] = []
    try:
        for layer in (name for name, geometry in pyogrio.list_layers(path) if geometry):
            about, _, shapes, fields = pyogrio.raw.read(path, layer=layer, force_2d=True)
            columns = dict(zip(about["fields"], fields, strict=True))
            found = [
                {
                    "properties": {key: values[at] for key, values in columns.items()},
                    "geometry": shape and shape.__geo_interface__,
                }
                for at, shape in enumerate(shapely.from_wkb(shapes))
            ]
            features += _in_degrees(found, about["crs"], path.name)
    except (pyogrio.errors.DataSourceError, pyogrio.errors.DataLayerError) as error:
        raise ValueError(error) from error
    return features


def _extra(module: str, name: str) -> Any:
    try:
        return import_module(module)
    except ImportError:
        raise InputError(
            f"Reading {name} needs Sweepscope's `geo` extra. GeoJSON and "
            "TopoJSON in longitude and latitude need none."
        ) from None


def _in_degrees(features: list[Feature], crs: str | None, name: str) -> list[Feature]:
    transformer = None
    if crs and not DEGREES.search(crs):
        pyproj = _extra("pyproj", name)
        try:
            transformer = pyproj.Transformer.from_crs(crs, 4326, always_xy=True)
        except pyproj.exceptions.ProjError:
            raise InputError(f"The coordinate system of {name} is unknown: {crs[:80]}") from None

    def convert(points: np.ndarray) -> np.ndarray:
        points = np.column_stack(transformer.transform(*points.T)) if transformer else points
        if not (np.abs(points) <= (360.001, 90.001)).all():
            raise InputError(
                f"The coordinates of {name} are not longitude and latitude, and it does not say "
                "what they are. Save it in WGS 84 (EPSG:4326), or with its .prj file."
            )
        return points.round(DECIMALS)

    return [each | {"geometry": _converted(each.get("geometry"), convert)} for each in features]


def _converted(geometry: dict[str, Any] | None, convert: Convert) -> dict[str, Any] | None:
    def walk(nested: Any) -> Any:
        if len(nested) and np.isscalar(nested[0]):
            return walk([nested])[0]
        if len(nested) and len(nested[0]) and np.isscalar(nested[0][0]):
            return convert(np.array([point[:2] for point in nested], float)).tolist()
        return [walk(each) for each in nested]

    if not geometry:
        return None
    if geometry["type"] == "GeometryCollection":
        parts = (_converted(each, convert) for each in geometry["geometries"])
        return {"type": geometry["type"], "geometries": [each for each in parts if each]}
    return {"type": geometry["type"], "coordinates": walk(geometry["coordinates"])}
