"""Writes the source as h5ad, with results in `obs` and `obsm` where scanpy looks for them."""

from functools import partial
from pathlib import Path
from typing import Any

import anndata
import numpy as np
import pandas as pd

from sweepscope.data.arrays import dense
from sweepscope.data.columns.names import distinct
from sweepscope.data.columns.values import as_categories
from sweepscope.data.dataset import Dataset
from sweepscope.data.readers.annotated import MAPPINGS
from sweepscope.data.readers.frames import storable
from sweepscope.data.readers.remainder import part_of
from sweepscope.data.source import MAIN, RAW, Source
from sweepscope.study.export.hdf5 import write_cells

WIDEST_TABLE = 1_000


def write_h5ad(
    data: Dataset, results: dict[str, pd.Series], maps: dict[str, np.ndarray], path: Path
) -> None:
    own = data.whole_table.reset_index(drop=True)
    added = [_as_scanpy_plots(column) for column in results.values()]
    obs = pd.concat([own, *added], axis=1)
    names = distinct([*own, *results], ["_index"])
    obs = storable(obs.set_axis(names, axis=1))
    for name in (name for name in obs if obs[name].dtype.kind in "mM"):
        obs[name] = obs[name].astype(str).where(obs[name].notna()).astype("category")
    index = (data.source.table if data.source.kind == "cells" else data.whole_table).index
    obs.index = pd.Index(index.astype(str), name=None if index.name in obs else index.name)
    cells = _to_anndata(data.source, obs)
    keys = distinct((f"X_{name.removeprefix('X_')}" for name in maps), cells.obsm)
    cells.obsm.update(zip(keys, maps.values(), strict=True))
    write_cells(cells, path)


def _as_scanpy_plots(column: pd.Series) -> pd.Series:
    """Groups as categories of text, which scanpy draws with a legend and not a colour bar."""
    is_groups = column.dtype.kind in "iu" or isinstance(column.dtype, pd.CategoricalDtype)
    return pd.Series(as_categories(column)) if is_groups else column


def _to_anndata(source: Source, obs: pd.DataFrame) -> Any:
    """All that the source holds, with `obs` as its table."""
    rest = partial(part_of, source)
    matrices: dict[str, Any] = dict(source.matrices)
    tables = rest("tables")
    main, raw = matrices.pop(MAIN, None), matrices.pop(RAW) if source.raw_variables else None
    layers = {own: matrices.pop(key) for key, own in rest("layer_keys").items() if key in matrices}
    for key, names in source.column_names.items():
        if len(names) <= WIDEST_TABLE:
            matrices[key] = pd.DataFrame(dense(matrices[key]), obs.index, list(names))
    own_keys = rest("map_keys")
    maps = {own_keys.get(key, key): each for key, each in matrices.items()}
    for key, each in rest("obsm").items():
        maps[key] = each.set_axis(obs.index) if isinstance(each, pd.DataFrame) else each
    obs = obs.assign(**{name: each for name, each in rest("obs").items() if name in obs})
    var = tables.get("var")
    if var is None and main is not None:
        var = pd.DataFrame(index=list(source.names_of(MAIN)))
    mappings: dict[str, Any] = {part: rest(part) for part in MAPPINGS}
    cells = anndata.AnnData(main, obs, var, obsm=maps, layers=layers, **mappings)
    if raw is not None:
        raw_var = tables.get("raw_var", pd.DataFrame(index=list(source.raw_variables)))
        cells.raw = anndata.AnnData(raw, obs[[]], raw_var, varm=rest("raw_varm"))
    return cells
