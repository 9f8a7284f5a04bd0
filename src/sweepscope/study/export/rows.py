"""Exports every source row, in order, with the results that belong to it."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
import pandas as pd

from sweepscope.data.dataset import Dataset
from sweepscope.data.names import distinct
from sweepscope.study.export.files import PathLike, format_of, replacing, require_not_input
from sweepscope.study.export.geojson import write_geojson
from sweepscope.study.export.tables import TABLE_FORMATS, write_table

FORMATS = (*TABLE_FORMATS, ".h5ad", ".geojson")


def export_rows(
    data: Dataset,
    columns: Mapping[str, pd.Series],
    embeddings: Mapping[str, pd.DataFrame],
    path: PathLike,
) -> Path:
    """Write the id, the source's columns, then `columns` and `embeddings`.

    Those are indexed by position in the source; a row that they lack gets empty cells. Integer
    columns are groups. A name that the source already uses gets a number added.
    """
    target = Path(path).expanduser()
    ending = format_of(target, FORMATS)
    require_not_input(data, target)
    every = pd.RangeIndex(len(data.source.table))
    results = {name: _with_gaps(column).reindex(every) for name, column in columns.items()}
    maps = {name: frame.reindex(every).to_numpy() for name, frame in embeddings.items()}
    if ending == ".h5ad":
        from sweepscope.study.export.h5ad import write_h5ad

        with replacing(target) as partial:
            write_h5ad(data, results, maps, partial)
        return target
    table = _rows_table(data, results, maps)
    if ending != ".geojson":
        return write_table(table, target)
    with replacing(target) as partial:
        write_geojson(data, table, partial)
    return target


def _with_gaps(column: pd.Series) -> pd.Series:
    """The column in a type that a missing row does not turn into floats."""
    return column.astype(
        {"i": "Int64", "u": "Int64", "b": "boolean"}.get(column.dtype.kind, column.dtype)
    )


def _rows_table(
    data: Dataset, results: dict[str, pd.Series], maps: dict[str, np.ndarray]
) -> pd.DataFrame:
    own = data.whole_table.copy(deep=False)
    own.index = pd.RangeIndex(len(own))
    if data.roles.id:
        ids = own.pop(data.roles.id)
    else:
        index = data.source.table.index
        ids = pd.Series(
            index, name=distinct([index.name or ("row" if "id" in own else "id")], own)[0]
        )
    added = list(results.items())
    for name, values in maps.items():
        added += [(f"{name}_{at + 1}", pd.Series(axis)) for at, axis in enumerate(values.T)]
    names = distinct((name for name, _ in added), [str(ids.name), *own])
    named = {name: column for name, (_, column) in zip(names, added, strict=True)}
    return pd.DataFrame({ids.name: ids, **dict(own.items()), **named}, copy=False)
