"""A study of every released format version opens, whole."""

import json
import shutil
from dataclasses import replace

import numpy as np
import pytest
from scipy import sparse

import sweepscope as ss
from sweepscope.study.folder import VERSION, StoredStudy
from tests.study.released.make import HERE, contents


@pytest.fixture(params=range(1, VERSION + 1))
def version(request, tmp_path):
    shutil.unpack_archive(HERE / f"v{request.param}.zip", tmp_path / "old.study")
    return request.param


def test_it_holds_what_it_held(version, tmp_path):
    expected = json.loads((HERE / f"v{version}.json").read_text())
    assert contents(ss.open_study(tmp_path / "old.study")) == expected


def test_work_on_it_goes_on(version, tmp_path):
    study = ss.open_study(tmp_path / "old.study")
    for number, setting in [(1, 4), (3, 4)]:
        iteration = study.round(number)[setting]
        assert (iteration.predict(study.data.source.table) == iteration.labels).all()
    assert ss.sweep(study.data, "kmeans", k=[2], out=study.path).number == 6
    assert "Four compass points" in str(ss.open_study(study.path).journal)
    assert study.report(tmp_path / "old.html").stat().st_size > 0
    assert len(study.export(tmp_path / "old.csv").read_text().splitlines()) == 49


def test_its_rows_are_recognised_when_they_are_loaded_again(version, tmp_path):
    source = ss.open_study(tmp_path / "old.study").data.source
    assert ss.load(source.table).source.fingerprint == source.fingerprint


def test_rows_that_were_stored_with_wider_indices_are_recognised(tmp_path):
    """As anndata 0.12 read them from a file with 64-bit indices."""
    counts = sparse.random_array((40, 9), density=0.5, rng=0, format="csr")
    data, wide = ss.load(counts), counts.copy()
    wide.indices, wide.indptr = sparse.safely_cast_index_arrays(counts, np.int64)
    assert ss.load(wide).source.fingerprint == data.source.fingerprint

    earlier = replace(data.source, matrices={"X": wide}, fingerprint="of the wider indices")
    StoredStudy.for_source(earlier, tmp_path / "s")
    assert ss.sweep(data, "kmeans", k=[2], out=tmp_path / "s").number == 1
    with pytest.raises(ss.InputError, match="other rows"):
        ss.sweep(2 * counts, "kmeans", k=[2], out=tmp_path / "s")
