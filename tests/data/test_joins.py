import json

import numpy as np
import pandas as pd
import pytest

from sweepscope.data.load import load
from sweepscope.errors import InputError

REGIONS = pd.DataFrame({"code": ["01", "02", "03"], "value": [1.0, 2.0, 4.0]})


def square(left):
    ring = [[left, 50], [left + 1, 50], [left + 1, 51], [left, 51], [left, 50]]
    return {"type": "Polygon", "coordinates": [ring]}


def collection(geometries):
    features = [
        {"type": "Feature", "id": at, "properties": {"GEO": key}, "geometry": geometry}
        for at, (key, geometry) in enumerate(geometries, 70)
    ]
    return {"type": "FeatureCollection", "features": features}


def outlines(data):
    return {each["id"]: each["geometry"] for each in data.recipe.shapes["features"]}


def test_second_table_is_joined_by_id_and_the_unmatched_are_named(tmp_path):
    (tmp_path / "meta.csv").write_text("kind,region,value\nurban,3,9\nrural,1,8\nsea,77,7\n")
    data = load(REGIONS, id="code", join=tmp_path / "meta.csv", label="kind")
    assert data.labels.tolist()[::2] == ["rural", "urban"] and data.labels.codes[1] == -1
    assert "no entry for 1 row of 3: 02" in data.notes[0]
    assert "1 id in meta.csv: 77" in data.notes[1]
    assert data.table["value_2"]["03"] == 9
    assert data.source.fingerprint == load(REGIONS).source.fingerprint


def test_joined_numbers_become_features_only_by_name():
    extra = pd.DataFrame({"score": [5.0, 6, 8]}, index=["03", "02", "01"])
    data = load(REGIONS, id="code", join=extra)
    assert data.prepared.names == ("value",)
    assert load(data, columns="score", scale="none").features.ravel().tolist() == [8, 6, 5]


@pytest.mark.parametrize(
    ("other", "options", "message"),
    [
        ({"code": ["01", "01"], "a": [1, 2]}, {"id": "code"}, "duplicate ids: "),
        ({"key": ["x", "y"], "a": [8, 9]}, {"id": "code"}, "--join-id"),
        ({"code": ["03", "02", "01"], "a": [1, 2, 3]}, {}, "--id code"),
    ],
)
def test_unsafe_joins_are_refused(other, options, message):
    with pytest.raises(InputError, match=message):
        load(REGIONS, join=other, **options)


def test_measurements_are_never_taken_for_ids():
    rows = pd.DataFrame({"id": [1, 2, 3, 4], "v": 1.5})
    other = pd.DataFrame({"rank": [1, 2, 3, 4], "person": [4, 3, 2, 1], "kind": list("dcba")})
    with pytest.raises(InputError, match=r"rank, person.*--join-id"):
        load(rows, id="id", join=other)
    assert load(rows, id="id", join=other, join_id="person").table["kind"].tolist() == list("abcd")


def test_geojson(tmp_path):
    pieces = [("02", square(5)), ("01", square(0)), ("02", square(7)), ("09", square(9))]
    (tmp_path / "map.geojson").write_text(json.dumps(collection(pieces)))
    data = load(REGIONS, id="code", shapes=tmp_path / "map.geojson")
    assert outlines(data)["01"] == square(0)
    assert outlines(data)["02"]["coordinates"] == [square(n)["coordinates"] for n in (5, 7)]
    assert ": 03" in data.notes[0] and ": 09" in data.notes[1]


def test_topojson_shares_a_border():
    topology = {
        "type": "Topology",
        "transform": {"scale": [0.5, 0.5], "translate": [0, 50]},
        "arcs": [
            [[2, 0], [0, 2]],
            [[2, 2], [-2, 0], [0, -2], [2, 0]],
            [[2, 0], [2, 0], [0, 2], [-2, 0]],
        ],
        "objects": {
            "regions": {
                "type": "GeometryCollection",
                "geometries": [
                    {"type": "Polygon", "id": "01", "arcs": [[0, 1]]},
                    {"type": "MultiPolygon", "id": "02", "arcs": [[[2, -1]]]},
                ],
            }
        },
    }
    found = outlines(load(REGIONS, id="code", shapes=topology))
    assert found["01"]["coordinates"] == [[[1, 50], [1, 51], [0, 51], [0, 50], [1, 50]]]
    assert found["02"]["coordinates"] == [square(1)["coordinates"]]


@pytest.mark.parametrize("name", ["map.shp", "map.gpkg"])
def test_projected_files_come_back_in_degrees(tmp_path, name):
    pyogrio, pyproj, shapely = map(pytest.importorskip, ("pyogrio", "pyproj", "shapely"))
    to_metres = pyproj.Transformer.from_crs(4326, 3035, always_xy=True).transform
    ring = np.column_stack(to_metres(*np.array(square(8)["coordinates"][0]).T))
    shapes, ids = shapely.to_wkb([shapely.Polygon(ring)]), np.array(["02"], object)
    pyogrio.raw.write(
        str(tmp_path / name), shapes, [ids], ["GEO"], geometry_type="Polygon", crs="EPSG:3035"
    )
    found = outlines(load(REGIONS, id="code", shapes=tmp_path / name))["02"]
    assert shapely.geometry.shape(found).bounds == pytest.approx((8, 50, 9, 51), abs=1e-6)


@pytest.mark.parametrize(
    ("shapes", "message"),
    [
        (collection([("01", square(4_000_000))]), "not longitude and latitude"),
        (collection([("zz", square(0))]), "--shapes-id"),
        (collection([("01", {"type": "Polygon"})]), "malformed"),
        ({"a": 1}, "FeatureCollection"),
    ],
)
def test_unusable_shapes(shapes, message):
    with pytest.raises(InputError, match=message):
        load(REGIONS, id="code", shapes=shapes)


def test_nuts_regions(shared_data):
    folder = shared_data / "regions"
    table, shapes = folder / "nuts3_age_structure_2019.csv", folder / "nuts3_2021_20M.geojson"
    data = load(table, id="nuts_id", shapes=shapes)
    assert list(outlines(data)) == list(data.ids)
    assert "41 ids" in data.notes[0]
