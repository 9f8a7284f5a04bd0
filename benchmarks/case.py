"""What a benchmark declares."""

import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

SHARED_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
SEED_VARIABLE = "SWEEPSCOPE_BENCHMARK_SEED"


@dataclass(frozen=True)
class Case:
    """One timed piece of work. Each side runs in a process of its own, so memory is its own.

    A side may return a dict of figures to print. In it, `seconds` replaces the measured time,
    and `capped=True` marks a peer that gave up, so that the ratio is a lower bound.
    """

    name: str
    work: str
    """What is done, and on what input."""
    make: Callable[[], Any]
    """Builds the input. Not timed."""
    ours: Callable[[Any], Any]
    peer: Callable[[Any], Any] | None = None
    peer_name: str = ""
    warm_up: Callable[[], Any] | None = None
    """Builds a small input that each side runs first, so imports and compiling are not timed."""
    target: str = ""
    large: bool = False
    """Run only with --large."""


def run_command(*args: object, cwd: Path | None = None) -> None:
    """Run the CLI as a user would."""
    command = [sys.executable, "-m", "sweepscope", *map(str, args)]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, cwd=cwd)
