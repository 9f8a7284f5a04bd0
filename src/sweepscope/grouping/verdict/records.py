"""A verdict and the evidence behind it, as a study stores them."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd

from sweepscope.errors import plain
from sweepscope.grouping.records import Setting
from sweepscope.grouping.stability import Stability
from sweepscope.grouping.tree import Tree
from sweepscope.llm.records import Call, QuotedNumber, Usage
from sweepscope.parameters import shown

View = Literal["metrics", "flows", "violins", "archetypes", "groups", "stability", "separation"]
"""Where a figure can be seen. `groups` is what sets each group apart."""


@dataclass(frozen=True)
class Sentence:
    """A claim with its figure, and where to look to check it."""

    text: str
    view: View
    settings: tuple[Setting, ...] = ()
    groups: tuple[int, ...] = ()
    """Groups of the first of `settings`."""
    quoted: str = ""
    """The stretch of `text` that names features or terms. The sentence is whole without it."""

    def __str__(self) -> str:
        return plain(self.text)


@dataclass(frozen=True)
class Option:
    """A setting that was not recommended, and what speaks for or against it."""

    setting: Setting
    why: Sentence

    def __str__(self) -> str:
        return plain(self.why.text)


@dataclass(frozen=True)
class NextRound:
    """A sweep worth running next: `ss.sweep(data, method, **options)`."""

    method: str
    parameter: str
    options: dict[str, Any]
    """The swept parameter has a list of settings."""
    why: Sentence

    def __str__(self) -> str:
        return plain(self.why.text)


@dataclass(frozen=True, eq=False, repr=False)
class Level:
    """A way to cut the data that a verdict offers."""

    labels: np.ndarray
    """Each row's group, in row order."""
    jaccard: np.ndarray
    """Each group's stability; NaN where it was not tested."""
    setting: Setting | None
    """None where it takes its groups from several settings."""
    reason: str
    recommended: bool = False
    name: str = ""
    """Coarse, middle or fine."""

    @property
    def count(self) -> int:
        return len(self.jaccard)

    def __repr__(self) -> str:
        return plain(f"{self.name}{' (recommended)' * self.recommended}: {self.reason}")


@dataclass(frozen=True, repr=False)
class Account:
    """A language model's names for the recommended groups, and its telling of the evidence."""

    model: str
    setting: Setting
    named: tuple[tuple[int, str], ...]
    phases: dict[str, str]
    """Metrics, transitions, confidence, content, archetypes and decision, in that order."""
    quotes: tuple[QuotedNumber, ...]
    usage: Usage
    transcript: tuple[Call, ...]

    @property
    def names(self) -> dict[int, str]:
        return dict(self.named)

    @property
    def warnings(self) -> list[str]:
        """The numbers that the model quoted but was never given."""
        wrong = (quote for quote in self.quotes if not quote.supported)
        return [f"{quote.quoted:g} is not in the evidence: '{quote.text}'" for quote in wrong]

    def __repr__(self) -> str:
        names = "; ".join(f"{group}: {name}" for group, name in self.named)
        phases = (f"- {phase.title()}: {text}" for phase, text in self.phases.items())
        return plain("\n".join([f"Account by {self.model}. {names}", *phases, *self.warnings]))


@dataclass(frozen=True, eq=False, repr=False)
class Verdict:
    """A recommendation, with its reasons and its rejected alternatives."""

    parameter: str
    setting: Setting
    separated: bool | None
    """False: a continuum with no real groups, and `setting` is only a segmentation.
    None: imported labels came without features, so there was nothing to test."""
    headline: str
    evidence: tuple[Sentence, ...]
    alternatives: tuple[Option, ...]
    rejected: tuple[Option, ...]
    next_round: NextRound | None
    groups: pd.DataFrame
    """The recommended groups by number: size, jaccard, trust, separation, persistence,
    lifespan, first, last, bimodal."""
    ranking: pd.DataFrame
    """A row for each iteration, in order: the `support` that ranks them, then its parts."""
    stability: tuple[Stability, ...]
    """For each candidate that was resampled, the recommended one first."""
    account: Account | None = None
    cause: Sentence | None = None
    """What made the groups, if it is a batch or single columns. The headline begins with it."""
    against: tuple[Sentence, ...] = ()
    levels: tuple[Level, ...] = ()
    """One to three, coarse first."""
    tree: Tree | None = None
    comparison: pd.DataFrame | None = None
    """Where `explore` tried several methods: each at its best setting, best first."""

    @property
    def level(self) -> Level:
        """The recommended one."""
        return next(each for each in self.levels if each.recommended)

    @property
    def doubts(self) -> list[str]:
        return [sentence.text for sentence in self.against]

    @property
    def reasons(self) -> list[str]:
        return [sentence.text for sentence in self.evidence]

    @property
    def advice(self) -> dict[str, list[str]]:
        """What is said besides the reasons, under its headings."""
        sections = {
            "Doubts": self.doubts,
            "Levels": list(map(repr, self.levels)) if len(self.levels) > 1 else [],
            "Also worth a look": list(map(str, self.alternatives)),
            "Rejected": list(map(str, self.rejected)),
            "Next round": [str(self.next_round)] if self.next_round else [],
        }
        return {title: entries for title, entries in sections.items() if entries}

    def __repr__(self) -> str:
        lines = [self.headline]
        for title, entries in {"Why": self.reasons, **self.advice}.items():
            lines += [f"{title}:", *(f"- {entry}" for entry in entries)]
        return plain("\n".join([*lines, repr(self.account)] if self.account else lines))


def named(parameter: str, setting: Setting) -> str:
    """A setting as sentences name it."""
    return setting if isinstance(setting, str) else f"{parameter} = {shown(setting)}"
