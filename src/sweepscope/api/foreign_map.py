"""Finds a map that was made elsewhere: in the data, in some of its columns, or in a file."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from sweepscope.api.embedding import given_map
from sweepscope.data.columns.names import find_all
from sweepscope.data.columns.values import as_text, is_numbered
from sweepscope.data.dataset import Dataset
from sweepscope.data.load import load
from sweepscope.data.source import marks_of
from sweepscope.data.wording import counted, option
from sweepscope.errors import InputError, listed

MOSTLY = 0.5
"""A column that holds more than this share of the ids is a column of ids."""


def foreign_map(data: Dataset, embedding: Any) -> tuple[Dataset, np.ndarray]:
    """The coordinates of each row, and the data to measure them against."""
    if embedding is None:
        if len(data.embeddings) != 1:
            held = listed(data.embeddings) or "none; name two columns, or a file"
            raise InputError(f"Name the map with {option('embedding')}. The data has: {held}.")
        (embedding,) = data.embeddings
    elif isinstance(embedding, str | Path) and embedding not in data.embeddings:
        if isinstance(embedding, Path) or Path(embedding).is_file():
            path = Path(embedding).expanduser()
            embedding = _from_file(data, path)
            files = (*data.recipe.files, *marks_of(path))
            data = Dataset(data.source, replace(data.recipe, files=files), data._stored)
        elif "," in embedding:
            return _from_columns(data, embedding)
    return data, given_map(data, embedding)


def _from_columns(data: Dataset, names: str) -> tuple[Dataset, np.ndarray]:
    columns = find_all(names, list(data.whole_table))
    coordinates = given_map(data, load(data, columns=columns, scale="none").features)
    # Left among the features, the map's own columns would flatter it.
    features = [name for name in data.basis.columns if name not in columns]
    if len(features) == len(data.basis.columns):
        return data, coordinates
    if not features:
        raise InputError(
            f"The map's columns are the only features. Name others with {option('columns')}."
        )
    return load(data, columns=features), coordinates


def _from_file(data: Dataset, path: Path) -> np.ndarray:
    """The file's row names, or a column of it that holds the rows' ids, decide the order."""
    given = load(path, scale="none")
    row_names = [] if is_numbered(given.index) else [None]
    unmatched = None
    for name in [*row_names, *given.whole_table]:
        keys = pd.Series(given.ids) if name is None else given.column(name)
        is_id = (
            name in data.whole_table and name not in data.basis.columns and data.roles.id is None
        )
        own = data.column(name) if name and is_id else pd.Series(data.ids)
        theirs, ours = pd.Index(keys.map(as_text)), pd.Index(own.map(as_text))
        named = is_id or not is_numbered(data.index)
        if not (named and theirs.is_unique and ours.is_unique):
            continue
        places = theirs.get_indexer(ours)
        if (places >= 0).mean() > MOSTLY:
            if len(missing := ours[places < 0]):
                raise InputError(
                    f"{path.name} has no coordinates for {counted(len(missing), 'row')}: "
                    f"{listed(missing, 5)}. Leave them out of the data, or add them to the map."
                )
            return load(given, id=name).features[places]
        if keys.dtype.kind == "O":
            unmatched = f"{listed(theirs, 2)}, but the data's are {listed(ours, 2)}"
    if unmatched:
        raise InputError(
            f"The ids in {path.name} are {unmatched}. Make them match, or remove them from the "
            "file if its rows are in the data's order."
        )
    return given.features
