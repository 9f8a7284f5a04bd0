"""Exports every source row, in order, with the results that belong to it."""

from collections.abc import Iterable, Mapping
from pathlib import Path

import numpy as np
import pandas as pd

from sweepscope.data.columns.names import distinct
from sweepscope.data.dataset import Dataset
from sweepscope.errors import InputError, listed
from sweepscope.study.export.tables import TABLE_FORMATS, write_table
from sweepscope.study.outputs import PathLike, replacing

FORMATS = (*TABLE_FORMATS, ".xlsx", ".h5ad", ".geojson")


def export_rows(
    data: Dataset,
    columns: Mapping[str, pd.Series],
    embeddings: Mapping[str, pd.DataFrame],
    path: PathLike,
    inputs: Iterable[str] = (),
    final: pd.DataFrame | None = None,
    groups: pd.DataFrame | None = None,
) -> Path:
    """Write the id, the columns of `final`, the source's own, then `columns` and `embeddings`.

    Those are indexed by position in the source; a row that they lack gets empty fields. Integer
    columns are groups. A name that the source already uses gets a number added. `inputs` marks
    files to spare besides the dataset's own. A workbook has `groups` as its first sheet.
    """
    target = Path(path).expanduser()
    ending = next((each for each in FORMATS if target.name.lower().endswith(each)), None)
    if ending is None:
        raise InputError(f"Cannot export to {target.name}. End it in one of: {listed(FORMATS)}.")
    every = pd.RangeIndex(len(data.source.table))
    leading = {} if final is None else {str(name): column for name, column in final.items()}
    results = {n: _with_gaps(column).reindex(every) for n, column in {**leading, **columns}.items()}
    maps = {name: frame.reindex(every).to_numpy() for name, frame in embeddings.items()}
    with replacing(target, [*inputs, *data.source.files, *data.recipe.files]) as partial:
        if ending == ".h5ad":
            from sweepscope.study.export.h5ad import write_h5ad

            write_h5ad(data, results, maps, partial)
        elif ending == ".geojson":
            from sweepscope.study.export.geojson import write_geojson

            write_geojson(data, _rows_table(data, results, maps, len(leading)), partial)
        elif ending == ".xlsx":
            from sweepscope.study.export.workbook import write_workbook

            sheets = {} if groups is None else {"Groups": groups.reset_index()}
            sheets["Rows"] = _rows_table(data, results, maps, len(leading))
            write_workbook(sheets, partial, "" if groups is None else "share")
        else:
            write_table(_rows_table(data, results, maps, len(leading)), partial, ending)
    return target


def _with_gaps(column: pd.Series) -> pd.Series:
    """The column in a type that a missing row does not turn into floats."""
    return column.astype(
        {"i": "Int64", "u": "Int64", "b": "boolean"}.get(column.dtype.kind, column.dtype)
    )


def _rows_table(
    data: Dataset, results: dict[str, pd.Series], maps: dict[str, np.ndarray], leading: int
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
    named = [(name, column) for name, (_, column) in zip(names, added, strict=True)]
    ordered = [(ids.name, ids), *named[:leading], *own.items(), *named[leading:]]
    return pd.DataFrame(dict(ordered), copy=False)
