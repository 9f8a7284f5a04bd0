"""Data to try Sweepscope on, with no download. Each file here has a function of its name."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from sweepscope.registry import module_in, names_in

if TYPE_CHECKING:
    from sweepscope.data.dataset import Dataset

NAMES = names_in(__name__)


@dataclass(frozen=True)
class Example:
    """A dataset, and what `sweepscope demo` does with it."""

    about: str
    """What the data is and where it comes from."""
    data: Dataset
    method: str
    params: dict[str, Any]
    tune: str | None = None
    """An embedding method to tune as well."""


def find_example(name: str) -> Example:
    from sweepscope.data.dataset import Dataset

    found: Example = getattr(module_in(__name__, name, "example"), name)()
    # The note goes with the rows, so that every study and report says what is simulated.
    source = found.data.source
    named = replace(source, name=f"{name} example", notes=(found.about, *source.notes))
    return replace(found, data=Dataset(named, found.data.recipe))


def example(name: str) -> "Dataset":
    """A dataset with roles: "digits", "topics", or simulated "regions", "outbreak", "cells"."""
    return find_example(name).data
