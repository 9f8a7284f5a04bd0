"""Packages in which each module is one choice, so that adding a file adds a method."""

import pkgutil
from functools import cache
from importlib import import_module
from types import ModuleType

from sweepscope.errors import unknown


@cache
def names_in(package: str) -> tuple[str, ...]:
    """The package's modules, none of which is imported for this."""
    return tuple(module.name for module in pkgutil.iter_modules(import_module(package).__path__))


def module_in(package: str, name: str, kind: str) -> ModuleType:
    if name not in names_in(package):
        raise unknown(kind, name, names_in(package))
    return import_module(f"{package}.{name}")
