"""How each parameter tends to move each term of the score, as learnt by benchmarks/priors.py."""

import json
from functools import cache
from importlib import resources
from itertools import combinations_with_replacement

import numpy as np

from sweepscope.tuning.objective import TERMS

FILE = "priors.json"


def monomials(names: tuple[str, ...], positions: np.ndarray) -> dict[str, np.ndarray]:
    """Each axis, each product of two and each cube, about the middle of the range."""
    centred = dict(zip(names, positions.T - 0.5, strict=True))
    pairs = combinations_with_replacement(names, 2)
    products = {f"{a} * {b}": centred[a] * centred[b] for a, b in pairs}
    return centred | products | {f"{name} ** 3": centred[name] ** 3 for name in names}


def prior_terms(
    method: str, names: tuple[str, ...], positions: np.ndarray, terms: tuple[str, ...] = (*TERMS,)
) -> np.ndarray:
    """A column for each of `terms`, up to a constant. Zero for whatever was not learnt."""
    learnt = _learnt().get(method, {})
    columns = np.zeros((len(positions), len(terms)))
    # A polynomial says nothing past the range that it was fitted on.
    for name, column in monomials(names, positions.clip(0, 1)).items():
        if name in learnt:
            columns += np.outer(column, [learnt[name].get(term, 0) for term in terms])
    return columns


@cache
def _learnt() -> dict[str, dict[str, dict[str, float]]]:
    stored = json.loads(resources.files(__package__).joinpath(FILE).read_bytes())
    return {
        method: {name: dict(zip(stored["terms"], row, strict=True)) for name, row in rows.items()}
        for method, rows in stored["methods"].items()
    }
