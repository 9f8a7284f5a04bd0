"""Decides what a dataset's features are made from."""

import re
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from sweepscope.data.arrays import is_plain
from sweepscope.data.columns import names
from sweepscope.data.columns.numbers import is_numeric_text
from sweepscope.data.columns.times import packed_dates
from sweepscope.data.columns.values import as_categories
from sweepscope.data.selection.recipe import COLUMNS, PLACES, Recipe, Roles
from sweepscope.data.source import MAIN, Source
from sweepscope.data.wording import option
from sweepscope.errors import InputError, listed

INTEGRATED = re.compile(r"harmony|scvi|scanvi|scanorama|totalvi|mnn|integrated", re.IGNORECASE)
MAP = re.compile(r"umap|t_?sne|pacmap|localmap|trimap|phate|draw_graph|mde", re.IGNORECASE)
WIDEST_SPARSE_AS_GIVEN = 1_000
FEWEST_NUMBERED_ROWS = 10
SHORTEST_LONE_VECTOR = 5
MOST_CATEGORIES, FEWEST_ROWS_EACH, LONGEST_CATEGORY = 20, 5, 60
WORDS = "not numbers"
SMALLEST_SERIAL, LONG_SERIAL = 10_000, 10


@dataclass(frozen=True)
class Basis:
    kind: Literal["columns", "places", "matrix", "expression", "meaning", "none"]
    columns: tuple[str, ...] = ()
    key: str = ""
    """Of the matrix in `Source.matrices`."""
    notes: tuple[str, ...] = ()

    @property
    def of_text(self) -> bool:
        """Whether only their texts can tell the rows apart."""
        return self.kind in ("meaning", "none")


def choose_basis(source: Source, recipe: Recipe, table: pd.DataFrame) -> Basis:
    """`table` has every column and every source row, so that a subset has the same basis."""
    roles = recipe.roles
    if recipe.encoder:
        return Basis("meaning")
    if recipe.use in source.matrices:
        return _matrix(source, recipe.use)
    if recipe.use == PLACES or (roles.place and set(roles.columns) == set(roles.place)):
        return Basis("places", roles.place)
    if roles.columns:
        return Basis("columns", tuple(n for n in roles.columns if n not in recipe.exclude))
    asked = recipe.use == COLUMNS
    if not asked and roles.place and not roles.text and source.kind == "table":
        return Basis("places", roles.place)
    if not asked and (key := recipe.prior.matrix or _default_matrix(source)):
        return _matrix(source, key)
    # A joined table describes the rows, and gives features only if they have none of their own.
    numeric, skipped = measurements(own := source.table, roles, recipe.exclude)
    if not numeric and recipe.joined is not None:
        numeric, skipped = measurements(own := table, roles, recipe.exclude)
    drawn = [name for axes in names.maps_among(numeric).values() for name in axes]
    if len(drawn) < len(numeric) or roles.text:
        numeric = tuple(name for name in numeric if name not in drawn)
        skipped |= dict.fromkeys(drawn, "map")
    vector = names.vector_among(numeric)
    if roles.text and not asked:
        return Basis("columns" if vector else "none", vector)
    if len(vector) > max(len(numeric) / 2, SHORTEST_LONE_VECTOR - 1):
        components = set(vector)
        skipped |= {name: "beside a vector" for name in numeric if name not in components}
        numeric = vector
    # Coordinates and unscaled columns have a unit, to which a category cannot be added.
    mixed = recipe.scale != "none" and not (numeric and names.share_a_unit(numeric))
    categories = [n for n, why in skipped.items() if mixed and why == WORDS and _sorts_rows(own[n])]
    chosen = {*numeric, *categories} if numeric or len(categories) > 1 else set()
    usable = tuple(name for name in own if name in chosen)
    said = [f"{name} ({why})" for name, why in skipped.items() if name not in chosen]
    notes = (f"Not used as features: {listed(said)}.",) if said else ()
    return Basis("columns" if usable else "none", usable, notes=notes)


def measurements(
    table: pd.DataFrame, roles: Roles, exclude: tuple[str, ...] = ()
) -> tuple[tuple[str, ...], dict[str, str]]:
    """The columns with no role that measure something, and the others, each with its reason."""
    taken = {roles.id, roles.label, roles.batch, roles.time, *roles.text, *roles.place, *exclude}
    clear = _clearly_measured(table)
    reasons = {
        name: None if name in clear else _no_measurement(table[name])
        for name in table
        if name not in taken
    }
    usable = tuple(name for name, reason in reasons.items() if reason is None)
    return usable, {name: reason for name, reason in reasons.items() if reason}


def numbers_rows(column: pd.Series) -> bool:
    """Whether a column holds consecutive whole numbers, each once: 0 or 1 up, or in row order."""
    if column.dtype.kind not in "iu" or len(column) < FEWEST_NUMBERED_ROWS or column.hasnans:
        return False
    values = column.to_numpy()
    low = int(values.min())
    consecutive = int(values.max()) - low + 1 == len(column) and column.is_unique
    return consecutive and (low in (0, 1) or column.is_monotonic_increasing)


def is_named_as_id(column: pd.Series) -> bool:
    """Fractions are measurements under any name: NO is also a gas, and an index a score."""
    return names.names_an_id(str(column.name)) and is_whole(column)


