"""What every round does: begin or resume, keep its records, and read them back."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any, ClassVar, Self

from sweepscope.data.dataset import Dataset, Prepared, Recipe
from sweepscope.errors import InputError
from sweepscope.execution.locks import Locks
from sweepscope.study.codec import digest
from sweepscope.study.folder import StoredStudy
from sweepscope.study.journal import now
from sweepscope.study.outputs import ROUNDS
from sweepscope.study.store import numbered
from sweepscope.study.vectors import keep_vectors
from sweepscope.version import __version__

BEFORE_HEADER = {"plan", "recipe"}


@dataclass(frozen=True)
class Header:
    kind: str
    specification: str
    """A digest of the plan and recipe, as the release that began the round made it."""
    started: str = field(default_factory=now)
    made_by: str = __version__


@dataclass(frozen=True)
class Done:
    finished: str = field(default_factory=now)


class Round:
    """One sweep or tuning of a study. What it has read it keeps; open it again to see more."""

    kind: ClassVar[str]

    def __init__(self, study: StoredStudy, number: int, data: Dataset | None = None) -> None:
        self.study = study
        self.number = number
        self.resumed = False
        self._data = data
        self._derived: dict[str, Any] = {}
        self._deriving = Locks()

    @classmethod
    @contextmanager
    def running(cls, study: StoredStudy, data: Dataset, plan: object) -> Iterator[Self]:
        """Add a round, or resume an unfinished one with this plan, and hold it while it runs.

        It is marked finished when the block ends without an error.
        """
        header = Header(cls.kind, _specification(plan, data.recipe))
        study.remember(data.source.files + data.recipe.files)
        with ExitStack() as held:
            with study.store.lock(ROUNDS):
                for round in cls.alike(study, data, plan, finished=False):
                    if round._claim(held):
                        round.resumed = True
                        break
                else:
                    round = cls(study, next_number(study), data)
                    round._claim(held)
                    round.put("plan", plan)
                    round.put("recipe", data.recipe)
                    # Last, since the header is what makes a round visible.
                    round.put("header", header)
            yield round
            round.put("done", Done())

    @classmethod
    def alike(
        cls, study: StoredStudy, data: Dataset, plan: object, *, finished: bool
    ) -> Iterator[Self]:
        """The finished, or the unfinished, rounds with this plan and recipe, newest first."""
        wanted = _specification(plan, data.recipe)
        for number, header in reversed(headers(study).items()):
            round = cls(study, number, data)
            if header.kind != cls.kind or round.finished != finished:
                continue
            if header.specification == wanted or round._present_specification(type(plan)) == wanted:
                yield round

    def _present_specification(self, kind: type) -> str | None:
        """The digest of the stored records, with the fields that they have gained since."""
        with suppress(InputError):
            return _specification(self.get("plan", kind), self.get("recipe", Recipe))
        return None

    def _claim(self, held: ExitStack) -> bool:
        """Take the round's lock, unless it is finished or another process is running it."""
        return not self.finished and held.enter_context(self.lock(wait=False)) and not self.finished

    def lock(self, *, wait: bool = True) -> Any:
        """A context that keeps others from adding to this round; see `Store.lock`."""
        return self.study.store.lock(self.folder, wait=wait)

    @property
    def folder(self) -> str:
        return f"{ROUNDS}/{self.number}"

    @property
    def finished(self) -> bool:
        return self.has("done")

    @cached_property
    def header(self) -> Header:
        return self.get("header", Header)

    @cached_property
    def data(self) -> Dataset:
        if self._data is not None:
            return self._data
        return Dataset(
            self.study.source, self.get("recipe", Recipe), partial(self.find, "prepared", Prepared)
        )

    def keep_features(self) -> None:
        """Store the prepared features, so that the round never depends on preparing them again."""
        self.put("prepared", self.data.prepared)
        keep_vectors(self.study, self.data)

    def has(self, name: str) -> bool:
        return self.study.store.has(f"{self.folder}/{name}")

    def get[Record](self, name: str, kind: type[Record]) -> Record:
        return self.study.store.get(f"{self.folder}/{name}", kind)

    def find[Record](self, name: str, kind: type[Record]) -> Record | None:
        return self.get(name, kind) if self.has(name) else None

    def put(self, name: str, record: object) -> None:
        """Save a record atomically. Records are written once: the first under a name stays."""
        self.study.store.put(f"{self.folder}/{name}", record)

    def numbered(self, name: str) -> list[int]:
        """The numbers of the records `name/0`, `name/1` and so on that exist."""
        return numbered(self.study.store, f"{self.folder}/{name}")

    def derived[Record](
        self, name: str, kind: type[Record], compute: Callable[[], Record]
    ) -> Record:
        """A record that follows from the others: computed on first use, then stored."""
        name = f"derived/{name}"
        with self._deriving[name]:
            if name not in self._derived:
                with suppress(InputError):
                    self._derived[name] = self.find(name, kind)
            if self._derived.get(name) is None:
                self._derived[name] = compute()
                if self.finished:
                    # A study that cannot be written to must still open.
                    with suppress(OSError):
                        self.put(name, self._derived[name])
            return self._derived[name]


def _specification(plan: object, recipe: Recipe) -> str:
    """What decides a round's results, which neither wording nor the names of files do."""
    return digest((plan, replace(recipe, notes=(), join_notes=(), files=())))


def headers(study: StoredStudy) -> dict[int, Header]:
    """The study's rounds by number, oldest first, except any that never began."""
    found = {}
    for number in numbered(study.store, ROUNDS):
        # Listed first: a round that is just beginning writes its header before any result.
        began = set(study.store.children(f"{ROUNDS}/{number}")) - BEFORE_HEADER
        if study.store.has(name := f"{ROUNDS}/{number}/header"):
            found[number] = study.store.get(name, Header)
        elif began:
            raise InputError(
                f"Round {number} of the study {study.path} is damaged: {name} is gone. Restore "
                f"it from a copy, or move {ROUNDS}/{number} away to open the other rounds."
            )
    return found


def next_number(study: StoredStudy) -> int:
    """The number for a new round. Call it with the lock of ROUNDS held."""
    return max(numbered(study.store, ROUNDS), default=0) + 1
