"""Runs a round that the page started, on a thread, with progress and cancel."""

import contextvars
import logging
import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from sweepscope.api.result import RoundResult
from sweepscope.errors import InputError
from sweepscope.execution import Cancelled, Progress, listening

REFUSAL_SECONDS = 5

_log = logging.getLogger(__name__)


@dataclass
class Job:
    title: str
    state: Literal["running", "cancelling", "cancelled", "failed", "done"] = "running"
    progress: Progress | None = None
    round: int | None = None
    error: str | None = None

    @property
    def active(self) -> bool:
        return self.state in ("running", "cancelling")


class Jobs:
    """One job runs at a time, since each uses every core."""

    def __init__(self) -> None:
        self.latest: Job | None = None
        self._lock = threading.Lock()
        # Jobs keep the workers or the cluster that were in force when the page was opened.
        self._context = contextvars.copy_context()

    def start(self, title: str, work: Callable[[], RoundResult[Any]]) -> None:
        """A mistake that shows before the first step is raised, so that the form stays open."""
        with self._lock:
            if self.latest and self.latest.active:
                raise InputError(f"{self.latest.title} is still running. Wait, or cancel it.")
            job = self.latest = Job(title)
        run, begun = self._context.copy().run, threading.Event()
        threading.Thread(target=run, args=(self._run, job, work, begun)).start()
        if begun.wait(REFUSAL_SECONDS) and job.error and not job.progress:
            raise InputError(job.error)

    def cancel(self) -> None:
        with self._lock:
            if self.latest and self.latest.active:
                self.latest.state = "cancelling"

    def _run(self, job: Job, work: Callable[[], RoundResult[Any]], begun: threading.Event) -> None:
        def note(progress: Progress) -> None:
            if job.state == "cancelling":
                raise Cancelled
            job.progress = progress
            begun.set()

        try:
            with listening(note):
                job.round = work().number
        except Cancelled:
            pass
        except (InputError, OSError) as error:
            job.error = str(error)
        except Exception as error:
            _log.exception("%s failed.", job.title)
            job.error = f"{type(error).__name__}: {error}"
        with self._lock:
            job.state = "failed" if job.error else "done" if job.round else "cancelled"
        begun.set()
