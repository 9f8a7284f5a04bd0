"""The parts of an AnnData that have no place in a source's table or matrices, kept as HDF5."""

import io
from contextlib import suppress
from typing import Any, Final, cast

import anndata
import h5py
import pandas as pd
from anndata.io import read_elem, write_elem

from sweepscope.data.source import Source

ANY_NAME: Final = "0.14"
"""The first layout of anndata's in which any text is a name, such as G2/M."""


def packed(parts: dict[str, dict[str, Any]]) -> tuple[bytes, list[str]]:
    """The parts as HDF5, and the names of entries that the format has no way to store."""
    parts = {
        part: {k: _with_categories(v) for k, v in each.items()} for part, each in parts.items()
    }
    with suppress(Exception):
        return _as_hdf5(parts), []
    unwritten = []
    for part, entries in parts.items():
        for key in list(entries):
            try:
                _as_hdf5({part: {key: entries[key]}})
            except Exception:
                del entries[key]
                unwritten.append(f"{part}[{key!r}]")
    return _as_hdf5(parts), unwritten


def part_of(source: Source, part: str) -> dict[str, Any]:
    """One of the packed parts, such as "uns"; empty if the source has none."""
    if source.remainder is None:
        return {}
    with h5py.File(io.BytesIO(source.remainder)) as file:
        return cast(dict[str, Any], read_elem(file[part])) if part in file else {}


def nullable_strings() -> Any:
    """A block in which text with gaps can be written, whatever the caller has set in anndata."""
    return anndata.settings.override(allow_write_nullable_strings=True)


def _as_hdf5(parts: dict[str, dict[str, Any]]) -> bytes:
    buffer = io.BytesIO()
    with h5py.File(buffer, "w") as file, nullable_strings():
        for part, entries in parts.items():
            write_elem(file, part, entries, compat=ANY_NAME)
    return buffer.getvalue()


def _with_categories(value: Any) -> Any:
    """A table's text columns with gaps as categories, which is how h5ad stores them."""
    if not isinstance(value, pd.DataFrame):
        return value
    gappy = [name for name in value if value[name].dtype == object and value[name].hasnans]
    return value.astype(dict.fromkeys(gappy, "category"))
