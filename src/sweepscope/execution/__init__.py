"""The one door to parallel work, and the progress of that work."""

from sweepscope.execution.progress import (
    Cancelled,
    Listener,
    Progress,
    heard,
    listening,
    pause,
    stage,
)
from sweepscope.execution.tasks import cores, run_slices, run_tasks, using
from sweepscope.execution.threads import one_native_thread

__all__ = [
    "Cancelled",
    "Listener",
    "Progress",
    "cores",
    "heard",
    "listening",
    "one_native_thread",
    "pause",
    "run_slices",
    "run_tasks",
    "stage",
    "using",
]
