"""Writes the source as h5ad, with results in `obs` and `obsm` where scanpy looks for them."""

from pathlib import Path

import numpy as np
import pandas as pd

from sweepscope.data.dataset import Dataset
from sweepscope.data.names import distinct
from sweepscope.data.readers.annotated import nullable_strings, to_anndata, with_categories
from sweepscope.data.readers.frames import storable
from sweepscope.data.values import as_categories


def write_h5ad(
    data: Dataset, results: dict[str, pd.Series], maps: dict[str, np.ndarray], path: Path
) -> None:
    own = data.whole_table.reset_index(drop=True)
    added = [_as_scanpy_plots(column) for column in results.values()]
    obs = pd.concat([own, *added], axis=1)
    # In HDF5 a slash starts a new group.
    names = distinct((name.replace("/", "_") for name in [*own, *results]), ["_index"])
    obs = storable(obs.set_axis(names, axis=1))
    for name in (name for name in obs if obs[name].dtype.kind in "mM"):
        obs[name] = obs[name].astype(str).where(obs[name].notna()).astype("category")
    index = (data.source.table if data.source.kind == "cells" else data.whole_table).index
    obs.index = pd.Index(index.astype(str), name=None if index.name in obs else index.name)
    with nullable_strings():
        cells = to_anndata(data.source, with_categories(obs))
        keys = distinct((f"X_{name.removeprefix('X_')}" for name in maps), cells.obsm)
        cells.obsm.update(zip(keys, maps.values(), strict=True))
        cells.write_h5ad(path)


def _as_scanpy_plots(column: pd.Series) -> pd.Series:
    """Groups as categories of text, which scanpy draws with a legend and not a colour bar."""
    is_groups = column.dtype.kind in "iu" or isinstance(column.dtype, pd.CategoricalDtype)
    return pd.Series(as_categories(column)) if is_groups else column
