"""Reads files and in-memory data as sources."""

import os
from typing import Any

from sweepscope.data.readers.memory import from_object
from sweepscope.data.readers.options import Reading
from sweepscope.data.source import Source


def read(source: Any, reading: Reading) -> Source:
    if isinstance(source, Source):
        return source
    if isinstance(source, str | os.PathLike):
        from sweepscope.data.readers.files import read_path

        return read_path(source, reading)
    if all(hasattr(type(source), part) for part in ("obs", "obsm")):
        from sweepscope.data.readers.annotated import from_anndata

        return from_anndata(source)
    return from_object(source)
