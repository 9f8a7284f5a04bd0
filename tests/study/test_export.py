import csv
import json
import shutil

import anndata
import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from sweepscope.data.dataset import Dataset
from sweepscope.data.load import load
from sweepscope.errors import InputError
from sweepscope.study.export import csv_bytes, export_rows
from sweepscope.study.folder import StoredStudy
from sweepscope.study.outputs import replacing

POSTS = 'key,lon,lat,note\n007,1.5,50,=1+1\n@b,,,-3\nc,2.5,51,"a, b"\n'
GROUPS = {"group": pd.Series([4, -1], [0, 2]), "score": pd.Series([0.5, 0.25], [0, 2])}
MAPS = {"tsne": pd.DataFrame([[1.0, 2.0], [3.0, 4.0]], [0, 2])}


@pytest.fixture
def posts(tmp_path):
    (tmp_path / "posts.csv").write_text(POSTS)
    return load(tmp_path / "posts.csv", id="key", lon="lon", lat="lat")


def reopened(data, folder):
    StoredStudy.for_source(data.source, folder)
    return Dataset(StoredStudy.open(folder).source, data.recipe)


@pytest.mark.parametrize("ending", ["csv", "tsv", "csv.gz", "parquet", "h5ad"])
def test_every_row_is_kept_in_order(tmp_path, posts, ending):
    assert len(posts) == 2
    table = load(export_rows(posts, GROUPS, MAPS, tmp_path / f"out.{ending}"), id="key").whole_table
    assert list(table.index) == ["007", "@b", "c"]
    assert list(table["note"]) == ["=1+1", "-3", "a, b"]
    np.testing.assert_array_equal(table["group"].astype(float), [4, np.nan, -1])
    np.testing.assert_array_equal(table["score"], [0.5, np.nan, 0.25])


def test_csv_cells(tmp_path, posts):
    with export_rows(posts, GROUPS, MAPS, tmp_path / "out.csv").open() as file:
        assert list(csv.reader(file)) == [
            ["key", "lon", "lat", "note", "group", "score", "tsne_1", "tsne_2"],
            ["007", "1.5", "50", "'=1+1", "4", "0.5", "1", "2"],
            ["'@b", "", "", "-3", "", "", "", ""],
            ["c", "2.5", "51", "a, b", "-1", "0.25", "3", "4"],
        ]


def test_formulas_stay_text_wherever_they_are():
    attacks = ["=cmd()", "+A1", "-2+3", "@SUM(A1)", "\t=1", " =1", "＝1"]
    frame = pd.DataFrame({"=name": attacks, "kind": pd.Categorical(attacks)})
    text = csv_bytes(frame.set_index(pd.Index(attacks, name="id"))).decode()
    header, *rows = csv.reader(text.splitlines())
    assert header == ["id", "'=name", "kind"]
    assert rows == [[f"'{attack}"] * 3 for attack in attacks]


def test_source_columns_are_not_replaced(tmp_path):
    data = load({"id": [7, 7, 8], "group": ["a", "b", "c"], "v": [1.0, 2, 3]})
    table = pd.read_parquet(export_rows(data, GROUPS, {}, tmp_path / "out.parquet"))
    assert list(table) == ["row", "id", "group", "v", "group_2", "score"]


def test_geojson(tmp_path, posts):
    features = json.loads(export_rows(posts, GROUPS, {}, tmp_path / "o.geojson").read_text())[
        "features"
    ]
    assert [each["id"] for each in features] == ["007", "@b", "c"]
    assert features[0]["geometry"] == {"type": "Point", "coordinates": [1.5, 50]}
    assert features[1]["geometry"] is None
    assert [each["properties"]["group"] for each in features] == [4, None, -1]
    regions = load({"key": ["c", "x"], "v": [1.0, 2]}, id="key", shapes=tmp_path / "o.geojson")
    again = json.loads(export_rows(regions, {}, {}, tmp_path / "p.geojson").read_text())["features"]
    assert [each["geometry"] for each in again] == [features[2]["geometry"], None]
    with pytest.raises(InputError, match="--lon"):
        export_rows(load(np.eye(3)), GROUPS, {}, tmp_path / "q.geojson")


