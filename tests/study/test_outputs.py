"""No output harms what a study has read or holds, and each round keeps its own values."""

import json
import shutil

import numpy as np
import pandas as pd
import pytest
import shapely

import sweepscope as ss
from sweepscope.execution import Cancelled
from sweepscope.rounds import sweep as sweep_round
from tests.support.samples import four_groups, in_shell


@pytest.fixture
def study(tmp_path, monkeypatch):
    """Two rounds, which read the same rows from two files and joined two tables."""
    monkeypatch.chdir(tmp_path)
    rows = four_groups(40)
    for number in (1, 2):
        rows.to_csv(f"rows{number}.csv", index=False, sep=",;"[number - 1])
        meta = rows[["id"]].assign(site="x", dose=number * 10, **{f"only{number}": "y"})
        meta.to_csv(f"meta{number}.csv", index=False)
        data = ss.load(f"rows{number}.csv", id="id", join=f"meta{number}.csv")
        ss.sweep(data, "kmeans", k=[4], out="s.study")
    return ss.open_study("s.study")


def contents(folder):
    files = (each for each in folder.rglob("*") if each.is_file())
    return {each: each.read_bytes() for each in files if "derived" not in each.parts}


def test_nothing_that_was_read_or_is_held_is_replaced(study, tmp_path, capsys):
    shutil.copy("meta2.csv", "renamed.html")
    (tmp_path / "link").symlink_to("s.study/source")
    held = next(tmp_path.glob("s.study/source/*.parquet"))
    copy = ss.open_study("s.study").round(1).save("copy.study")
    before = contents(tmp_path)
    names = ["rows1.csv", "rows2.csv", "meta1.csv", "meta2.csv", held, f"link/{held.name}"]
    for name in [*names, "s.study/rounds/3/new.csv"]:
        for result in (study, study.round(1), copy):
            with pytest.raises(ss.InputError, match="never overwritten"):
                result.export(name)
        assert in_shell("export", "s.study", "--round", 1, "-o", name) == 2
    assert in_shell("report", "s.study", "--round", 1, "-o", "renamed.html") == 2
    assert in_shell("sweep", "rows1.csv", "kmeans", "-o", "s.study/rounds/3") == 2
    assert capsys.readouterr().err.count("never overwritten") == len(names) + 3
    assert contents(tmp_path) == before
    for _ in range(2):
        study.export("s.study/beside the records.csv")


def test_a_map_that_was_scored_and_the_parts_of_a_table_are_inputs(tmp_path):
    rows, drawn = four_groups(40), tmp_path / "map.csv"
    rows[["id", "a", "b"]].to_csv(drawn, index=False)
    (tmp_path / "rows.parquet").mkdir()
    rows.to_parquet(part := tmp_path / "rows.parquet/part-0.parquet")
    scored = ss.diagnose(ss.load(part.parent, id="id"), drawn)
    for path in (drawn, part):
        with pytest.raises(ss.InputError, match="never overwritten"):
            scored.export(path)


def test_each_round_is_exported_with_its_own_joined_values(study):
    second = pd.read_csv(study.export("second.csv", rounds=[2]))
    assert set(second["dose"]) == {20} and "only2" in second and "only1" not in second
    both = pd.read_csv(study.export("both.csv"))
    joined = both.filter(regex="site|dose|only").drop_duplicates().to_dict("records")
    assert joined == [{"site": "x", "dose_r1": 10, "dose_r2": 20, "only1": "y", "only2": "y"}]


def test_a_place_that_cannot_be_written_names_the_option(study):
    # A file in a folder's place stops even root, whom permissions do not.
    for write in (study.export, lambda path: ss.sweep(np.eye(3), "kmeans", k=[2], out=path)):
        with pytest.raises(ss.InputError, match=r"Cannot write rows1.csv/out.csv.* -o.* out="):
            write("rows1.csv/out.csv")


def test_a_round_without_its_header_is_reported(study, tmp_path):
    shutil.copytree("s.study/rounds/1/plan", "s.study/rounds/3/plan")
    assert len(study.rounds) == 2, "a round that was stopped before it began is no damage"
    shutil.rmtree("s.study/rounds/1/header")
    with pytest.raises(ss.InputError, match=r"Round 1 .* damaged: rounds/1/header is gone"):
        _ = study.rounds
    shutil.move("s.study/rounds/1", tmp_path / "aside")
    assert [each.number for each in study.rounds] == [2]


@pytest.mark.parametrize("upgraded", ["pandas", "sweepscope"])
def test_a_round_with_a_join_resumes_after_an_upgrade(study, tmp_path, monkeypatch, upgraded):
    def run():
        data = ss.load("rows1.csv", id="id", join="meta1.csv")
        return ss.sweep(data, "kmeans", k=[2, 3], out="s.study")

    def stop(*args):
        raise Cancelled

    with monkeypatch.context() as earlier, pytest.raises(Cancelled):
        earlier.setattr(pd, "__version__", "3.0.0")
        earlier.setattr(sweep_round, "fit_settings", stop)
        run()
    if upgraded == "sweepscope":
        header = tmp_path / "s.study/rounds/3/header/record.json"
        header.write_text(json.dumps(json.loads(header.read_text()) | {"specification": "other"}))
    assert run().number == 3
    assert run().number == 4


def ring(west, east, south=0, north=10):
    """Clockwise, as in a Shapefile."""
    return [[west, south], [west, north], [east, north], [east, south], [west, south]]


@pytest.mark.parametrize(
    ("rings", "area", "spans"),
    [
        ([ring(0, 10), ring(2, 4, 2, 4)[::-1]], 96, [(0, 10)]),
        ([ring(0, 10)[:-1]], 100, [(0, 10)]),
        ([ring(200.1, 210.1)], 100, [(-159.9, -149.9)]),
        ([ring(170, 190), ring(182, 184, 2, 4)], 196, [(-180, -170), (170, 180)]),
        ([ring(170, -170), ring(-178, -176, 2, 4)], 196, [(-180, -170), (170, 180)]),
        ([ring(350, 10)], 200, [(-10, 10)]),
        ([ring(-180, 180, -90, -80)], 3600, [(-180, 180)]),
        ([ring(-100, 100)], 2000, [(-100, 100)]),
    ],
)
def test_geojson_follows_rfc_7946(tmp_path, rings, area, spans):
    shape = {"type": "Feature", "id": "r0", "geometry": {"type": "Polygon", "coordinates": rings}}
    sweep = ss.sweep(ss.load(four_groups(8), id="id", shapes=shape), "kmeans", k=[2])
    text = sweep.export(tmp_path / "out.geojson").read_text()
    first, second, *_ = json.loads(text, parse_constant=pytest.fail)["features"]
    assert second["geometry"] is None
    # This parser refuses a ring that is not closed.
    found = shapely.from_geojson(json.dumps(first["geometry"]))
    parts = shapely.get_parts(found)
    assert found.is_valid and found.area == pytest.approx(area)
    assert sorted(each.bounds[::2] for each in parts) == spans
    assert all(each.exterior.is_ccw for each in parts)
    assert not any(hole.is_ccw for each in parts for hole in each.interiors)
