"""How results reach the explorer, which lies above the API. The package's root fills in HOSTS."""

from pkgutil import resolve_name
from typing import Any, Literal

Host = Literal["server", "widget", "report"]

HOSTS: dict[Host, str] = {}


def host(name: Host) -> Any:
    """It is called with a stored study. Each is imported on first use, with its own libraries."""
    return resolve_name(HOSTS[name])
