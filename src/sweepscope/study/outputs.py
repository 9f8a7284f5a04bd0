"""The one rule for outputs: whole or not at all, and never over what a study read or holds."""

import errno
import os
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from sweepscope.data.source import is_marked
from sweepscope.errors import InputError

MANIFEST = "study.json"
SOURCE, INPUTS, ROUNDS, JOURNAL = "source", "inputs", "rounds", "journal"
HELD = (MANIFEST, SOURCE, INPUTS, ROUNDS, JOURNAL)
UNWRITABLE = (errno.EACCES, errno.EPERM, errno.EROFS, errno.ENOTDIR, errno.EEXIST)
ELSEWHERE = "Name another place with -o, or with out= or the path in Python."

PathLike = str | os.PathLike[str]


@contextmanager
def replacing(path: Path, inputs: Iterable[str]) -> Iterator[Path]:
    """Give a file to write, which takes the place of `path` once the block has succeeded.

    `inputs` are the marks of the files that the result came from, as in `StoredStudy.inputs`.
    """
    with writing_to(path):
        if path.is_dir():
            raise InputError(f"{path} is a folder. Name a file to write.")
        require_not_held(path)
        if is_marked(path, inputs):
            raise InputError(
                f"{path} has the name or the content of an input file, and an input is never "
                "overwritten. Choose another name."
            )
        path.parent.mkdir(parents=True, exist_ok=True)
        partial = path.with_name(f".partial-{uuid.uuid4().hex}{path.suffix}")
        try:
            yield partial
            with partial.open("rb+") as file:
                os.fsync(file.fileno())
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)


def page_at(path: PathLike) -> Path:
    if (target := Path(path).expanduser()).suffix.lower() not in (".html", ".htm"):
        raise InputError(f"A report is an HTML file, so its name must end in .html: {path}.")
    return target


def require_not_held(path: Path) -> None:
    """Refuse a place among the records of any study."""
    real = path.resolve()
    for part in (real, *real.parents):
        if part.name.casefold() in HELD and part.with_name(MANIFEST).is_file():
            raise InputError(
                f"{path} is among the records of the study {part.parent}, and those are never "
                f"overwritten. {ELSEWHERE}"
            )


@contextmanager
def writing_to(path: PathLike) -> Iterator[None]:
    """Report a failed write by the name that the user gave, not that of a temporary file."""
    try:
        yield
    except OSError as error:
        if error.errno is None:
            raise
        cause = os.strerror(error.errno)
        if error.errno in UNWRITABLE:
            raise InputError(f"Cannot write {path}: {cause}. {ELSEWHERE}") from error
        raise OSError(error.errno, f"Cannot write {path}: {cause}") from error
