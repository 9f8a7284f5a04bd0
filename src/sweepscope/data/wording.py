"""Phrases that the notes and messages of this package share."""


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


def rounded(value: float) -> str:
    """Three significant digits, written out as people write amounts."""
    if value and not 1e-4 <= abs(value) < 1e15:
        return f"{value:.3g}"
    short = float(f"{value:.3g}")
    return f"{short:,.0f}" if abs(short) >= 100 else f"{short:.3g}"
