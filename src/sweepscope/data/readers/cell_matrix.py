"""Reads a UCSC Cell Browser matrix, and the metadata and maps that lie beside a cell matrix."""

import io
from dataclasses import replace
from pathlib import Path
from typing import Any

import anndata
import numpy as np
import pandas as pd
from scipy import sparse

from sweepscope.data.columns.matching import match_ids
from sweepscope.data.columns.values import is_numbered
from sweepscope.data.readers.annotated import OBSM_VAR, from_anndata, unique_names
from sweepscope.data.readers.assemble import require_size
from sweepscope.data.readers.content import ending, unpacked
from sweepscope.data.readers.delimited import read_delimited
from sweepscope.data.readers.options import Reading
from sweepscope.data.source import Source, mark_of
from sweepscope.errors import InputError


def read_expr_matrix(path: Path, reading: Reading) -> Source:
    """A row for each gene and a column for each cell, read a line at a time to stay sparse."""
    genes: list[str] = []
    values, cells = [], []
    with io.TextIOWrapper(unpacked(path), reading.encoding or "utf-8-sig") as file:
        first = file.readline().rstrip("\n")
        delimiter = reading.delimiter or max("\t,;", key=first.count)
        header = [name.strip('" ') for name in first.split(delimiter)]
        for line in filter(str.strip, file):
            gene, _, numbers = line.partition(delimiter)
            row = np.loadtxt(
                [numbers.replace("NA", "nan")],
                np.float32,
                delimiter=delimiter,
                ndmin=1,
                quotechar='"',
            )
            if not genes and len(header) == len(row) + 1:
                del header[0]
            if len(row) != len(header):
                raise InputError(f"In {path.name}, {gene} has no value for each of the cells.")
            genes.append(gene.strip('" ').rpartition("|")[2])
            require_size(len(header), len(genes), is_dense=False)
            cells.append(np.flatnonzero(row).astype(np.int32))
            values.append(row[cells[-1]])
    if not genes:
        raise InputError(f"{path.name} has no rows of data.")
    starts = np.cumsum([0, *map(len, cells)])
    parts = (np.concatenate(values), np.concatenate(cells), starts)
    matrix = sparse.csc_array(parts, (len(header), len(genes))).tocsr()
    return from_cell_matrix(path, matrix, header, pd.DataFrame(index=genes), {}, [])


def from_cell_matrix(
    path: Path,
    matrix: sparse.csr_array,
    cells: list[str],
    var: pd.DataFrame,
    extra: dict[str, tuple[Any, pd.DataFrame]],
    notes: list[str],
    others: tuple[Path, ...] = (),
) -> Source:
    """`extra` has a matrix and its `var` for each other type of feature."""
    maps = {kind: counts for kind, (counts, _) in extra.items()}
    uns = {OBSM_VAR: {kind: own for kind, (_, own) in extra.items()}} if extra else {}
    ids = pd.Index(cells)
    if not ids.is_unique:
        raise InputError(t"{path.name} has duplicate ids, such as {ids[ids.duplicated()][0]:row}.")
    obs = pd.DataFrame(index=ids)
    beside = [*path.parent.glob("meta.[tc]sv*"), *path.parent.glob("*.coords.tsv*")]
    beside = sorted(beside) if ending(path) != ".h5" else []
    for file in beside:
        table = read_delimited(file, Reading()).table
        if is_numbered(table.index):
            table = table.set_index(table.columns[0])
        positions, said = match_ids(ids, table.index, file.name)
        table = table.reset_index(drop=True).reindex(positions).set_axis(ids)
        notes += said
        if file.name.startswith("meta."):
            obs = table
        else:
            maps[f"X_{file.name.partition('.coords')[0]}"] = table.to_numpy(float)
    var = var.set_axis(list(unique_names(var.index)))
    name = path.name if ending(path) == ".h5" else path.absolute().parent.name
    source = from_anndata(
        anndata.AnnData(matrix, obs, var, uns, obsm=maps), name, False, tuple(notes)
    )
    return replace(source, files=tuple(map(mark_of, (path, *others, *beside))))
