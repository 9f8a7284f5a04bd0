"""Checks the options of `load` against the source, and writes them into a recipe."""

from dataclasses import replace
from typing import Any, get_args

import numpy as np
import pandas as pd

from sweepscope.data.arrays.metric import Metric
from sweepscope.data.columns import names
from sweepscope.data.columns.matching import in_order_of
from sweepscope.data.encoder.vectors import choose_encoder
from sweepscope.data.readers.frames import storable_column
from sweepscope.data.selection.gaps import read_missing
from sweepscope.data.selection.recipe import COLUMNS, NONE, PLACES, Recipe, Scale
from sweepscope.data.selection.view import SourceView
from sweepscope.data.source import TEXT, Source
from sweepscope.data.wording import option
from sweepscope.errors import InputError, unknown
from sweepscope.parameters import Parameter

N_PCS = Parameter("n_pcs", "int", "The number of components.", low=1)
METRIC_ALIASES = {
    "l2": "euclidean",
    "l1": "manhattan",
    "cityblock": "manhattan",
    "pearson": "correlation",
    "haversine": "great_circle",
}


def with_roles(source: Source, recipe: Recipe, given: dict[str, Any]) -> Recipe:
    if {"lon", "lat"} & given.keys() and {"x", "y"} & given.keys():
        raise InputError("Give either lon and lat, or x and y.")
    found: dict[str, Any] = {}
    for role, value in given.items():
        known = _columns(source, recipe)
        if role == "columns" and (key := _matrix_named(source, value, known)):
            recipe, found[role] = replace(recipe, use=key, encoder=None), ()
        elif role in ("columns", "text"):
            found[role] = names.find_all(value, known)
            recipe = (
                replace(recipe, use=None, exclude=(), encoder=None) if role == "columns" else recipe
            )
        elif not pd.api.types.is_scalar(value):
            recipe, found[role] = _with_values(source, recipe, role, value)
        elif role == "id" and _names_index(source, value, known):
            found[role] = None
        else:
            found[role] = names.find(value, known)
    if {"x", "y"} & given.keys():
        found |= {"lon": None, "lat": None}
    elif {"lon", "lat"} & given.keys():
        found |= {"x": None, "y": None}
    roles = replace(recipe.roles, **found)
    for first, second in (("lon", "lat"), ("x", "y")):
        one, other = getattr(roles, first), getattr(roles, second)
        if (one is None) != (other is None) or (one is not None and one == other):
            raise InputError(f"Give both {option(first)} and {option(second)}, as two columns.")
    if not roles.text and _only_documents(source):
        roles = replace(roles, text=(TEXT,))
    return replace(recipe, roles=roles)


