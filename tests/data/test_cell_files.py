"""Single-cell files as people have them, against scanpy and anndata, in Python and the shell."""

import csv
import gzip
import resource
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import anndata
import h5py
import numpy as np
import pandas as pd
import pytest
import zarr
from scipy import sparse
from scipy.io import mmwrite

import sweepscope as ss
from sweepscope.data.readers.assemble import fingerprint_of
from sweepscope.study.export.hdf5 import _Forbearing
from sweepscope.study.folder import StoredStudy
from tests.support.cells import counted_cells, log_normalised
from tests.support.samples import in_shell

scanpy = pytest.importorskip("scanpy")
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning", "ignore::FutureWarning:anndata")


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def swept_in_shell(path, *options):
    assert in_shell("sweep", path, "kmeans", "--k", "2", "-o", "s.study", *options) == 0
    assert in_shell("export", "s.study", "-o", "out.h5ad") == 0
    return ss.open_study("s.study").data, anndata.read_h5ad("out.h5ad")


def with_slashes():
    cells = counted_cells(30, 60)
    cells.obs["G2/M"] = np.linspace(0, 1, 30)
    cells.obs["dose/kg"] = pd.Categorical([1, 5] * 15)
    cells.var["s/u"], cells.var["mito"] = np.arange(60.0), False
    cells.raw = cells
    cells.layers["spliced/all"] = cells.X * 2
    cells.obsm["rna/adt"] = np.random.default_rng(0).normal(size=(30, 4))
    cells.obsm["adt"] = pd.DataFrame({"HLA-A/B": np.arange(30.0)}, cells.obs_names)
    cells.obsp["a/b"], cells.varm["c/d"] = sparse.csr_matrix(np.eye(30)), np.ones((60, 2))
    cells.uns["markers"] = {"T/NK": {"score": 2}}
    return cells


@pytest.mark.parametrize("way", ["memory", "h5ad", "zarr"])
def test_names_with_slashes_are_all_kept(way):
    cells = with_slashes()
    if way == "memory":
        data = ss.load(cells, use="rna/adt")
        back = anndata.read_h5ad(ss.sweep(data, "kmeans", k=[2]).export("out.h5ad"))
    else:
        getattr(cells, f"write_{way}")(f"cells.{way}", compat="0.14")
        data, back = swept_in_shell(f"cells.{way}", "--use", "rna/adt")
    assert not data.notes and back.uns == cells.uns
    np.testing.assert_array_equal(data.features, cells.obsm["rna/adt"])
    for part in (
        lambda a: a.obs[["G2/M", "dose/kg"]],
        lambda a: a.var,
        lambda a: a.raw.var,
        lambda a: a.obsm["adt"],
    ):
        pd.testing.assert_frame_equal(part(back), part(cells), check_index_type=False)
    for part, key in (("layers", "spliced/all"), ("obsp", "a/b"), ("varm", "c/d")):
        assert (getattr(back, part)[key] != getattr(cells, part)[key]).sum() == 0


def test_plain_names_get_the_layout_that_older_readers_know():
    cells = counted_cells(30, 60)
    cells.uns["function"] = print
    sweep = ss.sweep(cells, "kmeans", k=[2])
    assert "cannot hold uns['function']" in sweep.data.notes[0]
    cells.uns.clear()
    cells.write_h5ad("theirs.h5ad")
    with h5py.File(sweep.export("ours.h5ad")) as ours, h5py.File("theirs.h5ad") as theirs:
        assert set(ours) - {"raw"} == set(theirs) - {"raw"}
        for part in ("/", *theirs):
            assert ours[part].attrs["encoding-version"] == theirs[part].attrs["encoding-version"]


@pytest.mark.parametrize("base", [2, 10])
def test_the_base_of_the_logarithm_is_heeded(base):
    natural = log_normalised(counted_cells(200, 3_000))
    cells = anndata.AnnData(
        natural.X / np.log(base), var=natural.var, uns={"log1p": {"base": base}}
    )
    cells.write_h5ad("cells.h5ad")
    scanpy.pp.highly_variable_genes(expected := cells.copy(), n_top_genes=2_000, subset=True)
    for data in (ss.load(cells), swept_in_shell("cells.h5ad")[0]):
        assert data.prepared.transform.inputs == tuple(expected.var_names)
        np.testing.assert_allclose(data.like(natural[:5]).features, data.features[:5], atol=1e-3)


FEATURES = pd.DataFrame(
    {
        "id": ["E1", "E2", "E3", "A1", "A2"],
        "name": ["TBCE", "CD4", "TBCE", "CD4", "HLA-A/B"],
        "feature_type": ["Gene Expression"] * 3 + ["Antibody Capture"] * 2,
    }
)


