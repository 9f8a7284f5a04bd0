"""Writes a file whole or not at all, and never over an input."""

import os
import uuid
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from sweepscope.data.dataset import Dataset
from sweepscope.data.marks import is_marked
from sweepscope.errors import InputError, listed

PathLike = str | os.PathLike[str]


def format_of(path: Path, formats: Sequence[str]) -> str:
    """The ending that says which format to write."""
    for ending in formats:
        if path.name.lower().endswith(ending):
            return ending
    raise InputError(f"Cannot export to {path.name}. End its name in one of: {listed(formats)}.")


def require_not_input(data: Dataset, path: PathLike) -> None:
    if is_marked(Path(path).expanduser(), data.source.files + data.recipe.files):
        raise InputError(
            f"{path} has the name or the content of an input file, and an input is never "
            "overwritten. Choose another name."
        )


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a file to write, which takes the place of `path` once the block has succeeded."""
    if path.is_dir():
        raise InputError(f"{path} is a folder. Name a file to write.")
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".partial-{uuid.uuid4().hex}{path.suffix}")
    try:
        yield partial
        with partial.open("rb+") as file:
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