def holds_packed_dates(column: pd.Series) -> bool:
    """Whether a column holds dates such as 20240115."""
    values = _large_whole_numbers(column)
    return len(values) >= FEWEST_NUMBERED_ROWS and packed_dates(values) is not None


def _holds_serials(column: pd.Series) -> bool:
    """Phone and account numbers are all about as long, which amounts seldom are."""
    if len(values := _large_whole_numbers(column)) < FEWEST_NUMBERED_ROWS:
        return False
    shortest, longest = (len(f"{each:.0f}") for each in (values.min(), values.max()))
    if names.SERIAL_WORDS & set(names.words(str(column.name)).split()[-2:]):
        return longest - shortest <= 1 or shortest >= LONG_SERIAL - 3
    return shortest == longest >= LONG_SERIAL and np.mean(values % 10 == 0) < 0.5


def _large_whole_numbers(column: pd.Series) -> np.ndarray:
    """A sample of the values, or none unless all are such."""
    if column.dtype.kind not in "iuf":
        return np.empty(0)
    values = column.iloc[:: len(column) // 2_000 + 1].dropna().to_numpy(float)
    fitting = (values >= SMALLEST_SERIAL) & (values < 2**53) & (values == np.round(values))
    return values if fitting.all() else values[:0]


def _clearly_measured(table: pd.DataFrame) -> set[str]:
    """Plain numbers under a plain name that count no rows: most of a wide table, in one step."""
    first = table.iloc[:FEWEST_NUMBERED_ROWS]
    first = first.loc[:, [is_plain(kind) and kind.kind != "b" for kind in first.dtypes]]
    values = np.sort(first.to_numpy(float), axis=0)
    floats = np.array([kind.kind == "f" for kind in first.dtypes], bool)
    measured = np.isfinite(values[0]) & (floats | (values[1:] == values[:-1]).any(axis=0))
    measured &= (values[0] < SMALLEST_SERIAL) | (values[0] != np.round(values[0]))
    telling = {"batch", *names.LABEL_NAMES, *names.TIME_NAMES}
    return {
        name
        for name in first.columns[measured]
        if names.words(name) not in telling and not names.names_an_id(name)
    }


def _no_measurement(column: pd.Series) -> str | None:
    said = names.words(str(column.name))
    if pd.isna(column.array).all():
        return "empty"
    if column.dtype.kind == "M":
        return "time"
    if column.dtype.kind not in "iuf" and not is_numeric_text(column):
        return WORDS
    if holds_packed_dates(column):
        return "time"
    if is_named_as_id(column) or _holds_serials(column):
        return "id"
    if column.dtype.kind == "O" and column.dropna().str.isdecimal().all():
        return "digits stored as text"
    if numbers_rows(column):
        return "row number"
    if said in names.LABEL_NAMES or said == "batch":
        return "label" if is_whole(column) else None
    return "time" if said in names.TIME_NAMES else None


def _sorts_rows(column: pd.Series) -> bool:
    """Whether a column holds a few short categories, and its name gives it no other part."""
    name = str(column.name)
    said = names.words(name)
    other_part = said in (*names.LABEL_NAMES, *names.BATCH_NAMES, *names.TIME_NAMES)
    if other_part or "celltype" in said.replace(" ", "") or names.names_an_id(name):
        return False
    most = min(MOST_CATEGORIES, len(column) // FEWEST_ROWS_EACH)
    if column.dtype.kind not in "bO" or column.iloc[:1_000].nunique() > 2 * most:
        return False
    found = as_categories(column)
    short = (found.categories.str.len() <= LONGEST_CATEGORY).all()
    return 2 <= len(found.categories) <= most and short and found.isna().mean() < 0.5


def is_whole(column: pd.Series) -> bool:
    """Whether a column holds no fractions."""
    if column.dtype.kind != "f":
        return True
    values = column.dropna().to_numpy(float)
    return bool((values == np.round(values)).all())


def integrated_among(source: Source) -> list[str]:
    keys = (key for key in source.matrices if not source.holds_genes(key))
    return [key for key in keys if INTEGRATED.search(key) and not MAP.search(key)]


def plain_components(source: Source) -> str | None:
    return next((key for key in source.matrices if key.lower() in ("x_pca", "pca")), None)


def _default_matrix(source: Source) -> str | None:
    if source.kind == "cells":
        integrated = integrated_among(source)
        if len(integrated) > 1:
            raise InputError(
                f"There are several integrated representations: {listed(integrated)}. "
                f"Choose one, as in {option('use', integrated[0])}."
            )
        if preferred := next(iter(integrated), plain_components(source)):
            return preferred
    if MAIN in source.matrices:
        return MAIN
    if len(source.matrices) > 1:
        raise InputError(
            f"There are several matrices: {listed(source.matrices)}. Choose one with "
            f"{option('use')}."
        )
    return next(iter(source.matrices), None)


def _matrix(source: Source, key: str) -> Basis:
    matrix = source.matrices[key]
    wide = not isinstance(matrix, np.ndarray) and matrix.shape[1] > WIDEST_SPARSE_AS_GIVEN
    return Basis("expression" if source.holds_genes(key) or wide else "matrix", key=key)
