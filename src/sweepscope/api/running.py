"""The frame around any long call: its cores or cluster, and its progress bars."""

import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from time import monotonic
from typing import TYPE_CHECKING, Any

from sweepscope import execution

if TYPE_CHECKING:
    from rich.progress import Progress, TaskID

QUIET_SECONDS = 0.5
LOG_SECONDS = 10.0


@contextmanager
def working(n_jobs: int | None = None, scheduler: Any = None) -> Iterator[None]:
    """Run the block on these cores or this cluster, showing progress on stderr once it is slow.

    A caller that is already `execution.listening` keeps the progress, and can cancel.
    """
    with execution.using(n_jobs, scheduler):
        if execution.heard():
            yield
            return
        live = sys.stderr.isatty() or "ipykernel" in sys.modules
        with closing(_Bars() if live else _Lines()) as display, execution.listening(display.update):
            yield


class _Bars:
    """For a terminal or a notebook. The bars vanish when the work is done."""

    def __init__(self) -> None:
        self._began = monotonic()
        self._bars: Progress | None = None
        self._tasks: dict[str, TaskID] = {}

    def update(self, progress: execution.Progress) -> None:
        if monotonic() - self._began < QUIET_SECONDS:
            return
        bars = self._bars = self._bars or self._start()
        if progress.title not in self._tasks:
            self._tasks[progress.title] = bars.add_task(progress.title)
        bars.update(self._tasks[progress.title], completed=progress.done, total=progress.total)
        if progress.done >= progress.total:
            bars.remove_task(self._tasks.pop(progress.title))

    def _start(self) -> Progress:
        from rich import progress
        from rich.console import Console

        bars = progress.Progress(
            progress.TextColumn("{task.description}", markup=False),
            progress.BarColumn(),
            progress.MofNCompleteColumn(),
            progress.TimeRemainingColumn(),
            progress.TextColumn("left"),
            console=Console(stderr=True),
            transient=True,
            redirect_stdout=False,
        )
        bars.start()
        return bars

    def close(self) -> None:
        if self._bars is not None:
            self._bars.stop()


class _Lines:
    """For a log file, where a bar cannot be redrawn: a line now and then."""

    def __init__(self) -> None:
        self._printed = monotonic()

    def update(self, progress: execution.Progress) -> None:
        left = progress.seconds_left
        if left is not None and monotonic() - self._printed >= LOG_SECONDS:
            self._printed = monotonic()
            print(
                f"{progress.title}: {progress.done}/{progress.total}, about {left:.0f} s left",
                file=sys.stderr,
            )

    def close(self) -> None:
        sys.stderr.flush()
