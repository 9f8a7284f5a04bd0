"""Printing. Text from the data is never read as markup or as terminal codes."""

import io
import math
import os
import sys
from collections.abc import Iterable, Mapping, Sequence
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any

from sweepscope.errors import plain

if TYPE_CHECKING:
    from rich.console import Console

    from sweepscope.api.summaries.base import Summary

PIPED_WIDTH = 240
FINAL = "final"


def write_any_character() -> None:
    """Redirect in UTF-8, as Python 3.15 does, and escape what a chosen encoding lacks."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            chosen = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(encoding=None if chosen else "utf-8", errors="backslashreplace")


def interactive() -> bool:
    """Whether a person is at the terminal."""
    return sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()


def _console() -> Console:
    from rich.console import Console

    width = None if sys.stdout.isatty() else PIPED_WIDTH
    return Console(markup=False, highlight=False, emoji=False, width=width)


def width() -> int:
    return _console().width


def say(text: str = "", style: str | None = None) -> None:
    _console().print(plain(text), style=style, soft_wrap=not sys.stdout.isatty())


def heading(text: str) -> None:
    say()
    say(text, "bold")


def bullets(lines: Iterable[object], style: str | None = None) -> None:
    for line in lines:
        say(f"- {line}", style)


def section(title: str, lines: Sequence[object], style: str | None = None) -> None:
    """A heading with its bullets, or nothing if there are none."""
    if lines:
        heading(title)
        bullets(lines, style)


def figure(value: Any) -> str:
    """An entry: about four digits, and a dash where there is no value."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Integral):
        return f"{value:,}"
    if value is None or (isinstance(value, Real) and math.isnan(value)):
        return "-"
    if not isinstance(value, Real):
        return plain(value)
    size = abs(float(value))
    if size >= 1e7 or 0 < size < 1e-3:
        return f"{value:.2e}"
    return f"{value:,.{0 if size >= 1000 else 1 if size >= 10 else 3}f}"


def table(titles: Mapping[Any, str], rows: Sequence[Mapping[Any, Any]], wrap: bool = True) -> None:
    """The columns of `titles`, by key, but for blank ones. Without `wrap`, a row is one line."""
    from rich import box
    from rich.table import Table
    from rich.text import Text

    keys = [key for key in titles if any(row.get(key) != "" for row in rows)]
    grid = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, collapse_padding=True)

    def entry(value: Any) -> Text:
        text = figure(value)
        return (
            Text(text) if wrap else Text(text.replace("\n", " "), no_wrap=True, overflow="ellipsis")
        )

    for key in keys:
        wordy = any(isinstance(row.get(key), str | bool) for row in rows)
        grid.add_column(entry(titles[key]), justify="left" if wordy else "right", overflow="fold")
    for row in rows:
        grid.add_row(
            *(entry(row.get(key)) for key in keys),
            style="bold" if row.get("final") == FINAL else None,
        )
    _console().print(grid)


def print_json(summary: Summary) -> None:
    """In ASCII, which suits any encoding."""
    print(summary.model_dump_json(indent=2, ensure_ascii=True).replace("\x7f", "\\u007f"))
