"""A result on one screen: the conclusion first, then as much of the rest as fits."""

import math
import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sweepscope.cli import terminal

LINES = 35
FEWEST_ROWS = 18
"""Of a table, however much else there is to say."""
TABLE_FRAME = 4


@dataclass(frozen=True)
class Section:
    title: str
    lines: Sequence[object]
    style: str | None = None
    whole: bool = False
    """Whether all its lines go before those of other sections, but for one of each warning."""

    def heading(self, shown: int) -> str:
        rest = len(self.lines) - shown
        return self.title + f" ({rest:,} more with --details)" * bool(rest)

    def height(self, shown: int) -> int:
        texts = [self.heading(shown), *(f"- {line}" for line in self.lines[:shown])]
        return 1 + sum(map(height, texts)) if shown else 0


def height(text: str) -> int:
    width = terminal.width()
    return sum(len(textwrap.wrap(line, width)) or 1 for line in text.split("\n"))


class Page:
    def __init__(self, details: bool, ending: str = "", reserved: int = 0) -> None:
        """`ending` is what `end` prints, and `reserved` lines are kept for the caller."""
        self.details, self._ending = details, ending
        self.left = math.inf if details else LINES - reserved - 1 - height(ending)

    def say(self, text: str, style: str | None = None) -> None:
        if text:
            terminal.say(text, style)
            self.left -= height(text)

    def table(
        self,
        titles: Mapping[str, str],
        ranked: Sequence[Mapping[str, Any]],
        before: Sequence[Section] = (),
        rest: str = "with --details",
    ) -> None:
        """Rows in the order of the first column; those that rank last make room for `before`."""
        room = self.left - TABLE_FRAME
        room = min(room, max(FEWEST_ROWS, room - sum(s.height(len(s.lines)) for s in before)))
        count, first = int(max(min(len(ranked), room), 1)), next(iter(titles))
        if not ranked:
            return
        terminal.say()
        rows = sorted(ranked[:count], key=lambda row: row[first])
        terminal.table(titles, rows, wrap=self.details)
        self.left -= count + TABLE_FRAME - 1
        if more := len(ranked) - count:
            self.say(f"and {more:,} more {rest}.", "dim")

    def sections(self, sections: Sequence[Section]) -> None:
        """Each gets its first line before any gets its second, and warnings go first."""
        shown = [0] * len(sections)
        turns = [
            ((count > 1 or each.style != "yellow", 0 if each.whole else count), at, count)
            for at, each in enumerate(sections)
            for count in range(1, len(each.lines) + 1)
        ]
        for _, at, count in sorted(turns):
            cost = sections[at].height(count) - sections[at].height(count - 1)
            if shown[at] == count - 1 and cost <= self.left:
                shown[at], self.left = count, self.left - cost
        for each, count in zip(sections, shown, strict=True):
            terminal.section(each.heading(count), each.lines[:count], each.style)

    def end(self) -> None:
        if self._ending:
            terminal.say(f"\n{self._ending}")
