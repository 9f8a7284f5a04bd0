"""Opens a study, or makes one. A study holds one source, its rounds and its journal."""

import json
import re
import shutil
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

from sweepscope.data.readers.assemble import fingerprint_of
from sweepscope.data.source import Source
from sweepscope.errors import InputError
from sweepscope.study.codec import digest
from sweepscope.study.journal import Journal
from sweepscope.study.outputs import (
    INPUTS,
    MANIFEST,
    ROUNDS,
    SOURCE,
    PathLike,
    require_not_held,
    writing_to,
)
from sweepscope.study.store import (
    LOCK_FILE,
    PARTIAL,
    FolderStore,
    MemoryStore,
    Store,
    numbered,
    write_durably,
)

FORMAT = "sweepscope-study"
VERSION = 1


@dataclass(frozen=True)
class Marks:
    files: tuple[str, ...] = ()


class StoredStudy:
    def __init__(self, store: Store, source: Source | None = None) -> None:
        self.store = store
        self.journal = Journal(store)
        self._source = source

    @property
    def path(self) -> Path | None:
        """The folder; None for a study in memory."""
        return self.store.path if isinstance(self.store, FolderStore) else None

    @cached_property
    def source(self) -> Source:
        return self._source or self.store.get(SOURCE, Source)

    @property
    def inputs(self) -> list[str]:
        """The marks of all files that the study has read, which no output may replace."""
        names = [f"{INPUTS}/{each}" for each in self.store.children(INPUTS)]
        names += [f"{ROUNDS}/{number}/recipe" for number in numbered(self.store, ROUNDS)]
        records = (self.store.get(name, Marks) for name in names if self.store.has(name))
        return [*self.source.files, *(mark for each in records for mark in each.files)]

    def remember(self, files: Sequence[str]) -> None:
        """Keep the marks of files that were read: the same rows may come from many."""
        if files:
            self.store.put(f"{INPUTS}/{digest(files)[:16]}", Marks(tuple(files)))

    @classmethod
    def open(cls, path: PathLike) -> Self:
        folder = Path(path).expanduser().absolute()
        _read_fingerprint(folder)
        return cls(FolderStore(folder))

    @classmethod
    def for_source(cls, source: Source, path: PathLike | None) -> Self:
        """The study of these rows at `path`, made if need be; in memory without a path."""
        if path is None:
            return cls(MemoryStore(), source)
        store = FolderStore(Path(path).expanduser().absolute())
        require_usable(store.path)
        with writing_to(path), store.lock(""):
            if not (store.path / MANIFEST).exists():
                _create(store, source)
        if not _holds(store, source):
            raise InputError(
                f"The study {path} holds other rows than {source.name}. A study keeps one set of "
                "source rows, so name a new folder for these."
            )
        return cls(store, source)


def require_usable(path: PathLike) -> None:
    """Refuse a path that is neither free nor a study, or is not writable, before any work."""
    folder = Path(path).expanduser().absolute()
    with writing_to(path):
        require_not_held(folder)
        nearest = next(each for each in (folder, *folder.parents) if each.exists())
        if nearest == folder:
            _require_free_or_study(folder, path)
        tempfile.TemporaryFile(prefix=PARTIAL, dir=nearest).close()


def _require_free_or_study(folder: Path, path: PathLike) -> None:
    names = {each.name for each in folder.iterdir()} if folder.is_dir() else {folder.name}
    if MANIFEST in names:
        _read_fingerprint(folder)
        return
    if LOCK_FILE in names:
        # All that an interrupted first save can leave behind.
        names = {name for name in names - {LOCK_FILE, SOURCE} if not name.startswith(PARTIAL)}
    if names:
        raise InputError(
            f"{path} exists and is not a study, so nothing was written there. "
            "Name a new or empty folder."
        )


def _holds(store: FolderStore, source: Source) -> bool:
    if _read_fingerprint(store.path) == source.fingerprint:
        return True
    # Other releases of the libraries may have laid the same rows out in other types.
    own = store.get(SOURCE, Source)
    # And repeated genes may have been numbered otherwise.
    stems = {tuple(re.sub(r"[-_]\d+$", "", name) for name in s.variables) for s in (own, source)}
    variables = source.variables if len(stems) == 1 else own.variables
    return fingerprint_of(own.table, own.matrices, variables) == source.fingerprint


def _create(store: FolderStore, source: Source) -> None:
    shutil.rmtree(store.path / SOURCE, ignore_errors=True)
    store.put(SOURCE, source)
    manifest = {"format": FORMAT, "version": VERSION, "fingerprint": source.fingerprint}
    partial = store.path / f"{PARTIAL}{MANIFEST}"
    write_durably(partial, lambda to: to.write(json.dumps(manifest, indent=2).encode()))
    partial.replace(store.path / MANIFEST)


def _read_fingerprint(folder: Path) -> str:
    """Check the manifest, and give the fingerprint of the study's rows."""
    if not (folder / MANIFEST).is_file():
        cause = f"it has no {MANIFEST}" if folder.exists() else "there is no such folder"
        raise InputError(f"{folder} is not a study: {cause}. Name a folder that -o or out= made.")
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
    except ValueError:
        manifest = None
    match manifest:
        case {"format": str(name), "version": int(version)} if name == FORMAT and version > VERSION:
            raise InputError(
                f"The study {folder} was made by a newer Sweepscope (format {version}; this one "
                f"reads up to {VERSION}). Upgrade Sweepscope to open it."
            )
        case {"format": str(name), "version": 1, "fingerprint": str(rows)} if name == FORMAT:
            return rows
    raise InputError(
        f"{folder} is damaged or is not a study: its {MANIFEST} is not one that Sweepscope "
        "wrote. Restore it from a copy, or name another folder."
    )
