"""The embedding methods. A new one is a new file here that defines METHOD."""

from typing import TYPE_CHECKING

from sweepscope.registry import module_in, names_in

if TYPE_CHECKING:
    from sweepscope.embedding.method import EmbeddingMethod


def method_names() -> list[str]:
    return list(names_in(__name__))


def find_method(name: str) -> EmbeddingMethod:
    return module_in(__name__, name, "embedding method").METHOD
