"""The source rows: what was read, before any role is given. A study keeps exactly one."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

import numpy as np
import pandas as pd
from scipy import sparse

EDGE_BYTES = 2**20

type Matrix = np.ndarray | sparse.csr_array

MAIN = "X"
RAW = "raw"
TEXT = "text"


@dataclass(frozen=True, eq=False)
class Source:
    name: str
    """The file's name without its folder, or a word for an in-memory source."""
    fingerprint: str
    """Equal for two sources exactly when they hold the same rows."""
    table: pd.DataFrame
    """A row for each input row. The index holds the source's own ids, or row numbers."""
    matrices: dict[str, Matrix] = field(default_factory=dict)
    """Row-aligned matrices: "X", then layers and .obsm entries by their keys, and "raw"."""
    variables: tuple[str, ...] = ()
    """Names of the columns of "X" and of the layers, such as genes."""
    notes: tuple[str, ...] = ()
    """What reading did that the user should know."""
    kind: Literal["table", "array", "cells", "documents"] = "table"
    decimal: str | None = None
    """The file's decimal mark, for columns that stray values have kept as text."""
    layers: tuple[str, ...] = ()
    """The keys of `matrices` that are layers."""
    raw_variables: tuple[str, ...] = ()
    """Names of the columns of "raw"."""
    remainder: bytes | None = None
    """The other parts of an AnnData (var, uns, obsp, ...) as HDF5, for export."""
    files: tuple[str, ...] = ()
    """The mark of each file that was read, by which export knows not to replace it."""
    column_names: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """Names of the columns of the .obsm entries that have any, such as antibodies."""

    def holds_genes(self, key: str) -> bool:
        return self.kind == "cells" and key in (MAIN, RAW, *self.layers)

    def names_of(self, key: str) -> tuple[str, ...]:
        """Names of the columns of a matrix."""
        if key in self.column_names:
            return self.column_names[key]
        if key == RAW and self.raw_variables:
            return self.raw_variables
        if (key == MAIN or key in self.layers) and self.variables:
            return self.variables
        stem = "column " if key == MAIN else f"{key.removeprefix('X_')}_"
        return tuple(f"{stem}{at + 1}" for at in range(self.matrices[key].shape[1]))


def mark_of(path: Path) -> str:
    """A digest of the file's size and both its ends, then its name."""
    size = path.stat().st_size
    digest = hashlib.sha256(str(size).encode())
    with path.open("rb") as file:
        digest.update(file.read(EDGE_BYTES))
        file.seek(max(size - EDGE_BYTES, 0))
        digest.update(file.read(EDGE_BYTES))
    return f"{digest.hexdigest()} {path.name}"


def marks_of(path: Path) -> tuple[str, ...]:
    """Of a file, or of a folder's Parquet parts: no output can be named as its other files are."""
    files = path.rglob("*.parquet") if path.is_dir() else [path]
    return tuple(mark_of(each) for each in sorted(files) if each.is_file())


def is_marked(path: Path, marks: Iterable[str]) -> bool:
    """Whether a file has a marked content, or a marked name: it may have been edited since."""
    if not path.is_file():
        return False
    own = mark_of(path.resolve()).casefold().split(" ", 1)
    return any(set(own) & set(mark.casefold().split(" ", 1)) for mark in marks)
