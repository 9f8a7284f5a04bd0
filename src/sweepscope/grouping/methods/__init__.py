"""The grouping methods. A new one is a new file here that defines METHOD."""

from typing import TYPE_CHECKING, Any

from sweepscope.registry import module_in, names_in

if TYPE_CHECKING:
    from sweepscope.grouping.method import Method


def method_names() -> list[str]:
    return list(names_in(__name__))


def find_method(name: str) -> Method[Any]:
    return module_in(__name__, name, "grouping method").METHOD


def is_built_in(method: Method[Any]) -> bool:
    return method.name in method_names() and method is find_method(method.name)
