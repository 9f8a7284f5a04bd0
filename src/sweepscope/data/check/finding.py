"""One thing that the data check found, with the option that removes it."""

import shlex
from dataclasses import dataclass
from typing import Literal

from sweepscope.errors import plain

Kind = Literal[
    "duplicates", "missing", "outliers", "constant", "id_like", "redundant", "markup", "boilerplate"
]


@dataclass(frozen=True)
class Finding:
    kind: Kind
    message: str
    option: str
    """As typed on the command line, quoted for a shell. Empty if no option is advised."""
    options: dict[str, bool | list[str]]
    """The same as keyword arguments: `remove` is the topic method's, the others are `load`'s."""

    def __str__(self) -> str:
        return plain(f"{self.message} To remove: {self.option}" if self.option else self.message)


def finding(kind: Kind, message: str, **options: bool | list[str]) -> Finding:
    typed, options = [], {name: value for name, value in options.items() if value}
    for name, value in options.items():
        flag = "--" + name.replace("_", "-")
        typed += [flag] if isinstance(value, bool) else [f"{flag} {shlex.quote(v)}" for v in value]
    return Finding(kind, message, " ".join(typed), options)