def test_input_is_never_overwritten(tmp_path, posts):
    data = reopened(posts, tmp_path / "study")
    shutil.copy(tmp_path / "posts.csv", tmp_path / "renamed.csv")
    (tmp_path / "posts.csv").write_text(POSTS + "d,1,2,edited since\n")
    (tmp_path / "link.csv").symlink_to(tmp_path / "posts.csv")
    (tmp_path / "meta.csv").write_text("key,kind\nc,x\n")
    data = load(data, join=tmp_path / "meta.csv")
    for name in ("posts.csv", "renamed.csv", "link.csv", "meta.csv"):
        before = (tmp_path / name).read_bytes()
        with pytest.raises(InputError, match="never overwritten"):
            export_rows(data, GROUPS, {}, tmp_path / name)
        assert (tmp_path / name).read_bytes() == before
    for columns in ({}, GROUPS):
        path = export_rows(data, columns, {}, tmp_path / "out.csv")
    assert "group" in pd.read_csv(path)


def test_failed_write_leaves_the_old_file(tmp_path):
    (tmp_path / "out.csv").write_text("old")
    with pytest.raises(OSError, match="full"), replacing(tmp_path / "out.csv", ()) as partial:
        partial.write_text("half")
        raise OSError("The disk is full")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_unknown_format(tmp_path, posts):
    with pytest.raises(InputError, match=r"\.h5ad"):
        export_rows(posts, {}, {}, tmp_path / "out.docx")


def test_h5ad_keeps_the_rest_after_the_input_is_gone(tmp_path):
    counts = sparse.csr_matrix(np.arange(12, dtype=np.float32).reshape(3, 4))
    obs = pd.DataFrame({"dose": pd.Categorical([5, 1, 5])}, list("abc"))
    cells = anndata.AnnData(counts, obs, pd.DataFrame({"mito": [True] * 4}, list("wxyz")))
    cells.raw = cells
    cells = cells[:, :3].copy()
    cells.layers["twice"] = cells.X * 2
    cells.obsm.update(X_tsne=np.ones((3, 2)), protein=pd.DataFrame({"CD4": 1.0}, list("abc")))
    cells.obsp["graph"] = sparse.csr_matrix(np.eye(3))
    cells.varm["loadings"] = np.eye(3)
    cells.uns["steps"] = {"log": {"base": 2}}
    cells.write_h5ad(tmp_path / "cells.h5ad")
    data = reopened(load(tmp_path / "cells.h5ad"), tmp_path / "study")
    (tmp_path / "cells.h5ad").unlink()

    back = anndata.read_h5ad(export_rows(data, GROUPS, MAPS, tmp_path / "out.h5ad"))
    assert list(back.obs["group"].cat.categories) == ["-1", "4"]
    np.testing.assert_array_equal(back.obsm["X_tsne_2"], [[1, 2], [np.nan, np.nan], [3, 4]])
    for name in ("obs", "var"):
        before = getattr(cells, name)
        pd.testing.assert_frame_equal(
            getattr(back, name)[list(before)], before, check_index_type=False
        )
    assert back.obsm["protein"].to_dict() == cells.obsm["protein"].to_dict()
    for part in (
        lambda a: a.X,
        lambda a: a.raw.X,
        lambda a: a.layers["twice"],
        lambda a: a.obsp["graph"],
    ):
        assert (part(back) != part(cells)).nnz == 0
    assert list(back.raw.var_names) == list("wxyz") and back.uns == cells.uns
    assert (back.obsm["X_tsne"] == 1).all() and (back.varm["loadings"] == np.eye(3)).all()


def test_array_to_h5ad(tmp_path):
    data = load(np.eye(3), time=pd.date_range("2024", periods=3))
    back = anndata.read_h5ad(export_rows(data, {"k/3": GROUPS["group"]}, MAPS, tmp_path / "o.h5ad"))
    assert list(back.obs) == ["time", "k/3"] and list(back.obsm) == ["X_tsne"]
    np.testing.assert_array_equal(back.X, np.eye(3))
