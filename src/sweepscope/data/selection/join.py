"""Adds the columns of a second table to the rows, by id."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from sweepscope.data.columns import names
from sweepscope.data.columns.matching import best_key, match_ids
from sweepscope.data.columns.values import is_numbered
from sweepscope.data.readers import read
from sweepscope.data.readers.frames import storable
from sweepscope.data.readers.options import Reading
from sweepscope.data.selection.recipe import Recipe
from sweepscope.data.selection.view import SourceView
from sweepscope.data.source import Source
from sweepscope.data.wording import option
from sweepscope.errors import InputError, listed

INDEX = "its index"
MOST_CANDIDATES = 20


def with_table(
    source: Source, recipe: Recipe, other: Any, key: str | None, reading: Reading
) -> Recipe:
    second = read(other, reading)
    name = "the joined table" if second.name == "table" else second.name
    own, table = SourceView(source, recipe).whole_table, second.table
    if table.index.name is not None and table.index.name not in table:
        table = table.reset_index()
    numbered = recipe.roles.id is None and is_numbered(own.index)
    key = None if key is None else names.find(key, list(table), f"column in {name}")
    notes = [f"{name}: {note}" for note in second.notes]
    if numbered and key is None:
        positions = _by_position(own, table, name)
        notes.append(f"The rows have no ids, so {name} was joined in row order.")
    else:
        key = key or _key(own.index, table, recipe.roles.id or own.index.name, name)
        positions, unmatched = match_ids(
            own.index, table.index if key == INDEX else table[key], name
        )
        table, notes = table.drop(columns=key, errors="ignore"), notes + unmatched
    fresh = names.distinct(table, own)
    if renamed := [f"{old} as {new}" for old, new in zip(table, fresh, strict=True) if old != new]:
        notes.append(f"Columns of {name} whose names were taken are joined: {listed(renamed)}.")
    added = table.set_axis(fresh, axis=1).reset_index(drop=True).reindex(positions)
    joined = pd.concat([recipe.joined, added.reset_index(drop=True)], axis=1)
    return replace(
        recipe,
        joined=storable(joined),
        join_notes=(*recipe.join_notes, *notes),
        files=recipe.files + second.files,
    )


def _by_position(own: pd.DataFrame, table: pd.DataFrame, name: str) -> np.ndarray:
    """Only for rows that have nothing else to be joined by, such as those of an array."""
    if shared := [each for each in own if names.alike(each, table) and own[each].is_unique]:
        raise InputError(f"To join {name}, name the rows' ids, as in {option('id', shared[0])}.")
    if any(own[each].dtype.kind == "O" and own[each].is_unique for each in own):
        raise InputError(f"To join {name}, name the rows' ids with {option('id')}.")
    if len(table) != len(own):
        raise InputError(
            f"{name} has {len(table):,} rows and the data {len(own):,}, which have no ids to be "
            f"joined by. Name them with {option('id')}, or row numbers with {option('join_id')}."
        )
    if table.index.sort_values().equals(own.index):
        return table.index.get_indexer(own.index)
    return np.arange(len(own))


def _key(ids: pd.Index, table: pd.DataFrame, own_key: Any, name: str) -> str:
    if own_key is not None and (same := names.alike(own_key, table)):
        return same[0]
    candidates = {} if is_numbered(table.index) else {INDEX: table.index}
    candidates |= {each: table[each] for each in table.columns[:MOST_CANDIDATES]}
    return best_key(ids, candidates or {INDEX: table.index}, name, "join_id")
