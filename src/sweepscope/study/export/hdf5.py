"""Writes an AnnData as h5ad. HDF5 must never see a write fail, since it then crashes on closing."""

import io
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, Final

import h5py
import pandas as pd
from anndata.experimental import write_dispatched

from sweepscope.data.readers.remainder import ANY_NAME, nullable_strings

OLDER_READERS: Final = "0.13"
PARTS = ("obs", "var", "uns", "obsm", "varm", "obsp", "varp", "layers")


class _Forbearing(io.FileIO):
    """A file that notes the first failure, and from then on keeps what is written in memory."""

    def __init__(self, path: Path) -> None:
        super().__init__(path, "w+")
        self.failure: OSError | None = None
        self._unwritten: list[tuple[int, bytes]] = []

    def write(self, content: Any) -> int:
        left = memoryview(content).cast("B")
        size = len(left)
        try:
            while left and self.failure is None:
                left = left[super().write(left) :]
        except OSError as error:
            self.failure = error
        if left:
            self._unwritten.append((self.tell(), bytes(left)))
        return size

    def readinto(self, buffer: Any) -> int:
        """HDF5 reads back what it has written, once its cache is full."""
        view, start = memoryview(buffer).cast("B"), self.tell()
        count = super().readinto(view) or 0
        view[count:] = bytes(len(view) - count)
        for at, content in self._unwritten:
            first, last = max(at, start), min(at + len(content), start + len(view))
            if first < last:
                view[first - start : last - start] = content[first - at : last - at]
        return len(view)

    def truncate(self, size: int | None = None) -> int:
        try:
            super().truncate(size)
        except OSError as error:
            self.failure = self.failure or error
        return size or 0


def write_cells(cells: Any, path: Path) -> None:
    """In the layout that older readers know too, unless a name needs the newer one."""
    raw = {} if cells.raw is None else {"var": cells.raw.var, "varm": cells.raw.varm}
    names = _names({part: getattr(cells, part) for part in PARTS} | {"raw": raw})
    plain = not any(name in ("", ".") or "/" in name for name in names)
    for table in (cells.obs, cells.var, *([raw["var"]] if raw else [])):
        cells.strings_to_categoricals(table)
    with _Forbearing(path) as target:

        def write(function: Any, *args: Any, iospec: Any, **options: Any) -> None:
            if target.failure is None:
                function(*args, **options)

        try:
            with h5py.File(target, "w") as file, nullable_strings():
                write_dispatched(
                    file, "/", cells, write, compat=OLDER_READERS if plain else ANY_NAME
                )
        finally:
            if target.failure is not None:
                raise target.failure


def _names(value: Any) -> Iterator[str]:
    """Every key and column name at any depth."""
    if isinstance(value, pd.DataFrame):
        yield from map(str, [value.index.name, *value.columns])
    elif isinstance(value, Mapping):
        for key, each in value.items():
            yield str(key)
            yield from _names(each)
