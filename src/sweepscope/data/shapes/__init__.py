"""Joins outlines to the rows by id, as GeoJSON in longitude and latitude."""

from dataclasses import replace
from typing import Any

from sweepscope.data.columns import names
from sweepscope.data.columns.matching import best_key, keys_of, match_ids
from sweepscope.data.columns.values import is_numbered
from sweepscope.data.selection.recipe import Recipe
from sweepscope.data.selection.view import SourceView
from sweepscope.data.shapes.formats import Feature, read_features
from sweepscope.data.source import Source
from sweepscope.data.wording import option
from sweepscope.errors import InputError

OWN_ID = "id"


def with_shapes(source: Source, recipe: Recipe, shapes: Any, key: str | None) -> Recipe:
    features, name, files = read_features(shapes)
    features = [each for each in features if each.get("geometry")]
    if not features:
        raise InputError(f"{name} holds no shapes.")
    ids = SourceView(source, recipe).whole_table.index
    if recipe.roles.id is None and is_numbered(ids) and len(source.table.columns):
        raise InputError(f"Shapes are joined by id. Name the rows' ids with {option('id')}.")
    candidates = _candidates(features)
    if key is None:
        # A feature's own id is often only its number, so a property of the same name goes first.
        same = [each for each in names.alike(recipe.roles.id, candidates) if each != OWN_ID]
        key = same[0] if same else best_key(ids, candidates, name, "shapes_id")
    by_id: dict[str, list[dict[str, Any]]] = {}
    keys = keys_of(candidates[names.find(key, list(candidates), f"property in {name}")])
    for each, feature in zip(keys, features, strict=True):
        if isinstance(each, str):
            by_id.setdefault(each, []).append(feature["geometry"])
    positions, notes = match_ids(ids, list(by_id), name)
    geometries = list(by_id.values())
    joined = [
        {"type": "Feature", "id": str(row), "properties": {}, "geometry": _merged(geometries[at])}
        for row, at in zip(ids, positions, strict=True)
        if at >= 0
    ]
    return replace(
        recipe,
        shapes={"type": "FeatureCollection", "features": joined},
        join_notes=(*recipe.join_notes, *notes),
        files=recipe.files + files,
    )


def _candidates(features: list[Feature]) -> dict[str, list[Any]]:
    """What could be the features' ids."""
    properties = [each.get("properties") or {} for each in features]
    keys = list(dict.fromkeys(key for each in properties for key in each))
    found = {key: [each.get(key) for each in properties] for key in keys}
    if any("id" in each for each in features):
        (label,) = names.distinct([OWN_ID], keys)
        found = {label: [each.get("id") for each in features], **found}
    return found


def _merged(parts: list[dict[str, Any]]) -> dict[str, Any]:
    """One geometry for a region that is stored in pieces, such as islands."""
    if len(parts) == 1:
        return parts[0]
    if any(part["type"] not in ("Polygon", "MultiPolygon") for part in parts):
        return {"type": "GeometryCollection", "geometries": parts}
    nested = ([p["coordinates"]] if p["type"] == "Polygon" else p["coordinates"] for p in parts)
    return {"type": "MultiPolygon", "coordinates": [each for part in nested for each in part]}
