"""Reads files and in-memory data as sources."""

import os
from pathlib import Path
from typing import Any

import pandas as pd

from sweepscope.data.readers.memory import from_frame, from_object
from sweepscope.data.readers.options import Reading
from sweepscope.data.source import Source
from sweepscope.errors import InputError


def read(source: Any, reading: Reading) -> Source:
    if isinstance(source, Source):
        return source
    if hasattr(source, "obs") and hasattr(source, "obsm"):
        from sweepscope.data.readers.annotated import from_anndata

        return from_anndata(source)
    if not isinstance(source, str | os.PathLike):
        return from_object(source)
    path = Path(source)
    if not path.exists():
        raise InputError(f"There is no file {path}.")
    if path.suffix == ".h5ad":
        from sweepscope.data.readers.annotated import read_h5ad

        return read_h5ad(path, reading)
    if path.suffix in (".npy", ".npz"):
        from sweepscope.data.readers.numpy_files import read_npy, read_npz

        return (read_npy if path.suffix == ".npy" else read_npz)(path, reading)
    return from_frame(
        (pd.read_parquet if path.suffix == ".parquet" else pd.read_csv)(path), path.name
    )
