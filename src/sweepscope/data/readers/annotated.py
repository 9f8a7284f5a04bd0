"""Sources from AnnData."""

import io
import warnings
from pathlib import Path
from typing import Any

import anndata
import h5py
import numpy as np
import pandas as pd
from anndata.io import write_elem
from scipy import sparse

from sweepscope.data.marks import mark_of
from sweepscope.data.names import distinct
from sweepscope.data.readers.assemble import assemble, own_matrix, require_size
from sweepscope.data.readers.options import Reading
from sweepscope.data.source import MAIN, RAW, Source
from sweepscope.errors import listed

MAPPINGS = ("uns", "obsp", "varm", "varp")


def read_h5ad(path: Path, reading: Reading) -> Source:
    with h5py.File(path) as file:
        stored = file.get(MAIN)
        if isinstance(stored, h5py.Dataset) and stored.ndim == 2:
            require_size(*stored.shape)
        elif stored is not None and "shape" in stored.attrs:
            require_size(*map(int, stored.attrs["shape"]), is_dense=False)
    with warnings.catch_warnings():
        # They are about old layouts, which are read well, and repeated names, which we report.
        warnings.simplefilter("ignore")
        cells = anndata.read_h5ad(path)
    return from_anndata(cells, path.name, copy=False)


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
    remainder, unwritten = _packed(rest)
    if unwritten:
        notes += (f"An h5ad file cannot hold {listed(unwritten)}, so exports will lack that.",)
    return assemble(
        name,
        cells.obs,
        matrices,
        notes,
        kind="cells",
        variables=tuple(distinct(map(str, cells.var_names))),
        layers=tuple(layer_keys),
        raw_variables=() if cells.raw is None else tuple(distinct(map(str, cells.raw.var_names))),
        remainder=remainder,
        files=files,
    )


def nullable_strings() -> Any:
    """A block in which text with gaps can be written, whatever the caller has set in anndata."""
    return anndata.settings.override(allow_write_nullable_strings=True)


def _is_matrix(value: Any) -> bool:
    if isinstance(value, pd.DataFrame):
        return all(isinstance(kind, np.dtype) and kind.kind in "iuf" for kind in value.dtypes)
    plain = isinstance(value, np.ndarray) or sparse.issparse(value)
    return plain and value.ndim == 2 and value.dtype.kind in "biuf"


def _packed(rest: dict[str, dict[str, Any]]) -> tuple[bytes, list[str]]:
    """The parts as HDF5, and the names of entries that the format has no way to store."""
    buffer, unwritten = io.BytesIO(), []
    with h5py.File(buffer, "w") as file, nullable_strings():
        for part, entries in rest.items():
            write_elem(file, part, {})
            for key, value in entries.items():
                try:
                    write_elem(file[part], key, _with_categories(value))
                except Exception:
                    file[part].pop(str(key), None)
                    unwritten.append(f"{part}[{key!r}]")
    return buffer.getvalue(), unwritten


def _with_categories(value: Any) -> Any:
    """A table's text columns with gaps as categories, which is how h5ad stores them."""
    if not isinstance(value, pd.DataFrame):
        return value
    gappy = [name for name in value if value[name].dtype == object and value[name].hasnans]
    return value.astype(dict.fromkeys(gappy, "category"))
