"""The embedding methods. A new one is a new file here that defines METHOD."""

import importlib
import pkgutil
from typing import TYPE_CHECKING

from sweepscope.errors import unknown

if TYPE_CHECKING:
    from sweepscope.embedding.method import Method


def method_names() -> list[str]:
    return [module.name for module in pkgutil.iter_modules(__path__)]


def find_method(name: str) -> "Method":
    if name not in method_names():
        raise unknown("embedding method", name, method_names())
    return importlib.import_module(f"{__name__}.{name}").METHOD
