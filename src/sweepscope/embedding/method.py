"""What an embedding method declares and does. Each file in `methods/` defines one, as METHOD."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.random import Generator

from sweepscope.citations import Citation
from sweepscope.embedding.records import Embedding
from sweepscope.embedding.reference import Reference
from sweepscope.execution import one_native_thread
from sweepscope.parameters import SEED, Parameter, resolve, shown, tidy

DIMENSIONS = Parameter("dimensions", "int", "Axes of the map.", 2, 1, 3)
N_PCS = Parameter(
    "n_pcs",
    "int",
    "Principal components that the map is made from; by default, every column.",
    low=1,
    log=True,
    varies=True,
)
PCA_SOLVER = Parameter(
    "pca_solver",
    "choice",
    "How principal components are found: exactly, or by a random projection.",
    "full",
    choices=("full", "randomized"),
    varies=True,
)
FEWEST_TUNED_PCS = 5
FEWEST_ROWS = 5
"""Fewer distinct rows have no neighbourhoods to keep, and are placed by their components."""
TUNED_LINKS = 24_000_000
"""A tuning keeps rows times neighbours under this, which bounds its memory."""
FIND_DISTINCT = """\
# Identical rows are laid out once and share that position.
_, first, inverse = np.unique(X, axis=0, return_index=True, return_inverse=True)"""

Span = tuple[float, float]
Hyperparams = dict[str, Any]
"""Parameters that have been checked, so that each has its declared type."""


class EmbeddingMethod(ABC):
    """An embedding method. It holds no state, and may run on any thread or machine."""

    name: str
    title: str
    citation: Citation | None = None
    parameters: tuple[Parameter, ...]
    library: str
    """The release of the method's own library that `stock_code` is tested with."""

    @abstractmethod
    def lay_out(
        self, reference: Reference, params: Hyperparams, random: Generator, dimensions: int
    ) -> np.ndarray:
        """Coordinates for the distinct rows, of which there are FEWEST_ROWS or more."""

    @abstractmethod
    def stock_code(
        self, reference: Reference, params: Hyperparams, seed: int, dimensions: int
    ) -> tuple[str, str]:
        """An import, and an expression in `X` that gives this map in the method's own library."""

    def spans(self, rows: int) -> dict[str, Span]:
        """The values worth trying in a tuning, for each numeric parameter that varies."""
        return {}

    def effort(self, params: Hyperparams) -> Any:
        """A number that grows in step with the running time. Parameters may be arrays."""
        return 1.0

    def defaults(self, rows: int, params: Hyperparams) -> Hyperparams:
        """The library's defaults that depend on the data or on other parameters."""
        return {}

    def ceilings(self, rows: int, params: Hyperparams) -> dict[str, tuple[float, str]]:
        """The most that parameters can be, each with the reason."""
        return {}

    def settle(
        self, reference: Reference, given: Mapping[str, Any]
    ) -> tuple[Hyperparams, list[str]]:
        """Every parameter as it will be used, and a sentence for each that had to be clamped."""
        params: Hyperparams = resolve(self.parameters, given)
        rows = max(len(reference.distinct), FEWEST_ROWS)
        defaults = {"n_pcs": reference.width} | self.defaults(rows, params)
        params = {name: defaults.get(name) if v is None else v for name, v in params.items()}
        widest = (reference.width, "the reference space has no more")
        notes = []
        for name, (most, why) in ({"n_pcs": widest} | self.ceilings(rows, params)).items():
            if name in params and params[name] > most:
                used = int(most) if isinstance(params[name], int) else tidy(most)
                notes.append(f"{name} is {shown(used)}, not {shown(params[name])}: {why}.")
                params[name] = used
        return params, notes

    def ranges(self, reference: Reference) -> tuple[Parameter, ...]:
        """The parameters that a tuning may vary, with ranges and defaults for these rows."""
        rows = max(len(reference.distinct), FEWEST_ROWS)
        baseline = self.settle(reference, {})[0]
        spans: dict[str, Span] = {
            "n_pcs": (min(FEWEST_TUNED_PCS, reference.width), reference.width)
        }
        spans |= self.spans(rows)
        ranged = []
        for parameter in filter(lambda each: each.varies, self.parameters):
            default = baseline[parameter.name]
            if parameter.numeric:
                low, high = spans[parameter.name]
                high = self.settle(reference, {parameter.name: high})[0][parameter.name]
                if default is not None:
                    low, high = min(low, default), max(high, default)
                parameter = replace(parameter, low=min(low, high), high=high)
            ranged.append(replace(parameter, default=default))
        return tuple(ranged)

    def embed(
        self,
        reference: Reference,
        params: Mapping[str, Any] | None = None,
        seed: int = 0,
        dimensions: int = 2,
    ) -> Embedding:
        """Map the rows. Identical rows are laid out once and share that position."""
        used, notes = self.settle(reference, params or {})
        seed, dimensions = _whole(SEED, seed), _whole(DIMENSIONS, dimensions)
        distinct = reference.distinct
        if len(distinct) < FEWEST_ROWS:
            places = reference.components(dimensions)[distinct.first]
            notes.append(f"With under {FEWEST_ROWS} distinct rows, the map is their PCA.")
        else:
            with one_native_thread():
                places = self.lay_out(reference, used, np.random.default_rng(seed), dimensions)
        coordinates = np.ascontiguousarray(places[distinct.inverse], np.float32)
        return Embedding(coordinates, self.name, used, seed, tuple(notes))

    def snippet(
        self, reference: Reference, params: Mapping[str, Any], seed: int = 0, dimensions: int = 2
    ) -> str:
        """Python that makes a map at this setting with the method's own library."""
        used = self.settle(reference, params)[0]
        imported, expression = self.stock_code(reference, used, seed, dimensions)
        imports = [f"{imported}  # {self.library}"]
        steps = ["# X holds the prepared features, as in data.features."]
        n_pcs = used.get("n_pcs") or reference.source_width
        if n_pcs < reference.source_width:
            imports.append("from sklearn.decomposition import PCA")
            pca = call("PCA", n_components=n_pcs, svd_solver=used["pca_solver"], random_state=0)
            steps.append(f"X = {pca}.fit_transform(X)")
        if (missing := dimensions - min(n_pcs, reference.width)) > 0:
            steps.append(f"X = np.pad(X, [(0, 0), (0, {missing})])  # A column for each axis.")
        if len(reference.distinct) < len(reference):
            steps.insert(1, FIND_DISTINCT)
            steps.append("X = np.asarray(X)[first]")
            expression = f"np.asarray({expression})[inverse]"
        if any("np." in step for step in steps):
            imports.insert(0, "import numpy as np")
        return "\n".join([*imports, "", *steps, f"embedding = {expression}", ""])


def space_of(reference: Reference, params: Hyperparams) -> Reference:
    """The rows that a method with N_PCS and PCA_SOLVER lays out."""
    return reference.cut(params["n_pcs"], params["pca_solver"])


def stock_metric(reference: Reference) -> str | None:
    """Prepared features need only the L1 or the L2 norm, and every library defaults to L2."""
    return "manhattan" if reference.metric == "manhattan" else None


def call(function: str, **arguments: Any) -> str:
    """The source of a call, without the arguments that are None."""
    written = [f"{name}={value!r}" for name, value in arguments.items() if value is not None]
    if len(written) <= 3:
        return f"{function}({', '.join(written)})"
    return "\n    ".join([f"{function}(", *(f"{each}," for each in written)]) + "\n)"


def _whole(parameter: Parameter, value: Any) -> int:
    checked = parameter.check(value)
    assert isinstance(checked, int)
    return checked
