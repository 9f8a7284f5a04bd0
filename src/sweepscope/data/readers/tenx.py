"""Reads the matrices of 10x Genomics Cell Ranger, versions 2 and 3, as folders and as .h5."""

import csv
from pathlib import Path

import h5py
import numpy as np
import pandas as pd
from scipy import sparse

from sweepscope.data.arrays import compact
from sweepscope.data.columns.names import find
from sweepscope.data.readers.assemble import require_size, require_stored
from sweepscope.data.readers.cell_matrix import from_cell_matrix
from sweepscope.data.readers.content import text_of
from sweepscope.data.readers.numpy_files import market_matrix
from sweepscope.data.readers.options import Reading
from sweepscope.data.source import Source
from sweepscope.data.wording import option
from sweepscope.errors import InputError, listed

GENES = "Gene Expression"


def read_tenx_h5(path: Path, reading: Reading) -> Source:
    with h5py.File(path) as file:
        if "obs" in file:
            from sweepscope.data.readers.annotated import read_h5ad

            return read_h5ad(path, reading)
        groups = [
            key for key, each in file.items() if isinstance(each, h5py.Group) and "indptr" in each
        ]
        if not groups:
            raise InputError(f"{path.name} is HDF5, but neither a 10x matrix nor h5ad.")
        group = file["matrix" if "matrix" in groups else _one_genome(groups, reading, path.name)]
        genes, cells = map(int, group["shape"])
        require_size(cells, genes, is_dense=False)
        require_stored(len(group["data"]))
        parts = tuple(group[part][:] for part in ("data", "indices", "indptr"))
        fields = {"name": "gene_names", "gene_ids": "genes"}
        if "features" in group:
            fields = {"name": "name", "gene_ids": "id", "feature_types": "feature_type"}
            fields = {to: f"features/{key}" for to, key in (fields | {"genome": "genome"}).items()}
        var = pd.DataFrame({to: _texts(group[key]) for to, key in fields.items() if key in group})
        barcodes = _texts(group["barcodes"])
    return _source(path, compact(sparse.csr_array(parts, (cells, genes))), barcodes, var, reading)


def read_tenx_folder(matrix: Path, reading: Reading) -> Source:
    """`matrix` is matrix.mtx, beside its barcodes and genes, which share any prefix that it has."""
    barcodes, genes = companion(matrix, "barcodes"), companion(matrix, "features", "genes")
    if barcodes is None or genes is None:
        lacking = "features.tsv or genes.tsv" if barcodes else "barcodes.tsv"
        raise InputError(f"{matrix.name} needs its {lacking} in the same folder.")
    var = pd.DataFrame([row[:3] for row in _rows(genes)])
    var.columns = pd.Index(["gene_ids", "name", "feature_types"][: var.shape[1]])
    var["name"] = var.get("name", var["gene_ids"])
    names = [row[0] for row in _rows(barcodes)]
    counts = sparse.csr_array(market_matrix(matrix, transposed=True))
    if counts.shape != (len(names), len(var)):
        raise InputError(
            f"{matrix.name} has {counts.shape[0]:,} cells and {counts.shape[1]:,} genes, but the "
            f"files beside it list {len(names):,} and {len(var):,}. They belong to another matrix."
        )
    return _source(matrix, counts, names, var, reading, (barcodes, genes))


def companion(matrix: Path, *stems: str) -> Path | None:
    prefix = matrix.name.partition("matrix.mtx")[0]
    names = (f"{prefix}{stem}.tsv{packed}" for stem in stems for packed in ("", ".gz"))
    return next((path for path in map(matrix.with_name, names) if path.is_file()), None)


def _rows(path: Path) -> list[list[str]]:
    """The cells may be quoted, as R writes them."""
    rows = csv.reader(filter(str.strip, text_of(path)[0].splitlines()), delimiter="\t")
    return [[cell.strip() for cell in row] for row in rows]


def _texts(stored: h5py.Dataset) -> list[str]:
    return stored.asstr("utf-8")[:].tolist()


def _one_genome(genomes: list[str], reading: Reading, name: str) -> str:
    if reading.genome is None and len(genomes) > 1:
        raise InputError(
            f"{name} holds several genomes: {listed(genomes)}. Choose one, as in "
            f"{option('genome', genomes[0])}."
        )
    return find(reading.genome or genomes[0], genomes, "genome")


def _source(
    path: Path,
    counts: sparse.csr_array,
    barcodes: list[str],
    var: pd.DataFrame,
    reading: Reading,
    others: tuple[Path, ...] = (),
) -> Source:
    """Genes make the matrix. Antibodies, guides and peaks go to .obsm, each by its type."""
    counts.check_format()
    types = var["feature_types"] if "feature_types" in var else pd.Series(GENES, var.index)
    main = GENES if (types == GENES).any() else types.iloc[0]
    var = var.set_index("name").rename_axis(None)
    apart = {kind: np.flatnonzero(types == kind) for kind in types.unique() if kind != main}
    extra = {kind: (counts[:, columns], var.iloc[columns]) for kind, columns in apart.items()}
    keep = (types == main).to_numpy()
    if reading.genome is not None and "genome" in var:
        genomes = list(var["genome"][keep].unique())
        keep = keep & (var["genome"] == find(reading.genome, genomes, "genome")).to_numpy()
    if not keep.all():
        counts, var = counts[:, np.flatnonzero(keep)], var[keep]
    notes = [f"Kept apart from the genes, for {option('use')}: {listed(extra)}."] if extra else []
    return from_cell_matrix(path, counts, barcodes, var, extra, notes, others)
