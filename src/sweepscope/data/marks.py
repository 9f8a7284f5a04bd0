"""Recognises an input file later, wherever it has moved, without keeping its path."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

EDGE_BYTES = 2**20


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
