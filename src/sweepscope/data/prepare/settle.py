"""Settles which rows are in use, and says why any is left out."""

from dataclasses import replace

import numpy as np
import pandas as pd

from sweepscope.data.arrays.distinct import mixed, row_hashes
from sweepscope.data.columns.names import folded
from sweepscope.data.columns.numbers import notation_notes
from sweepscope.data.prepare.features import given_sets
from sweepscope.data.selection.gaps import codes_notes, find_codes
from sweepscope.data.selection.recipe import Codes, Recipe
from sweepscope.data.selection.view import SourceView
from sweepscope.data.source import Source
from sweepscope.data.text.cleaning import cleaned
from sweepscope.data.wording import counted, option
from sweepscope.errors import InputError, listed


def settled[View: SourceView](
    kind: type[View], source: Source, recipe: Recipe, codes: Codes | None = None
) -> View:
    """The recipe's chosen rows, less those that cannot be used.

    `codes` for missing values are found in the rows, unless they are given.
    """
    data = kind(source, replace(recipe, rows=recipe.chosen, notes=()))
    _require_ids(data)
    data.recipe = replace(data.recipe, codes=find_codes(data) if codes is None else codes)
    notes = _time_notes(data) + _spelling_notes(data) + _number_notes(data)
    notes += _empty_set_notes(data)
    keep = np.ones(len(data), bool)
    lacks = {"places": "usable coordinates", "meaning": "text"}
    lack = lacks.get(data.basis.kind, "value in any feature")
    reasons = {f"no {lack}": _unusable(data)}
    if recipe.drop_duplicates:
        reasons["the same values as an earlier row"] = repeats(data)
    for reason, flagged in reasons.items():
        if (dropped := flagged & keep).any():
            keep &= ~dropped
            notes.append(
                f"Left out, but kept in the export: {counted(int(dropped.sum()), 'row')} with "
                f"{reason} (id {listed(data.ids[dropped], 5)})."
            )
    if not keep.any():
        raise InputError(f"Every row of {source.name} has no {lack}.")
    if data.places is not None and (unplaced := np.isnan(data.places[keep, 0]).sum()):
        notes.append(f"Not on the map: {counted(int(unplaced), 'row')} with no usable coordinates.")
    if keep.all():
        # The same rows, so what the checks have worked out still holds.
        data.recipe = replace(data.recipe, notes=tuple(notes))
        return data
    return kind(source, replace(data.recipe, rows=data.rows[keep], notes=tuple(notes)))


def _require_ids(data: SourceView) -> None:
    ids = data.whole_table.index
    where = f"Column {data.roles.id!r}" if data.roles.id else f"The index of {data.source.name}"
    fix = f"Make them unique, or name another column with {option('id')}."
    if ids.hasnans:
        missing = np.flatnonzero(ids.isna()) + 1
        raise InputError(f"{where} has no id in row {listed(missing, 5)}. Give every row one.")
    if not ids.is_unique:
        repeated = ids[ids.duplicated()].unique()
        raise InputError(t"{where} has duplicate ids: {listed(repeated, 5):row}. {fix}")


def _time_notes(data: SourceView) -> list[str]:
    notes = data.timing.notes if data.timing else []
    if data.times is None or not (undated := np.isnat(data.times)).any():
        return list(notes)
    return [
        *notes,
        f"Column {data.roles.time!r} gives no time for {counted(int(undated.sum()), 'row')} "
        f"(id {listed(data.ids[undated], 5)}).",
    ]


def _number_notes(data: SourceView) -> list[str]:
    kinds = data.whole_table.dtypes[list(data.basis.columns)]
    written = (data.column(str(name)) for name, kind in kinds.items() if kind.kind == "O")
    return [note for each in written for note in notation_notes(each)] + codes_notes(
        data.recipe.codes
    )


def _empty_set_notes(data: SourceView) -> list[str]:
    if data.recipe.metric != "jaccard" or not data.has_features:
        return []
    if not len(empty := given_sets(data)[0][:, [-1]].nonzero()[0]):
        return []
    return [
        f"No item at all, so at a distance of 1 from every row with any: "
        f"{counted(len(empty), 'row')} (id {listed(data.ids[empty], 5)})."
    ]


def _spelling_notes(data: SourceView) -> list[str]:
    """Such categories are kept apart, since a and A or CD4+ and CD4- may well be different."""
    notes = []
    for name, found in ((data.roles.label, data.labels), (data.roles.batch, data.batches)):
        spellings: dict[str, list[str]] = {}
        for each in () if found is None else found.categories:
            spellings.setdefault(folded(each).rstrip("."), []).append(repr(each))
        if close := [" and ".join(each) for each in spellings.values() if len(each) > 1]:
            notes.append(f"In column {name!r}, these count as different: {listed(close, 3)}.")
    return notes


def _unusable(data: SourceView) -> np.ndarray:
    basis = data.basis
    if basis.kind == "places":
        return np.isnan(np.asarray(data.places)[:, 0])
    if basis.kind == "meaning":
        return np.array([not text for text in cleaned(data.texts or [], as_prose=True)])
    if basis.kind == "matrix" and isinstance(matrix := data.matrix(basis.key), np.ndarray):
        return np.logical_not(np.isfinite(matrix).any(axis=1))
    empty = np.full(len(data), basis.kind == "columns" and data.recipe.metric != "jaccard")
    categories, measured = [], False
    for name in basis.columns:
        if not empty.any():
            break
        if (numbers := data.numbers(name)) is None:
            categories.append(name)
        else:
            empty, measured = empty & ~np.isfinite(numbers), True
    # Categories that nobody named may get no weight, so they alone do not place a row.
    for name in categories if data.roles.columns or not measured else ():
        empty &= data.column(name).isna().to_numpy()
    return empty


def repeats(data: SourceView) -> np.ndarray:
    """A mask of the rows whose features and text equal those of an earlier row."""
    basis = data.basis
    block = data.matrix(basis.key) if basis.key else data.plain_block() if basis.columns else None
    hashes = np.zeros(len(data), np.uint64) if block is None else row_hashes(block)
    said = np.full(len(data), block is not None)
    for column in map(data.column, (basis.columns if block is None else ()) + data.roles.text):
        hashes = mixed(mixed(hashes) + pd.factorize(column)[0].astype(np.uint64))
        said |= column.notna().to_numpy()
    return pd.Index(hashes).duplicated() & said
