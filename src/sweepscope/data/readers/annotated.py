"""Sources from AnnData."""

import warnings
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import anndata
import h5py
import numpy as np
import pandas as pd
import zarr
from anndata.utils import make_index_unique
from scipy import sparse
from zarr.storage import LocalStore, ZipStore

from sweepscope.data.columns.names import distinct
from sweepscope.data.readers.assemble import assemble, own_matrix, require_size
from sweepscope.data.readers.options import Reading
from sweepscope.data.readers.remainder import packed
from sweepscope.data.source import MAIN, RAW, Source, mark_of
from sweepscope.errors import InputError, listed

MAPPINGS = ("uns", "obsp", "varm", "varp")
OBSM_VAR = "obsm_var"
"""The key in `uns` of a table like `var` for each matrix in `obsm` that has named columns."""


def read_h5ad(path: Path, reading: Reading) -> Source:
    with h5py.File(path) as file:
        _require_size_of(file.get(MAIN))
    return _read(anndata.read_h5ad, path, path.name)


def read_zarr(path: Path, reading: Reading) -> Source:
    with LocalStore(path, read_only=True) if path.is_dir() else ZipStore(path) as store:
        group = zarr.open_group(store, mode="r")
        if "obs" not in group or "var" not in group:
            raise InputError(f"{path.name} is a Zarr store, but holds no AnnData at its root.")
        _require_size_of(group.get(MAIN))
        return _read(anndata.read_zarr, group, path.name)


def _require_size_of(stored: Any) -> None:
    """From the header of a matrix in HDF5 or Zarr."""
    if len(getattr(stored, "shape", ())) == 2:
        require_size(*stored.shape)
    elif stored is not None and "shape" in stored.attrs:
        require_size(*map(int, stored.attrs["shape"]), is_dense=False)


def _read(read: Callable[[Any], Any], where: Any, name: str) -> Source:
    with warnings.catch_warnings():
        # They are about old layouts, which are read well, and repeated names, which we number.
        warnings.simplefilter("ignore")
        cells = read(where)
    return from_anndata(cells, name, copy=False)


def from_anndata(
    cells: Any, name: str = "AnnData", copy: bool = True, notes: tuple[str, ...] = ()
) -> Source:
    require_size(*cells.shape, is_dense=False)
    files = (mark_of(Path(cells.filename)),) if cells.isbacked else ()
    cells = cells.to_memory() if cells.isbacked else cells
    given = {} if cells.X is None else {MAIN: cells.X}
    if cells.raw is not None:
        given[RAW] = cells.raw.X
    maps = {key: each for key, each in cells.obsm.items() if _is_matrix(each)}
    layers = {key: each for key, each in cells.layers.items() if key is not None}
    layer_keys = distinct(layers, [MAIN, RAW])
    map_keys = distinct(maps, [MAIN, RAW, *layer_keys])
    given |= zip([*layer_keys, *map_keys], [*layers.values(), *maps.values()], strict=True)
    matrices = {
        key: own_matrix(each if sparse.issparse(each) else np.asarray(each), key, copy)
        for key, each in given.items()
    }
    rest = {part: dict(getattr(cells, part)) for part in MAPPINGS}
    rest["obsm"] = {
        key: each
        for key, each in cells.obsm.items()
        if key not in maps or isinstance(each, pd.DataFrame)
    }
    rest["tables"] = {"var": cells.var}
    # Parquet, which holds the source's table, keeps only categories that are text.
    rest["obs"] = {
        str(name): column.array
        for name, column in cells.obs.items()
        if column.dtype == "category" and column.cat.categories.dtype.kind in "biuf"
    }
    rest["layer_keys"] = dict(zip(layer_keys, layers, strict=True))
    rest["map_keys"] = dict(zip(map_keys, maps, strict=True))
    if cells.raw is not None:
        rest["tables"]["raw_var"] = cells.raw.var
        rest["raw_varm"] = dict(cells.raw.varm)
    remainder, unwritten = packed(rest)
    if unwritten:
        notes += (f"An h5ad file cannot hold {listed(unwritten)}, so exports will lack that.",)
    return assemble(
        name,
        cells.obs,
        matrices,
        notes,
        kind="cells",
        variables=unique_names(cells.var_names),
        layers=tuple(layer_keys),
        raw_variables=() if cells.raw is None else unique_names(cells.raw.var_names),
        remainder=remainder,
        files=files,
        column_names={
            key: names
            for key, own in zip(map_keys, maps, strict=True)
            if (names := _column_names(cells, own))
        },
    )


def unique_names(names: Iterable[Any]) -> tuple[str, ...]:
    """As scanpy numbers repeated genes: TBCE, TBCE-1."""
    with warnings.catch_warnings():
        # That a number was skipped because its name was taken.
        warnings.simplefilter("ignore")
        return tuple(make_index_unique(pd.Index(list(map(str, names)))))


def _column_names(cells: Any, key: str) -> tuple[str, ...]:
    matrix, described = cells.obsm[key], cells.uns.get(OBSM_VAR, {}).get(key)
    if isinstance(matrix, pd.DataFrame):
        return unique_names(matrix.columns) if matrix.columns.dtype.kind == "O" else ()
    fits = isinstance(described, pd.DataFrame) and len(described) == matrix.shape[1]
    return unique_names(described.index) if fits else ()


def _is_matrix(value: Any) -> bool:
    if isinstance(value, pd.DataFrame):
        return all(
            isinstance(kind, np.dtype | pd.SparseDtype) and kind.kind in "iuf"
            for kind in value.dtypes
        )
    plain = isinstance(value, np.ndarray) or sparse.issparse(value)
    return plain and value.ndim == 2 and value.dtype.kind in "biuf"