def with_choices(source: Source, recipe: Recipe, given: dict[str, Any]) -> Recipe:
    found = dict(given)
    if "use" in given:
        keys = [*source.matrices, *([PLACES] if recipe.roles.place else [])]
        keys += [COLUMNS] if len(source.table.columns) else []
        use = given["use"] if names.alike(given["use"], keys) else f"X_{given['use']}"
        found["use"] = names.find(use if names.alike(use, keys) else given["use"], keys, "matrix")
        found |= {"roles": replace(recipe.roles, columns=()), "encoder": None}
    if "encoder" in given:
        found |= _encoder(source, recipe, given["encoder"])
    if given.get("scale") == "auto":
        found["scale"] = None
    elif given.get("scale", "none") not in get_args(Scale):
        raise unknown("scale", given["scale"], ("auto", *get_args(Scale)))
    if "metric" in given:
        name = str(given["metric"]).lower()
        found["metric"] = names.find(METRIC_ALIASES.get(name, name), get_args(Metric), "metric")
    if "n_pcs" in given:
        found["n_pcs"] = N_PCS.check(given["n_pcs"])
    if "graph" in given and str(given["graph"]).lower() in (NONE, "false"):
        found["graph"] = NONE
    if "correct" in given:
        how = names.find(given["correct"], ["harmony", NONE], "correction")
        found["correct"] = None if how == NONE else how
    if "missing" in given:
        named_codes = read_missing(given["missing"])
        found["missing"] = named_codes and (recipe.missing or ()) + named_codes
    if "exclude" in given:
        named = names.find_all(given["exclude"], _columns(source, recipe))
        found["exclude"] = tuple(dict.fromkeys(recipe.exclude + named))
    recipe = replace(recipe, **found)
    if recipe.roles.columns and set(recipe.roles.columns) <= set(recipe.exclude):
        raise InputError("Every feature column is excluded. Keep at least one.")
    if recipe.encoder and (recipe.scale not in (None, "none") or recipe.metric == "jaccard"):
        wrong = option("metric", "jaccard") if recipe.metric == "jaccard" else option("scale")
        raise InputError(f"Meaning vectors take no {wrong}.")
    if recipe.metric == "jaccard" and found.get("scale") not in (None, "none"):
        raise InputError(f"Jaccard asks only which items a row holds. Leave out {option('scale')}.")
    if recipe.metric == "jaccard" and (recipe.correct or recipe.n_pcs):
        raise InputError(f"Sets take no {option('correct' if recipe.correct else 'n_pcs')}.")
    if recipe.correct and not recipe.roles.batch:
        raise InputError(f"To correct for batches, name their column with {option('batch')}.")
    if source.kind == "cells":
        from sweepscope.data.selection.prior import with_prior

        recipe = with_prior(source, recipe)
    elif recipe.graph not in (None, NONE):
        raise InputError(f"{option('graph')} names a graph in an AnnData, which this is not.")
    on_earth = recipe.roles.lon is not None and SourceView(source, recipe).basis.kind == "places"
    if recipe.metric == "great_circle" and not on_earth:
        raise InputError(f"Great-circle distance needs {option('lon')} and lat as the features.")
    if on_earth and (recipe.correct or recipe.n_pcs):
        raise InputError(f"Places take no {option('correct' if recipe.correct else 'n_pcs')}.")
    if on_earth and recipe.scale not in (None, "none") and recipe.metric is None:
        recipe = replace(recipe, metric="euclidean")
    return recipe


def _encoder(source: Source, recipe: Recipe, asked: Any) -> dict[str, Any]:
    if str(asked).lower() in (NONE, "false"):
        return {"encoder": None, "by_words": True}
    if (texts := SourceView(source, recipe).texts) is None:
        raise InputError(f"An encoder needs text. Name its columns with {option('text')}.")
    roles = replace(recipe.roles, columns=())
    return {"encoder": choose_encoder(asked, texts), "use": None, "roles": roles}


def _only_documents(source: Source) -> bool:
    return source.kind == "documents" or (list(source.table) == [TEXT] and not source.matrices)


def _columns(source: Source, recipe: Recipe) -> list[str]:
    return [*source.table, *(() if recipe.joined is None else recipe.joined)]


def _names_index(source: Source, name: object, known: list[str]) -> bool:
    index = source.table.index.name
    return index is not None and not names.alike(name, known) and bool(names.alike(name, [index]))


def _matrix_named(source: Source, value: Any, known: list[str]) -> str | None:
    """The matrix that `columns` names, as with a Parquet column of vectors."""
    only = value[0] if isinstance(value, list | tuple) and len(value) == 1 else value
    if not isinstance(only, str) or names.alike(only, known):
        return None
    return next(iter(names.alike(only, source.matrices)), None)


def _with_values(source: Source, recipe: Recipe, role: str, values: Any) -> tuple[Recipe, str]:
    """Add a column for a role that was given as a value for each row."""
    ids = SourceView(source, recipe).whole_table.index
    if np.ndim(values) != 1 or len(values) != len(ids):
        raise InputError(
            f"{role} takes a column's name, or one value for each of the {len(ids):,} rows."
        )
    column = pd.Series(in_order_of(ids, values))
    (name,) = names.distinct([role], _columns(source, recipe))
    joined = pd.DataFrame(index=range(len(ids))) if recipe.joined is None else recipe.joined.copy()
    joined[name] = storable_column(column.reset_index(drop=True))
    return replace(recipe, joined=joined), name
