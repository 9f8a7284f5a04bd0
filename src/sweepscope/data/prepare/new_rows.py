"""Gives new rows the roles and the preparation of a dataset's own."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from sweepscope.data.columns import names
from sweepscope.data.columns.places import earth_centred
from sweepscope.data.encoder.vectors import encode, known_vectors
from sweepscope.data.prepare import baskets, columns, expression
from sweepscope.data.prepare.features import given_sets, given_values, laid_out
from sweepscope.data.prepare.refining import refined_alike
from sweepscope.data.prepare.settle import settled
from sweepscope.data.readers import read
from sweepscope.data.readers.options import Reading
from sweepscope.data.records import Prepared, Transform
from sweepscope.data.selection.recipe import PLACES, Recipe, Roles
from sweepscope.data.selection.view import SourceView
from sweepscope.data.source import MAIN, Source
from sweepscope.errors import InputError, listed

FEWEST_SHARED_GENES = 0.5


def with_same_roles(data: SourceView, inputs: tuple[str, ...], new_rows: Any) -> SourceView:
    """`inputs` are the columns that the features were made from."""
    if isinstance(new_rows, SourceView):
        source, joined, chosen = new_rows.source, new_rows.recipe.joined, new_rows.recipe.rows
    else:
        source, joined, chosen = _read_like(data, inputs, new_rows), None, None
    known = [*source.table, *(() if joined is None else joined)]
    # A few new dates may not show the order that the old ones did.
    first = data.timing.first if data.timing else None
    recipe = Recipe(
        _same_roles(data, inputs, known),
        _same_matrix(data, source),
        data.recipe.scale,
        data.recipe.metric,
        joined=joined,
        decimal=data.recipe.decimal,
        dayfirst=None if first is None else first == "day",
        yearfirst=first == "year",
        chosen=chosen,
        encoder=data.recipe.encoder,
    )
    renamed = dict(zip(inputs, recipe.roles.columns, strict=False))
    codes = {renamed.get(name, name): found for name, found in data.recipe.codes.items()}
    return settled(SourceView, source, recipe, codes)


def _read_like(data: SourceView, wanted: tuple[str, ...], new_rows: Any) -> Source:
    """New rows as a source. Bare values stand for the feature columns or documents, in order."""
    reading = Reading(decimal=data.recipe.decimal)
    source = read(new_rows, reading)
    if wanted and source.kind == "array" and MAIN in source.matrices:
        values = source.matrices[MAIN]
        if values.shape[1] != len(wanted) or sparse.issparse(values):
            raise InputError(f"The new rows need a column for each of: {listed(wanted)}.")
        return read(pd.DataFrame(values, columns=list(wanted)), reading)
    return source


def _same_roles(data: SourceView, inputs: tuple[str, ...], known: list[str]) -> Roles:
    """Only the features must be there, or the text if the rows are grouped by it."""
    old = data.roles
    needed = old.text if data.basis.of_text else inputs
    if data.basis.of_text and known == ["text"]:
        return Roles(text=("text",))

    def same(name: str | None) -> str | None:
        present = name is not None and (name in needed or names.alike(name, known))
        return names.find(name, known, "column in the new rows") if present else None

    single = {role: same(getattr(old, role)) for role in ("label", "batch", "lon", "lat", "x", "y")}
    roles = replace(Roles(id=same(old.id)), **single)  # type: ignore[arg-type]
    if len(roles.place) == 1:
        roles = replace(roles, lon=None, lat=None, x=None, y=None)
    features = needed if data.basis.kind == "columns" else ()
    return replace(
        roles,
        time=same(old.time),
        columns=tuple(filter(None, map(same, features))),
        text=tuple(filter(None, map(same, old.text))),
    )


def _same_matrix(data: SourceView, source: Source) -> str | None:
    key = data.basis.key
    if not key:
        return PLACES if data.basis.kind == "places" else None
    if key in source.matrices:
        return key
    if source.kind != "cells" and len(source.matrices) == 1:
        return next(iter(source.matrices))
    raise InputError(f"The features came from the matrix {key}, which the new rows do not have.")


def prepared_alike(data: SourceView, old: Prepared, new: SourceView) -> Prepared:
    transform = old.transform
    renamed = dict(zip(transform.inputs, new.basis.columns, strict=False))
    known = {renamed[name]: found for name, found in transform.categories.items()}
    if old.metric == "jaccard":
        sets = given_sets(new, known)[0]
        if new.basis.key:
            sets = sets[:, np.append(_positions(data, new, transform, share=1), -1)]
        values = baskets.place_sets(sets, transform)
    elif old.metric == "great_circle":
        values = earth_centred(np.asarray(new.places))
    elif encoder := data.recipe.encoder:
        # A copy, since the study keeps the vectors of its own rows only.
        values = encode(new.texts or [], encoder, dict(known_vectors(data.source, encoder)))
    elif transform.fill is None:
        values = expression.project(_same_genes(data, new, transform), transform)
    else:
        values = given_values(new, known)[0]
        if new.basis.key:
            values = values[:, _positions(data, new, transform, share=1)]
        values = columns.apply_dense(values, transform)
    values = laid_out(refined_alike(new, values, transform), old.metric)
    return replace(old, values=values.astype(old.values.dtype, copy=False), graph=None)


def _positions(data: SourceView, new: SourceView, transform: Transform, share: float) -> np.ndarray:
    """Where each input is among the new columns, -1 if absent: by name, or else by position."""
    own, theirs = (each.source.names_of(each.basis.key) for each in (data, new))
    by_name = all(each.source.variables and each.basis.kind == "expression" for each in (data, new))
    by_name |= all(each.basis.key in each.source.column_names for each in (data, new))
    if not by_name and len(own) != len(theirs):
        raise InputError(f"The new rows have {len(theirs):,} columns, not {len(own):,}.")
    positions = pd.Index(theirs if by_name else own).get_indexer(list(transform.inputs))
    if np.mean(positions >= 0) < share:
        absent = np.array(transform.inputs)[positions < 0]
        raise InputError(f"The new rows lack {len(absent):,} of the genes used: {listed(absent)}.")
    return positions


def _same_genes(data: SourceView, new: SourceView, transform: Transform) -> sparse.csr_array:
    matrix = new.matrix(new.basis.key)
    before, now = (expression.state_of(each.source, each.basis.key) for each in (data, new))
    told = "not genes" not in (before, now)
    if told and expression.library_size_for(now) != transform.library_size:
        raise InputError(f"The original values were {before}, but the new rows' are {now}.")
    positions = _positions(data, new, transform, FEWEST_SHARED_GENES)
    kept = expression.select(matrix, transform.library_size, np.maximum(positions, 0))
    kept.data[positions[kept.indices] < 0] = 0
    before_unit, unit = (expression.log_unit(each.source, each.basis.key) for each in (data, new))
    kept.data *= unit / before_unit
    return kept
