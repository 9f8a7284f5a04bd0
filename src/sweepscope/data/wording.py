"""Phrases that the notes and messages of this package share."""

import math


def counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'' if count == 1 else 's'}"


def option(name: str, value: object = ...) -> str:
    """An option as both Python and the command line spell it."""
    flag = "--" + name.replace("_", "-")
    if value is ...:
        return f"{name}= ({flag})"
    if isinstance(value, bool):
        return f"{name}={value} ({flag if value else '--no-' + flag[2:]})"
    return f"{name}={value!r} ({flag} {value})"


def rounded(value: float, digits: int = 3) -> str:
    """A few significant digits, written out as people write amounts."""
    if value and not 1e-4 <= abs(value) < 1e15:
        return f"{value:.3g}"
    short = float(f"{value:.{digits}g}")
    return f"{short:,.{max(digits - 1 - math.floor(math.log10(abs(short))), 0) if short else 0}f}"
