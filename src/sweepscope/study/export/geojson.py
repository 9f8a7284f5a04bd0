"""Writes rows as GeoJSON features: their shapes, or else their points."""

import json
import math
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pandas as pd

from sweepscope.data.columns.places import as_places
from sweepscope.data.dataset import Dataset
from sweepscope.data.wording import option
from sweepscope.errors import InputError
from sweepscope.study.export.outlines import conforming

BLOCK_ROWS = 20_000


def write_geojson(data: Dataset, table: pd.DataFrame, path: Path) -> None:
    """`table` has a row for each source row, and the id as its first column."""
    features = zip(table.iloc[:, 0].tolist(), _geometries(data), _properties(table), strict=True)
    with path.open("w", encoding="utf-8") as file:
        file.write('{"type":"FeatureCollection","features":[')
        for at, (name, geometry, properties) in enumerate(features):
            file.write(
                f'{"," if at else ""}\n{{"type":"Feature","id":{json.dumps(_as_id(name))},'
                f'"geometry":{json.dumps(geometry)},"properties":{properties}}}'
            )
        file.write("\n]}\n")


def _as_id(name: Any) -> str | float:
    """A feature's id is text or a number."""
    return name if type(name) in (int, float) and math.isfinite(name) else str(name)


def _geometries(data: Dataset) -> Iterator[dict[str, Any] | None]:
    if data.recipe.shapes is not None:
        by_id = {each["id"]: each["geometry"] for each in data.recipe.shapes["features"]}
        found = (by_id.get(str(name)) for name in data.whole_table.index)
        return (each and conforming(each) for each in found)
    if not data.roles.lon:
        raise InputError(
            f"GeoJSON needs a place for each row. Load the data with {option('lon')} and "
            f"{option('lat')} or with {option('shapes')}, or export to .csv."
        )
    places = as_places(data.whole_table[list(data.roles.place)], True, data.decimal)
    return (
        None if math.isnan(place[0]) else {"type": "Point", "coordinates": place}
        for place in places.tolist()
    )


def _properties(table: pd.DataFrame) -> Iterator[str]:
    for start in range(0, len(table), BLOCK_ROWS):
        lines = table.iloc[start : start + BLOCK_ROWS].to_json(
            orient="records", lines=True, date_format="iso", double_precision=15
        )
        yield from lines.rstrip("\n").split("\n")
