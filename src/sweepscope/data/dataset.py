"""A dataset: source rows with ids, their roles, and prepared features."""

from dataclasses import replace
from functools import cached_property, partial
from typing import Any

import numpy as np
import pandas as pd

from sweepscope.data.arrays import frozen
from sweepscope.data.prepare.features import prepare
from sweepscope.data.prepare.new_rows import prepared_alike, with_same_roles
from sweepscope.data.prepare.profile import profile
from sweepscope.data.prepare.settle import settled
from sweepscope.data.records import Prepared
from sweepscope.data.selection.recipe import Recipe, Roles
from sweepscope.data.selection.view import SourceView
from sweepscope.data.source import Matrix
from sweepscope.data.wording import counted
from sweepscope.errors import InputError, listed, plain

__all__ = ["Dataset", "Prepared", "Recipe", "Roles"]


class Ids(np.ndarray):
    """Row ids, which must not be taken for positions."""


class Dataset(SourceView):
    """What `load` returns. Every array and table has one entry for each row in use."""

    def __repr__(self) -> str:
        given = {role: name for role, name in vars(self.roles).items() if name}
        given.pop("columns", None)
        lines = [f"Dataset {self.source.name!r}: {counted(len(self), 'row')}"]
        meanings = self.recipe.encoder and f"meanings, from {self.recipe.encoder.title}"
        features = meanings or self.basis.key or listed(self.basis.columns)
        lines.append(f"features: {features or 'none'}")
        lines += [f"{role}: {listed(n) if role == 'text' else n}" for role, n in given.items()]
        return plain("\n  ".join([*lines, *self.notes]))

    @cached_property
    def prepared(self) -> Prepared:
        prepared = self._kept or prepare(self)
        frozen(prepared.values)
        return prepared

    @property
    def features(self) -> np.ndarray:
        return self.prepared.values

    def profile_matrix(self) -> tuple[tuple[str, ...], Matrix]:
        """Names and finite values that describe groups to people.

        They are columns in their own units, or log-normalised genes for single cells.
        """
        return self._profile

    @cached_property
    def _profile(self) -> tuple[tuple[str, ...], Matrix]:
        names, values = profile(self)
        return names, frozen(values)

    def ids_of(self, rows: np.ndarray) -> np.ndarray:
        """The ids of some rows, which `subset` knows for ids even if they are numbers."""
        return self.ids[rows].view(Ids)

    def subset(self, positions: Any = None, *, ids: Any = None) -> Dataset:
        """Some of the rows in use, in source order; prepared afresh.

        Give a mask, ids or a group's `members`. Other whole numbers are positions, except in `ids`.
        """
        if (positions is None) == (ids is None):
            raise InputError("A subset takes either rows or ids=.")
        given = positions if ids is None else ids
        asked = np.asarray(given)
        by_id = ids is not None or isinstance(given, Ids) or asked.dtype.kind not in "iu"
        if by_id and asked.size and pd.api.types.infer_dtype(asked.ravel()) != "boolean":
            wanted = pd.Index(asked.ravel())
            if len(missing := wanted[~wanted.isin(self.index)]):
                raise InputError(f"These are not ids of the rows in use: {listed(missing, 5)}.")
            asked = self.index.isin(wanted)
        try:
            chosen = np.unique(self.rows[asked]) if asked.size else asked
        except IndexError:
            raise InputError(
                f"A subset takes positions from 0 to {len(self) - 1:,}, or a flag for each row. "
                "Give ids that are numbers as ids=."
            ) from None
        if not chosen.size:
            raise InputError("The subset has no rows. Select at least one.")
        return settled(Dataset, self.source, replace(self.recipe, chosen=chosen))

    def like(self, new_rows: Any) -> Dataset:
        """Other rows with the same roles, whose features come from this dataset's preparation."""
        by_column = self.basis.kind == "columns"
        inputs = self.prepared.transform.inputs if by_column else self.basis.columns
        new = with_same_roles(self, inputs, new_rows)
        return Dataset(new.source, new.recipe, partial(self._prepare_alike, new))

    def _prepare_alike(self, new: SourceView) -> Prepared:
        return prepared_alike(self, self.prepared, new)