def write_10x(path):
    counts = sparse.csc_matrix(np.random.default_rng(0).poisson(5, (5, 12)))
    barcodes = [f"B{at}-1" for at in range(12)]
    if path.suffix == ".h5":
        with h5py.File(path, "w") as file:
            for part in ("data", "indices", "indptr", "shape"):
                file[f"matrix/{part}"] = getattr(counts, part)
            file["matrix/barcodes"] = np.array(barcodes, "S")
            for name, column in FEATURES.assign(genome="hg").items():
                file[f"matrix/features/{name}"] = np.array(column.tolist(), "S")
        cells = scanpy.io.read_10x_h5(path, gex_only=False)
    else:
        path.mkdir()
        with gzip.open(path / "matrix.mtx.gz", "wb") as file:
            mmwrite(file, counts)
        pd.Series(barcodes).to_csv(path / "barcodes.tsv.gz", header=False, index=False)
        FEATURES.to_csv(path / "features.tsv.gz", sep="\t", header=False, index=False)
        cells = scanpy.io.read_10x_mtx(path, gex_only=False, make_unique=False)
    genes = cells[:, :3].copy()
    genes.var_names_make_unique()
    return genes, cells[:, 3:].to_df()


@pytest.mark.parametrize("name", ["folder", "matrix.h5"])
def test_10x_keeps_the_names_of_antibodies_and_repeated_genes(tmp_path, name):
    genes, antibodies = write_10x(tmp_path / name)
    stored, back = swept_in_shell(name, "--use", "antibody capture")
    for data in (stored, ss.load(name, use="antibody capture")):
        assert data.source.variables == tuple(genes.var_names) == ("TBCE", "CD4", "TBCE-1")
        assert data.prepared.names == ("CD4", "HLA-A/B")
        np.testing.assert_array_equal(data.features, antibodies)
    assert back.var["gene_ids"].to_dict() == genes.var["gene_ids"].to_dict()
    assert back.obsm["Antibody Capture"].to_dict() == antibodies.to_dict()
    back.obsm["Antibody Capture"] = antibodies.iloc[:, ::-1]
    np.testing.assert_array_equal(stored.like(back).features, antibodies)


def test_names_may_be_quoted_as_r_writes_them(tmp_path):
    genes, _ = write_10x(tmp_path / "folder")
    quoted = {"sep": "\t", "quoting": csv.QUOTE_ALL}
    FEATURES.to_csv("folder/features.tsv.gz", header=False, index=False, **quoted)
    genes.to_df().T.to_csv("exprMatrix.csv", **quoted)
    for data in map(ss.load, ("folder", "exprMatrix.csv")):
        assert data.source.variables == tuple(genes.var_names)
        assert (data.matrix("X") != genes.X).nnz == 0


def test_a_study_that_numbered_its_genes_otherwise_holds_the_same_rows(tmp_path):
    write_10x(tmp_path / "folder")
    source, names = ss.load("folder").source, ("TBCE", "CD4", "TBCE_2")
    mark = fingerprint_of(source.table, source.matrices, names)
    StoredStudy.for_source(replace(source, variables=names, fingerprint=mark), "s.study")
    assert ss.sweep("folder", "kmeans", k=[2], out="s.study").number == 1


@pytest.mark.parametrize("name", ["cells.zarr", "unnamed", "cells.zarr.zip"])
@pytest.mark.parametrize("version", [2, 3])
def test_a_zarr_store_is_read_as_its_h5ad(name, version):
    cells = counted_cells(30, 60)
    cells.obs["type"] = pd.Categorical(["T", "B"] * 15)
    cells.write_h5ad("cells.h5ad")
    anndata.io.write_elem(zarr.open_group("unnamed", mode="w", zarr_format=version), "/", cells)
    if name.endswith(".zip"):
        shutil.make_archive("cells.zarr", "zip", "unnamed")
    elif name != "unnamed":
        shutil.move("unnamed", name)
    assert ss.load(name).source.fingerprint == ss.load("cells.h5ad").source.fingerprint


def test_a_zarr_store_of_something_else_is_refused():
    zarr.open_group("image.zarr", mode="w").create_array("0", data=np.eye(3))
    with pytest.raises(ss.InputError, match="no AnnData"):
        ss.load("image.zarr")


FILLS_THE_DISK = """
import pathlib, resource, sweepscope as ss
study, out = ss.open_study("s.study"), pathlib.Path("out.h5ad")
whole = study.export(out).read_bytes()
for room in (0, 900, *range(5_000, len(whole), len(whole) // 4), len(whole) - 1):
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, resource.RLIM_INFINITY))
    try:
        study.export(out)
    except OSError as error:
        print(error, out.read_bytes() == whole)
    else:
        print("written")
"""


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
def test_an_h5ad_that_does_not_fit_on_the_disk_loses_nothing(tmp_path):
    ss.sweep(with_slashes(), "kmeans", k=[2], out="s.study")
    done = subprocess.run([sys.executable, "-c", FILLS_THE_DISK], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert set(done.stdout.splitlines()) == {
        "[Errno 27] Cannot write out.h5ad: File too large True"
    }
    assert sorted(each.name for each in tmp_path.iterdir()) == ["out.h5ad", "s.study"]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs Linux")
def test_hdf5_can_read_back_what_a_full_disk_refused():
    with _Forbearing(Path("/dev/full")) as file:
        file.write(b"heap")
        file.readinto(back := bytearray(6))
    assert (back, file.failure.strerror) == (b"heap\0\0", "No space left on device")
