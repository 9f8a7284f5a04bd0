"""Long work says how far it is; whoever started it decides where that is shown."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from math import ceil
from time import monotonic, sleep

PAUSE_STEP = 0.25


@dataclass(frozen=True)
class Progress:
    title: str
    done: int
    total: int
    seconds_left: float | None = None
    """At the pace so far. None before the first step and after the last."""


class Cancelled(BaseException):
    """Raised by a listener to stop the work. Like Ctrl-C, it is never a failed setting."""


Listener = Callable[[Progress], None]

_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


@contextmanager
def listening(listener: Listener | None) -> Iterator[None]:
    """Send the progress of work done in this block to `listener`."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def heard() -> bool:
    """Whether a listener is in force."""
    return _listener.get() is not None


@contextmanager
def stage(title: str, total: int) -> Iterator[Callable[[], None]]:
    """Announce `total` steps of work, and give a function to call after each one."""
    listener = _listener.get() or (lambda progress: None)
    done, began = 0, monotonic()

    def advance() -> None:
        nonlocal done
        done += 1
        left = (monotonic() - began) * (total / done - 1) if done < total else None
        listener(Progress(title, done, total, left))

    listener(Progress(title, 0, total))
    yield advance
    if done < total:
        listener(Progress(title, total, total))


def pause(title: str, seconds: float) -> None:
    """Sleep, in steps between which the listener can cancel."""
    steps = ceil(seconds / PAUSE_STEP)
    with stage(title, steps) as advance:
        for _ in range(steps):
            sleep(seconds / steps)
            advance()
