"""Sweep clusterings and topic models, tune 2D maps, and see which results to trust."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from sweepscope.errors import InputError

if TYPE_CHECKING:
    from sweepscope.api.embedding import embed, score
    from sweepscope.api.study import Study, open_study
    from sweepscope.api.sweep import Sweep, sweep
    from sweepscope.data.dataset import Dataset
    from sweepscope.data.load import load

__version__ = "0.1.0"

# Each name is imported on first use, which keeps `import sweepscope` instant.
_HOMES = {
    "Dataset": "data.dataset",
    "Study": "api.study",
    "Sweep": "api.sweep",
    "Tuning": "api.tuning",
    "compare": "api.compare",
    "embed": "api.embedding",
    "load": "data.load",
    "open_study": "api.study",
    "score": "api.embedding",
    "sweep": "api.sweep",
    "tune": "api.tuning",
}
__all__ = [
    "Dataset",
    "InputError",
    "Study",
    "Sweep",
    "embed",
    "load",
    "open_study",
    "score",
    "sweep",
]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return list(__all__)
