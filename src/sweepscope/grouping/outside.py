"""Methods from outside the package: a scikit-learn clusterer, and one whose code is gone."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from numbers import Integral, Real
from typing import Any, Self

import numpy as np

from sweepscope.data.dataset import Prepared
from sweepscope.errors import InputError, unknown
from sweepscope.grouping.method import Abilities, Method
from sweepscope.grouping.records import Fit, Measure
from sweepscope.limits import ROWS
from sweepscope.parameters import SEED, Parameter, Params, several


@dataclass(frozen=True)
class Declaration:
    """What a study keeps of a method, so that its round opens without the method's code."""

    name: str
    title: str
    parameters: tuple[Parameter, ...]
    metrics: tuple[Measure, ...]
    can: Abilities
    seed: str

    @classmethod
    def of(cls, method: Method[Any]) -> Self:
        return cls(*(getattr(method, name) for name in cls.__match_args__))


class Declared(Method[Prepared]):
    """Stands in for a method that is known only by its declaration."""

    def __init__(self, declaration: Declaration) -> None:
        vars(self).update(vars(declaration), can=replace(declaration.can, refit=False))

    def fit(self, shared: Any, params: Params) -> Fit:
        raise InputError(f"{self.title} is not part of Sweepscope. Pass it to `sweep` again.")


class Estimator(Method[Prepared]):
    """Sweeps anything that has scikit-learn's `get_params`, `set_params` and `fit_predict`."""

    can = Abilities(noise=True)

    def __init__(self, estimator: Any, options: Mapping[str, Any]) -> None:
        from sklearn.base import clone

        if isinstance(estimator, type) or not hasattr(estimator, "fit_predict"):
            raise InputError(
                "A method is a name such as 'kmeans', a Method, or a scikit-learn clusterer such "
                f"as Birch(), not {estimator!r}."
            )
        self._estimator = clone(estimator)
        self.title = type(estimator).__name__
        self.name = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", self.title).lower()
        own = estimator.get_params()
        self.seed = next((name for name in own if name.endswith("random_state")), SEED.name)
        for name in options.keys() - own.keys():
            raise unknown(f"parameter of {self.title}", name, own)
        if self.seed in own and not isinstance(own[self.seed], Integral):
            own[self.seed] = 0
        # The swept one comes first. Values that JSON cannot hold stay as the estimator has them.
        names = dict.fromkeys([*sorted(options, key=lambda n: not several(options[n])), *own])
        declared = (_parameter(name, options.get(name, own[name]), own[name]) for name in names)
        self.parameters = tuple(each for each in declared if each is not None)
        for name in options.keys() - {each.name for each in self.parameters}:
            raise InputError(f"{name} must be numbers or text here. Set it on {self.title} itself.")

    def fit(self, shared: Prepared, params: Params) -> Fit:
        from sklearn.base import clone

        model = clone(self._estimator).set_params(**params)
        return Fit(np.asarray(model.fit_predict(shared.values.copy())), params)

    def subsample_rows(self, space: Prepared, settings: Sequence[Params]) -> int:
        """Nothing tells how its parameters depend on the number of rows, so none is spared."""
        return ROWS


def _parameter(name: str, given: Any, default: Any) -> Parameter | None:
    values = given if isinstance(given, list) else [given]
    kinds = {"bool": bool | np.bool_, "int": Integral, "float": Real, "text": str}
    kind: Any = next((k for k, t in kinds.items() if all(isinstance(v, t) for v in values)), None)
    if kind is None or (given is default and several(given)):
        return None
    declared = Parameter(name, kind, "", varies=kind != "bool")
    return replace(declared, default=declared.check(default)) if given is default else declared
