"""The errors that callers can expect, and text that is safe to print."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from string.templatelib import Template, convert

NAMES_LISTED = 12
WITHHELD = "[withheld]"
CONTROL_CODES = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def plain(text: object) -> str:
    """Text that a terminal prints and does not obey, whatever the data or a model put in it."""
    return CONTROL_CODES.sub("\N{REPLACEMENT CHARACTER}", str(text))


class InputError(ValueError):
    """A mistake in what was passed in. The message names the cause and the fix.

    A message that quotes an id or a value is a t-string, and marks each as `{value:row}`.
    A format goes before the mark, as in `{value:.2f,row}`.
    """

    def __init__(self, message: str | Template = "") -> None:
        super().__init__(written(message))
        self.without_rows = plain(written(message, WITHHELD))

    def __str__(self) -> str:
        return plain(super().__str__())


def written(message: str | Template, instead: str | None = None) -> str:
    """A message as text. `instead` takes the place of all that it marks as from a row."""
    parts = []
    for part in [message] if isinstance(message, str) else message:
        if isinstance(part, str):
            parts.append(part)
        elif part.format_spec.endswith("row") and instead and str(part.value):
            parts.append(instead)
        else:
            value = convert(part.value, part.conversion)
            parts.append(format(value, part.format_spec.removesuffix("row").removesuffix(",")))
    return "".join(parts)


class ModelError(RuntimeError):
    """A language model gave no usable answer, even when asked again."""

    def __str__(self) -> str:
        return plain(super().__str__())


class CutShortWarning(UserWarning):
    """A model failed part-way through a tuning, whose trials are kept."""


class DriftWarning(UserWarning):
    """New rows differ from those that the groups were found in."""


def unknown(kind: str, name: object, known: Iterable[object]) -> InputError:
    """The error for a name that does not exist, with the nearest one that does."""
    names = [str(each) for each in known]
    by_folded = {each.casefold(): each for each in names}
    close = get_close_matches(str(name).casefold(), by_folded, n=1)
    hint = f" Did you mean {by_folded[close[0]]!r}?" if close else ""
    choices = f" Choose from: {listed(names)}." if names else " There are none to choose from."
    return InputError(f"There is no {kind} {name!r}.{hint}{choices}")


def listed(names: Iterable[object], most: int = NAMES_LISTED) -> str:
    """Names joined for a message, cut short when there are many."""
    every = list(names)
    rest = f" and {len(every) - most:,} more" if len(every) > most else ""
    return ", ".join(map(str, every[:most])) + rest
