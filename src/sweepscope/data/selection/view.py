"""A source as a recipe sees it: the rows in use, with their ids and roles."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property

import numpy as np
import pandas as pd

from sweepscope.data.arrays import dense, frozen, is_plain
from sweepscope.data.columns.names import maps_among, vector_among
from sweepscope.data.columns.numbers import as_numbers, is_coded
from sweepscope.data.columns.places import as_places
from sweepscope.data.columns.times import Times, as_times
from sweepscope.data.columns.values import as_categories, as_text
from sweepscope.data.records import Prepared
from sweepscope.data.selection.basis import Basis, choose_basis
from sweepscope.data.selection.recipe import Recipe, Roles
from sweepscope.data.source import MAIN, RAW, Matrix, Source

BLOCK_VALUES, FEWEST_BLOCK_ROWS = 2**19, 4_096


class SourceView:
    """Every array and table has one entry for each row in use."""

    def __init__(
        self, source: Source, recipe: Recipe, stored: Callable[[], Prepared | None] | None = None
    ) -> None:
        """`stored` gives features that a study kept, which are then not prepared again."""
        self.source = source
        self.recipe = recipe
        self._stored = stored

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def roles(self) -> Roles:
        return self.recipe.roles

    @property
    def notes(self) -> tuple[str, ...]:
        """What reading and joining did, and which rows are left out. See also `prepared.notes`."""
        return self.source.notes + self.recipe.join_notes + self.recipe.notes

    @property
    def decimal(self) -> str | None:
        """The decimal mark of numbers that are stored as text."""
        return self.recipe.decimal or self.source.decimal

    @cached_property
    def rows(self) -> np.ndarray:
        """Positions in the source of the rows in use."""
        rows = self.recipe.rows
        return frozen(np.arange(len(self.source.table)) if rows is None else np.array(rows))

    @cached_property
    def whole_table(self) -> pd.DataFrame:
        """Every column of every source row, in use or not, by id. It shares the source's memory."""
        table = self.source.table.copy(deep=False)
        if self.recipe.joined is not None:
            table = pd.concat([table, self.recipe.joined.set_axis(table.index)], axis=1)
        if self.roles.id is not None:
            table.index = pd.Index(table[self.roles.id].to_numpy())
        return table

    @cached_property
    def table(self) -> pd.DataFrame:
        """A copy of all columns, joined ones too, indexed by id."""
        # A `take` of all rows shares their memory, and `.array` writes past copy-on-write.
        return self.whole_table.take(self.rows).copy()

    def column(self, name: str) -> pd.Series:
        """One column of `table`, without the cost of the others."""
        column = self.whole_table[name]
        return column.copy() if self.recipe.rows is None else column.take(self.rows)

    def numbers(self, name: str) -> np.ndarray | None:
        """A column as floats, NaN where missing or coded as missing; None if it has no numbers."""
        numbers = as_numbers(self.column(name), self.decimal)
        if numbers is not None and name in self.recipe.codes:
            numbers[is_coded(numbers, self.recipe.codes[name])] = np.nan
        return numbers

    def plain_block(self) -> np.ndarray | None:
        """The feature columns in one step, if they are all ordinary numbers."""
        table = self.whole_table
        columns = table.columns.get_indexer(list(self.basis.columns))
        kinds = table.dtypes.iloc[columns]
        if not all(map(is_plain, kinds)):
            return None
        values = np.empty((len(self), len(columns)), "f4" if all(kinds == np.float32) else float)
        # Tables lie column by column, and only a few rows at a time are turned within the cache.
        step = max(BLOCK_VALUES // table.shape[1], FEWEST_BLOCK_ROWS)
        for start in range(0, len(self), step):
            rows = slice(start, start + step)
            part = table.iloc[rows] if self.recipe.rows is None else table.take(self.rows[rows])
            values[rows] = part.take(columns, axis=1).to_numpy(values.dtype)
        return values

    def matrix(self, key: str) -> Matrix:
        """The rows in use of one of the source's matrices."""
        matrix = self.source.matrices[key]
        return frozen(matrix if self.recipe.rows is None else matrix[self.rows])

    @property
    def index(self) -> pd.Index:
        """The index of `table`, without the cost of its columns."""
        index = self.whole_table.index
        return index.copy() if self.recipe.rows is None else index.take(self.rows)

    @cached_property
    def ids(self) -> np.ndarray:
        return frozen(self.whole_table.index.to_numpy()[self.rows])

    @cached_property
    def basis(self) -> Basis:
        """What the features are made from."""
        basis = choose_basis(self.source, self.recipe, self.whole_table)
        by_default = basis.kind in ("columns", "none") and not self.roles.columns
        by_default &= bool(basis.columns) or not self.roles.text
        # A round keeps the columns that it ran on, whatever today's rules would choose.
        if by_default and self._kept:
            used = self._kept.transform.inputs + self._kept.transform.idle
            return basis if set(used) == set(basis.columns) else Basis("columns", used)
        return basis

    @cached_property
    def _kept(self) -> Prepared | None:
        return self._stored() if self._stored else None

    @property
    def has_features(self) -> bool:
        return self.basis.kind != "none"

    @property
    def described_by_terms(self) -> bool:
        """Components of a document vector tell a reader nothing, so terms stand in for them."""
        basis = self.basis
        vectors = basis.of_text or (basis.kind == "matrix" and self.source.kind != "cells")
        vectors |= bool(basis.columns) and vector_among(basis.columns) == basis.columns
        return bool(self.roles.text) and vectors

    @cached_property
    def labels(self) -> pd.Categorical | None:
        """Categories are text and all in use. A row with no label has code -1."""
        return as_categories(self.column(self.roles.label)) if self.roles.label else None

    @cached_property
    def batches(self) -> pd.Categorical | None:
        return as_categories(self.column(self.roles.batch)) if self.roles.batch else None

    @cached_property
    def texts(self) -> list[str] | None:
        """A document for each row: its text columns, with an empty line between them."""
        if not self.roles.text:
            return None
        parts = [self.column(name).to_numpy(object, na_value="") for name in self.roles.text]
        return ["\n\n".join(filter(None, map(as_text, row))) for row in zip(*parts, strict=True)]

    @property
    def times(self) -> np.ndarray | None:
        """As datetime64[ms], NaT where missing. A year is its first of January."""
        return self.timing.values if self.timing else None

    @cached_property
    def timing(self) -> Times | None:
        if self.roles.time is None:
            return None
        # All rows are read, since those of a subset may not show whether the day comes first.
        column = self.whole_table[self.roles.time]
        read = as_times(column, self.recipe.date_order)
        return replace(read, values=frozen(read.values[self.rows]))

    @cached_property
    def places(self) -> np.ndarray | None:
        """Longitude and latitude, or x and y. NaN can occur only if they are not the features."""
        if not self.roles.place:
            return None
        pair = self.whole_table[list(self.roles.place)]
        return frozen(as_places(pair, bool(self.roles.lon), self.decimal)[self.rows])

    @cached_property
    def embeddings(self) -> dict[str, np.ndarray]:
        """The 2D and 3D maps that came with the data, such as X_umap. NaN for a row not on one."""
        numeric = (name for name, kind in self.whole_table.dtypes.items() if kind.kind == "f")
        in_columns = {
            key: frozen(np.column_stack([self.column(name).astype(float) for name in axes]))
            for key, axes in maps_among(numeric).items()
        }
        return in_columns | {
            key: frozen(dense(self.matrix(key)))
            for key, matrix in self.source.matrices.items()
            if matrix.shape[1] in (2, 3) and key not in (MAIN, RAW, *self.source.layers)
        }
