"""Prepares a dataset's features, and applies a stored preparation to new rows."""

from dataclasses import replace

import numpy as np
from scipy import sparse

from sweepscope import limits
from sweepscope.data.arrays import dense, entries, float_type, unit_rows
from sweepscope.data.arrays.metric import ON_UNIT_VECTORS, Metric
from sweepscope.data.columns.names import share_a_unit
from sweepscope.data.columns.numbers import is_coded
from sweepscope.data.columns.places import earth_centred
from sweepscope.data.encoder.vectors import Encoder, encode, known_vectors
from sweepscope.data.prepare import baskets, columns, expression
from sweepscope.data.prepare.refining import refined
from sweepscope.data.prepare.scaling import scaled
from sweepscope.data.records import Prepared, Transform
from sweepscope.data.selection.view import SourceView
from sweepscope.data.wording import counted, option
from sweepscope.errors import InputError, listed
from sweepscope.execution import stage

LARGEST_VALUE = 1e150
NO_WORDS = {"no", "n", "false", "f"}


def prepare(data: SourceView) -> Prepared:
    if not data.has_features:
        raise InputError(_no_features(data))
    on_earth = data.basis.kind == "places" and data.roles.lon
    if on_earth and data.recipe.metric in (None, "great_circle"):
        note = "Distances are great-circle, so eps is in metres."
        centred = earth_centred(np.asarray(data.places))
        return Prepared(centred, ("x", "y", "z"), "great_circle", "metres", (note,))
    usual = "cosine" if data.recipe.encoder else data.recipe.prior.metric
    metric = data.recipe.metric or usual or "euclidean"
    if metric == "jaccard":
        prepared = _from_sets(data)
    elif data.recipe.encoder:
        prepared = refined(data, _from_texts(data, data.recipe.encoder))
    else:
        prepared = _from_expression(data) if _needs_recipe(data) else _from_values(data)
        prepared = refined(data, prepared)
    notes, unit = [*prepared.notes, *data.basis.notes], prepared.unit
    values = laid_out(prepared.values, metric)
    if metric in ON_UNIT_VECTORS:
        unit = f"{metric} distance"
        if flat := len(values) - int(values.any(axis=1).sum()):
            notes.append(f"{counted(flat, 'row')} had no direction, and lie 0.5 from all others.")
    if metric != "euclidean":
        notes.append(f"Distances are {metric}.")
    return replace(prepared, values=values, metric=metric, unit=unit, notes=tuple(notes))


def laid_out(values: np.ndarray, metric: Metric) -> np.ndarray:
    """The rows, placed so that the metric follows from a straight distance."""
    if metric == "correlation":
        flat = values.min(axis=1) == values.max(axis=1)
        values = values - values.mean(axis=1, keepdims=True)
        values[flat] = 0
    if metric in ("cosine", "correlation"):
        values = unit_rows(values)
    return np.ascontiguousarray(values)


def given_values(
    data: SourceView, known: columns.Categories | None = None
) -> tuple[np.ndarray, tuple[str, ...], columns.Categories]:
    """The basis as dense floats in its own units, their names, and the categories among them."""
    values, names, categories = _as_written(data, known)
    if data.recipe.codes:
        values = values.copy()
        for name, column in zip(names, values.T, strict=True):
            column[is_coded(column, data.recipe.codes.get(name, ()))] = np.nan
    return values, names, categories


def _as_written(
    data: SourceView, known: columns.Categories | None
) -> tuple[np.ndarray, tuple[str, ...], columns.Categories]:
    basis = data.basis
    if basis.kind == "places":
        return np.asarray(data.places), basis.columns, {}
    if basis.kind == "columns":
        if not known and (block := data.plain_block()) is not None:
            return block, basis.columns, {}
        return columns.encode(map(data.column, basis.columns), data.decimal, known)
    matrix = data.matrix(basis.key)
    size = matrix.shape[0] * matrix.shape[1]
    limits.require_within(size, limits.DENSE_VALUES, "values", "Reduce the columns first.")
    values = dense(matrix).astype(float_type(matrix.dtype), copy=False)
    return values, data.source.names_of(basis.key), {}


def _needs_recipe(data: SourceView) -> bool:
    return data.basis.kind == "expression" and expression.needs_recipe(data.source, data.basis.key)


