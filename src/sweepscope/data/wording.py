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
