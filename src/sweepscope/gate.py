"""The one gate through which rows leave a study.

A report or a prompt is built from `Gate.data`, which holds nothing else. A stored record goes with
it only if all that the record was drawn from passes. Finished prose is never searched.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import fields, replace
from functools import cached_property
from typing import Any

import numpy as np

from sweepscope.data.columns.names import maps_among
from sweepscope.data.columns.values import is_numbered
from sweepscope.data.dataset import Dataset, Roles
from sweepscope.data.selection.basis import Basis
from sweepscope.data.source import MAIN, Matrix

FEWEST_DESCRIBED = 5
"""The name, terms or features of a smaller group would give away its rows."""


class Gate:
    """Lets some of a dataset's columns pass. An index of ids, or a matrix, counts as a column."""

    def __init__(self, data: Dataset, columns: Iterable[str] | None = None) -> None:
        """With no `columns` the gate stands open, for the person who holds the study."""
        self._whole = data
        self.open = columns is None
        every = columns_of(data)
        wanted = set(every if columns is None else columns)
        self.columns = [name for name in every if name in wanted]
        self.withheld = frozenset(every) - wanted

    def passes(self, *columns: str | None) -> bool:
        return self.withheld.isdisjoint(columns)

    @property
    def passes_ids(self) -> bool:
        return self.passes(id_column(self._whole))

    @property
    def passes_features(self) -> bool:
        return self.passes(*feature_columns(self._whole))

    @property
    def passes_text(self) -> bool:
        return self.passes(*self._whole.roles.text)

    @cached_property
    def data(self) -> Dataset:
        """The same rows with only what passes. Without their ids, they go by position."""
        whole, source = self._whole, self._whole.source
        if self.open:
            return whole
        table = whole.whole_table[[name for name in whole.whole_table if self.passes(name)]]
        table = table if self.passes_ids else table.reset_index(drop=True)
        matrices = {k: m for k, m in source.matrices.items() if self.passes(_named(whole, k))}
        # Notes on reading may quote any part of a file, such as a footnote or a row not in use.
        source = replace(source, table=table, matrices=matrices, notes=(), remainder=None)
        shapes = whole.recipe.shapes if self.passes_ids else None
        recipe = replace(
            whole.recipe, roles=self._roles(), shapes=shapes, joined=None, notes=(), join_notes=()
        )
        passed = Dataset(source, recipe)
        passed.basis = self._basis()
        return passed

    def profile_matrix(self) -> tuple[tuple[str, ...], Matrix]:
        """That of `data`. Where it is the whole dataset's, genes are not normalised twice."""
        whole = self._whole
        same = whole.basis.key and self.passes_features
        return (whole if same else self.data).profile_matrix()

    def _roles(self) -> Roles:
        roles = self._whole.roles
        kept: dict[str, Any] = {}
        for role in (each.name for each in fields(roles)):
            given = getattr(roles, role)
            several = given if isinstance(given, tuple) else (given,)
            if self.passes(*(roles.place if role in ("lon", "lat", "x", "y") else several)):
                kept[role] = given
        return Roles(**kept)

    def _basis(self) -> Basis:
        basis = replace(self._whole.basis, notes=())
        if self.passes_features:
            return basis
        left = tuple(filter(self.passes, basis.columns))
        return Basis("columns" if left else "none", left)


def columns_of(data: Dataset) -> list[str]:
    """All that a gate can let pass or withhold."""
    matrices = (_named(data, key) for key in data.source.matrices)
    return list(dict.fromkeys(filter(None, [id_column(data), *data.whole_table, *matrices])))


def id_column(data: Dataset) -> str | None:
    """None where the rows are only numbered."""
    index = data.whole_table.index
    return data.roles.id or (None if is_numbered(index) else str(index.name or "index"))


def feature_columns(data: Dataset) -> Sequence[str]:
    """The genes of single cells go with any representation of them."""
    if data.recipe.encoder:
        return data.roles.text
    if not (key := data.basis.key):
        return data.basis.columns
    return [_named(data, key), *([MAIN] if data.source.kind == "cells" else [])]


def columns_in_use(data: Dataset) -> set[str | None]:
    """The ids, the features, the columns with a role, and the maps that came with the data."""
    roles, axes = data.roles, maps_among(data.whole_table)
    maps = [name for key in data.embeddings for name in (key, *axes.get(key, ()))]
    with_role = id_column(data), roles.label, roles.batch, roles.time, *roles.text, *roles.place
    return {*with_role, *feature_columns(data), *maps}


def group_names(codes: np.ndarray, names: Collection[str]) -> tuple[str, ...]:
    """The names that may go where no id does. That of a few rows may be an id, and is replaced."""
    sizes = np.bincount(codes[codes >= 0], minlength=len(names))
    return tuple(
        name if size >= FEWEST_DESCRIBED else f"small label {at}"
        for at, (name, size) in enumerate(zip(names, sizes, strict=True))
    )


def _named(data: Dataset, key: str) -> str:
    """Counts, layers and raw all hold the same genes, so they pass as one."""
    return MAIN if data.source.holds_genes(key) else key