def _from_expression(data: SourceView) -> Prepared:
    if data.recipe.scale in ("log", "robust"):
        raise InputError(
            f"Counts of genes and wide sparse matrices have their own preparation, so they take "
            f"no {option('scale', data.recipe.scale)}. Leave it out, or give standard or none."
        )
    with stage("Preparing features", 1):
        values, transform, notes = expression.fit_expression(data)
    components = tuple(f"PC{at + 1}" for at in range(values.shape[1]))
    reduced = transform.components is not None
    names = components if reduced else transform.inputs
    unit = "principal component units" if reduced else "scaled units"
    return Prepared(values, names, unit=unit, notes=tuple(notes), transform=transform)


def _from_texts(data: SourceView, encoder: Encoder) -> Prepared:
    values = encode(data.texts or [], encoder, known_vectors(data.source, encoder))
    names = tuple(f"meaning_{at + 1}" for at in range(values.shape[1]))
    note = f"The features are the meanings of the texts: {len(names)} numbers from {encoder.title}."
    return Prepared(values, names, notes=(note,))


def _from_values(data: SourceView) -> Prepared:
    values, names, categories = given_values(data)
    fill, notes = columns.fit_fill(values, names)
    values = columns.filled(values, fill)
    if (largest := max(float(values.max()), -float(values.min()))) > LARGEST_VALUE:
        raise InputError(
            t"Column {names[np.abs(values).max(axis=0).argmax()]!r} holds {largest:g,row}, too "
            t"large to measure distances with. If it marks a missing value, leave the field empty."
        )
    transform = Transform(data.basis.columns or names, categories, fill=fill)
    what = f"{data.basis.key} ({counted(len(names), 'column')})"
    what = what if data.basis.key else listed(data.basis.columns)
    given = Prepared(values, names, notes=tuple(notes), transform=transform)
    table = data.basis.kind == "columns"
    scale = data.recipe.scale or (
        None if table and not share_a_unit(data.basis.columns) else "none"
    )
    return scaled(given, scale, what, weigh=table and not data.roles.columns)


def given_sets(
    data: SourceView, known: columns.Categories | None = None
) -> tuple[sparse.csr_array, Transform]:
    """The items that each row holds. A missing value is no item, and nor is a "no"."""
    basis = data.basis
    categories: columns.Categories
    if basis.key:
        values, names, categories = data.matrix(basis.key), data.source.names_of(basis.key), {}
    else:
        values, names, categories = given_values(data, known)
        absent = {
            f"{n}={v}" for n, found in categories.items() for v in found if v.lower() in NO_WORDS
        }
        values = values * np.array([name not in absent for name in names])
    if (entries(values) < 0).any():
        raise InputError(
            "Jaccard compares which items rows hold, given as 0 and 1, counts or categories, but "
            f"some values are negative. Name the items with {option('columns')}."
        )
    return baskets.as_sets(values), Transform(basis.columns or names, categories)


def _from_sets(data: SourceView) -> Prepared:
    sets, transform = given_sets(data)
    if sets.nnz == len(data) * (sets.shape[1] - 1) and not transform.categories:
        raise InputError(
            "Jaccard compares which items rows hold, but no value is 0, so all rows would be "
            f"alike. For measurements, leave out {option('metric')}."
        )
    transform, notes = baskets.fit_sets(sets, transform)
    values = baskets.place_sets(sets, transform)
    said = f"Each row is the set of its items with a value above 0: {listed(transform.inputs)}."
    names = tuple(f"jaccard_{at + 1}" for at in range(values.shape[1]))
    return Prepared(values, names, notes=(said, *notes), transform=transform)


def _no_features(data: SourceView) -> str:
    if not data.roles.text:
        return (
            f"{data.source.name} has no columns of measurements. {' '.join(data.basis.notes)} "
            f"Name the features with {option('columns')}, or documents with {option('text')}."
        )
    places = f", or group by place with {option('use', 'places')}" if data.roles.place else ""
    return (
        "This dataset has text but no numeric features. Find topics with the method nmf, group by "
        f"meaning with {option('encoder', 'auto')}, or name features with "
        f"{option('columns')}{places}."
    )
