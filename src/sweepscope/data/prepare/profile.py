"""The values that describe groups to people."""

import numpy as np
import pandas as pd

from sweepscope.data.prepare import columns, expression
from sweepscope.data.prepare.features import given_values
from sweepscope.data.selection.basis import measurements
from sweepscope.data.selection.view import SourceView
from sweepscope.data.source import MAIN, RAW, Matrix


def profile(data: SourceView) -> tuple[tuple[str, ...], Matrix]:
    basis = data.basis
    if basis.kind != "columns" and (key := _genes_key(data)):
        size = expression.library_size_for(expression.state_of(data.source, key))
        return data.source.names_of(key), expression.log_normalised(data.matrix(key), size)
    if basis.kind in ("places", "meaning", "none"):
        others = measurements(data.whole_table, data.roles, data.recipe.exclude)[0]
        if not basis.columns + others:
            return (), np.empty((len(data), 0))
        parts = [data.column(name) for name in others]
        if basis.kind == "places":
            place = np.asarray(data.places).T
            parts[:0] = [pd.Series(v, name=n) for n, v in zip(basis.columns, place, strict=True)]
        values, names, _ = columns.encode(parts, data.decimal)
    else:
        values, names, _ = given_values(data)
    return names, columns.filled(values, columns.fit_fill(values, names)[0])


def _genes_key(data: SourceView) -> str | None:
    """The matrix to take genes from: one that is not scaled, if there is any."""
    source = data.source
    keys = [data.basis.key] if data.basis.kind == "expression" else []
    if source.kind == "cells":
        keys += [key for key in (MAIN, RAW, *source.layers) if key in source.matrices]
    best = min(keys, key=lambda key: expression.state_of(source, key) == "scaled", default=None)
    return None if best == data.basis.key and not expression.needs_recipe(source, best) else best


def gene_log_unit(data: SourceView) -> float | None:
    """What turns the profile into natural logs of expression. None if it holds no such logs."""
    key = None if data.basis.kind == "columns" else _genes_key(data)
    if key is None or expression.state_of(data.source, key) in ("scaled", "not genes"):
        return None
    return expression.log_unit(data.source, key)
