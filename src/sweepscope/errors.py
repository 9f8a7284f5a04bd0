"""The errors that callers can expect."""

from collections.abc import Iterable
from difflib import get_close_matches

NAMES_LISTED = 12


class InputError(ValueError):
    """A mistake in what was passed in. The message names the cause and the fix."""


class ModelError(RuntimeError):
    """A language model gave no usable answer, even when asked again."""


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
