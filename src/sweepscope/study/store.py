"""Named records, kept in memory or in a folder. A name is a path such as `rounds/1/plan`."""

import os
import shutil
import uuid
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any, Protocol

from filelock import FileLock, Timeout

from sweepscope.errors import InputError
from sweepscope.execution.locks import Locks
from sweepscope.study.codec import RECORD_FILE, Writer, decode, encode

LOCK_FILE = ".sweepscope-lock"
PARTIAL = ".partial-"


class Store(Protocol):
    def has(self, name: str) -> bool: ...

    def get[Record](self, name: str, kind: type[Record]) -> Record: ...

    def put(self, name: str, record: object) -> None:
        """Keep a record, whole or not at all. The first one under a name stays."""

    def children(self, name: str) -> list[str]:
        """The names directly below `name`, in no order."""

    def lock(self, name: str, *, wait: bool = True) -> AbstractContextManager[bool]:
        """Hold the lock of a name. Without `wait`, the value says whether it was free."""

    def files(self, name: str) -> Iterator[tuple[str, dict[str, Writer]]]:
        """Every record at or below `name`, as its name and its files."""


class MemoryStore:
    def __init__(self) -> None:
        self._records: dict[str, Any] = {}
        self._locks = Locks()

    def has(self, name: str) -> bool:
        return name in self._records

    def get[Record](self, name: str, kind: type[Record]) -> Record:
        return self._records[name]

    def put(self, name: str, record: object) -> None:
        self._records.setdefault(name, record)

    def children(self, name: str) -> list[str]:
        return list({below.removeprefix(f"{name}/").split("/")[0] for below in self._below(name)})

    @contextmanager
    def lock(self, name: str, *, wait: bool = True) -> Iterator[bool]:
        held = self._locks[name].acquire(wait)
        try:
            yield held
        finally:
            if held:
                self._locks[name].release()

    def files(self, name: str) -> Iterator[tuple[str, dict[str, Writer]]]:
        for each in [name] if self.has(name) else self._below(name):
            yield each, encode(self._records[each])

    def _below(self, name: str) -> list[str]:
        return [each for each in list(self._records) if each.startswith(f"{name}/")]


class FolderStore:
    """Each record is a folder, written under another name and then renamed."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def has(self, name: str) -> bool:
        return (self.path / name).is_dir()

    def get[Record](self, name: str, kind: type[Record]) -> Record:
        try:
            return decode(self._inside(name), kind)
        except (OSError, ValueError, KeyError, TypeError, EOFError) as error:
            cause = " ".join(str(error).split())[:200]
            raise InputError(
                f"The study {self.path} is damaged: {name} cannot be read ({cause}). "
                "Restore that folder from a copy, or run the round again in a new study."
            ) from error

    def put(self, name: str, record: object) -> None:
        if not self.has(name):
            self.put_files(name, [("", encode(record))])

    def put_files(self, name: str, records: Iterable[tuple[str, dict[str, Writer]]]) -> None:
        """Write records, by their names below `name`, so that all appear at once."""
        target = self._inside(name)
        partial = target.with_name(f"{PARTIAL}{uuid.uuid4().hex}")
        try:
            for below, files in records:
                (partial / below).mkdir(parents=True, exist_ok=True)
                for file_name, write in files.items():
                    write_durably(partial / below / file_name, write)
            partial.rename(target)
        except OSError:
            if not self.has(name):
                raise
        finally:
            shutil.rmtree(partial, ignore_errors=True)

    def children(self, name: str) -> list[str]:
        return [each.name for each in (self.path / name).glob("[!.]*") if each.is_dir()]

    @contextmanager
    def lock(self, name: str, *, wait: bool = True) -> Iterator[bool]:
        try:
            held = FileLock(self._inside(name) / LOCK_FILE).acquire(blocking=wait)
        except Timeout:
            yield False
        else:
            with held:
                yield True

    def files(self, name: str) -> Iterator[tuple[str, dict[str, Writer]]]:
        for marker in (self.path / name).rglob(RECORD_FILE):
            if not marker.parent.name.startswith(PARTIAL):
                record = marker.parent.relative_to(self.path).as_posix()
                names = [file.name for file in marker.parent.iterdir()]
                yield record, {each: _copier(self._inside(f"{record}/{each}")) for each in names}

    def _inside(self, name: str) -> Path:
        path = self.path / name
        if not path.resolve().is_relative_to(self.path.resolve()):
            raise InputError(f"The study {self.path} is damaged: {name} is a link that leaves it.")
        return path


def write_durably(path: Path, write: Writer, mode: str = "wb") -> None:
    """Write a file and wait for the disk, so that a later rename never shows half of it."""
    with path.open(mode) as file:
        write(file)
        file.flush()
        os.fsync(file.fileno())


def _copier(path: Path) -> Writer:
    def copy(target: Any) -> None:
        with path.open("rb") as file:
            shutil.copyfileobj(file, target)

    return copy


def numbered(store: Store, name: str) -> list[int]:
    """The numbers directly below `name`, ascending."""
    return sorted(int(child) for child in store.children(name) if child.isdecimal())
