"""Demonstrations that need no download. Each file here has a function of its name."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from sweepscope.data.dataset import Dataset


@dataclass(frozen=True)
class Demo:
    about: str
    """What the data is and where it comes from."""
    data: "Dataset"
    method: str
    params: dict[str, Any] = field(default_factory=dict)
    tune: str | None = None
    """An embedding method to tune as well."""
