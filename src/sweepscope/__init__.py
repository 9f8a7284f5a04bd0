"""Sweep clusterings and topic models, tune 2D maps, and see which results to trust."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from sweepscope.api.hosts import HOSTS as _HOSTS
from sweepscope.errors import DriftWarning as DriftWarning
from sweepscope.errors import InputError as InputError
from sweepscope.errors import ModelError as ModelError
from sweepscope.version import __version__ as __version__

if TYPE_CHECKING:
    from sweepscope.api.check import check as check
    from sweepscope.api.compare import compare as compare
    from sweepscope.api.diagnosis import diagnose as diagnose
    from sweepscope.api.embedding import embed as embed
    from sweepscope.api.embedding import score as score
    from sweepscope.api.examples import example as example
    from sweepscope.api.explore import explore as explore
    from sweepscope.api.study import Study as Study
    from sweepscope.api.study import open_study as open_study
    from sweepscope.api.sweep import Sweep as Sweep
    from sweepscope.api.sweep import sweep as sweep
    from sweepscope.api.sweeper import Sweeper as Sweeper
    from sweepscope.api.tuning import Tuning as Tuning
    from sweepscope.api.tuning import tune as tune
    from sweepscope.data.dataset import Dataset as Dataset
    from sweepscope.data.load import load as load
    from sweepscope.grouping.method import Method as Method
    from sweepscope.grouping.records import Fit as Fit
    from sweepscope.parameters import Parameter as Parameter

# Each name is imported on first use, which keeps `import sweepscope` instant.
_HOMES = {
    "Dataset": "data.dataset",
    "DriftWarning": "errors",
    "Fit": "grouping.records",
    "InputError": "errors",
    "Method": "grouping.method",
    "ModelError": "errors",
    "Parameter": "parameters",
    "Study": "api.study",
    "Sweep": "api.sweep",
    "Sweeper": "api.sweeper",
    "Tuning": "api.tuning",
    "check": "api.check",
    "compare": "api.compare",
    "diagnose": "api.diagnosis",
    "embed": "api.embedding",
    "example": "api.examples",
    "explore": "api.explore",
    "load": "data.load",
    "open_study": "api.study",
    "score": "api.embedding",
    "sweep": "api.sweep",
    "tune": "api.tuning",
}
__all__ = list(_HOMES)

_HOSTS["server"] = "sweepscope.explorer.server:serve"
_HOSTS["widget"] = "sweepscope.explorer.widget:ExplorerWidget"
_HOSTS["report"] = "sweepscope.explorer.report:write_report"


def __dir__() -> list[str]:
    return __all__


if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
