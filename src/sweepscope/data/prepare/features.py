"""Prepares a dataset's features, and applies a stored preparation to new rows."""

from dataclasses import replace

import numpy as np

from sweepscope import limits
from sweepscope.data.arrays import dense, float_type, unit_rows
from sweepscope.data.dataset import Dataset
from sweepscope.data.metric import Metric
from sweepscope.data.names import vector_among
from sweepscope.data.numbers import is_coded
from sweepscope.data.places import earth_centred
from sweepscope.data.prepare import columns, expression
from sweepscope.data.prepare.records import Prepared, Transform
from sweepscope.data.prepare.refining import refined
from sweepscope.data.wording import counted, option
from sweepscope.errors import InputError, listed
from sweepscope.execution import stage

AXES = ({"x", "y"}, {"x", "y", "z"})
LARGEST_VALUE = 1e150
SQUARABLE = 1e12
"""Squares of larger values, or of their inverses, come near the limits of float32."""


def prepare(data: Dataset) -> Prepared:
    if not data.has_features:
        raise InputError(_no_features(data))
    on_earth = data.basis.kind == "places" and data.roles.lon
    if on_earth and data.recipe.metric in (None, "great_circle"):
        note = "Distances are great-circle, so eps is in metres."
        centred = earth_centred(np.asarray(data.places))
        return Prepared(centred, ("x", "y", "z"), "great_circle", "metres", (note,))
    prepared = _from_expression(data) if _needs_recipe(data) else _from_values(data)
    prepared = refined(data, prepared)
    metric = data.recipe.metric or data.recipe.prior.metric or "euclidean"
    notes, unit = [*prepared.notes, *data.basis.notes], prepared.unit
    values = laid_out(prepared.values, metric)
    if metric in ("cosine", "correlation"):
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
    data: Dataset, known: columns.Categories | None = None
) -> tuple[np.ndarray, tuple[str, ...], columns.Categories]:
    """The basis as dense floats in its own units, their names, and the categories among them."""
    values, names, categories = _as_written(data, known)
    if data.recipe.codes:
        values = values.copy()
        for name, column in zip(names, values.T, strict=True):
            column[is_coded(column, data.recipe.codes.get(name, ()))] = np.nan
    return values, names, categories


def _as_written(
    data: Dataset, known: columns.Categories | None
) -> tuple[np.ndarray, tuple[str, ...], columns.Categories]:
    basis = data.basis
    if basis.kind == "places":
        return np.asarray(data.places), basis.columns, {}
    if basis.kind == "columns":
        if not known and (block := data.plain_block()) is not None:
            return block, basis.columns, {}
        return columns.encode(map(data.column, basis.columns), data.decimal, known)
    matrix = data.matrix(basis.key)
    cells = matrix.shape[0] * matrix.shape[1]
    limits.require_within(cells, limits.DENSE_CELLS, "values", "Reduce the columns first.")
    values = dense(matrix).astype(float_type(matrix.dtype), copy=False)
    return values, data.source.names_of(basis.key), {}


def _needs_recipe(data: Dataset) -> bool:
    return data.basis.kind == "expression" and expression.needs_recipe(data.source, data.basis.key)


def _from_expression(data: Dataset) -> Prepared:
    with stage("Preparing features", 1):
        values, transform, notes = expression.fit_expression(data)
    components = tuple(f"PC{at + 1}" for at in range(values.shape[1]))
    reduced = transform.components is not None
    names = components if reduced else transform.inputs
    unit = "principal component units" if reduced else "scaled units"
    return Prepared(values, names, unit=unit, notes=tuple(notes), transform=transform)


def _from_values(data: Dataset) -> Prepared:
    values, names, categories = given_values(data)
    fill, notes = columns.fit_fill(values, names)
    values = columns.filled(values, fill)
    if (largest := max(float(values.max()), -float(values.min()))) > LARGEST_VALUE:
        raise InputError(
            f"Column {names[np.abs(values).max(axis=0).argmax()]!r} holds {largest:g}, too large "
            "to measure distances with. If it marks a missing value, leave the cell empty."
        )
    transform = Transform(data.basis.columns or names, categories, fill=fill)
    what = f"{data.basis.key} ({counted(len(names), 'column')})"
    what = what if data.basis.key else listed(data.basis.columns)
    if categories:
        notes.append(f"Each category of {listed(categories)} became a column of 0 and 1.")
    if (data.recipe.scale or _default_scale(data)) == "none":
        notes.insert(0, f"Features taken as they are: {what}.")
        prepared = Prepared(values, names, notes=tuple(notes), transform=transform)
        return (
            prepared
            if SQUARABLE > largest > 1 / SQUARABLE or not largest
            else _rescaled(prepared, largest)
        )
    indicators = {f"{name}={value}" for name, found in categories.items() for value in found}
    centre, spread = columns.fit_standard(values, np.array([n in indicators for n in names]))
    transform = replace(transform, centre=centre, spread=spread)
    notes.insert(0, f"Features standardised to mean 0 and variance 1: {what}.")
    values = columns.apply_dense(values, transform)
    return Prepared(values, names, "euclidean", "standard deviations", tuple(notes), transform)


def _rescaled(prepared: Prepared, largest: float) -> Prepared:
    unit, width = 10.0 ** np.floor(np.log10(largest)), len(prepared.names)
    transform = replace(prepared.transform, centre=np.zeros(width), spread=np.full(width, unit))
    note = f"They are counted in units of {unit:g}, so that distances can be computed."
    values = columns.apply_dense(prepared.values, transform)
    notes = (*prepared.notes, note)
    return replace(
        prepared, values=values, unit=f"units of {unit:g}", notes=notes, transform=transform
    )


def _default_scale(data: Dataset) -> str:
    names = data.basis.columns
    one_vector = vector_among(names) == names or {name.lower() for name in names} in AXES
    return "standard" if data.basis.kind == "columns" and not one_vector else "none"


def _no_features(data: Dataset) -> str:
    if not data.roles.text:
        return (
            f"{data.source.name} has no columns of measurements. {' '.join(data.basis.notes)} "
            f"Name the features with {option('columns')}, or documents with {option('text')}."
        )
    places = f", or group by place with {option('use', 'places')}" if data.roles.place else ""
    return (
        "This dataset has text but no numeric features. Find topics with the method nmf, or name "
        f"features with {option('columns')}{places}."
    )
