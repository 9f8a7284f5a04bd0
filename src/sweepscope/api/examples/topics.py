"""The reference manual of SciPy, read from the installed package."""

import inspect
import re
from importlib import import_module

import numpy as np
import pandas as pd

from sweepscope.api.examples import Example
from sweepscope.data.load import load

SUBPACKAGES = (
    *("fft", "integrate", "interpolate", "linalg", "ndimage", "optimize", "signal"),
    *("sparse.csgraph", "spatial.distance", "special", "stats"),
)
FEWEST_WORDS = 20

_HEADING = re.compile(r"^(\w[\w ]*)\n-{3,}$", re.MULTILINE)
_NOT_PROSE = re.compile(r"^(?:[ =]|\.\.|>>>|\w+\().*|(?::\w+:)?`+[^`]*`+", re.MULTILINE)
# Closing paragraphs that SciPy adds to hundreds of entries.
_BOILERPLATE = re.compile(r"\*\*Array API Standard|The documentation is written|Beginning in SciPy")


def topics() -> Example:
    table = pd.DataFrame([entry for name in SUBPACKAGES for entry in _entries(name)])
    table = table[table["text"].str.split().str.len() >= FEWEST_WORDS].drop_duplicates("text")
    data = load(table, id="name", text="text", label="subpackage")
    return Example(
        about=f"The descriptions of {len(data):,} functions and classes in the manual of SciPy "
        "(by the SciPy developers). Its subpackage is each one's label, unseen by the topics.",
        data=data,
        method="nmf",
        params={"k": range(4, 21)},
    )


def _entries(subpackage: str) -> list[dict[str, str]]:
    module = import_module(f"scipy.{subpackage}")
    return [
        {"name": f"{subpackage}.{name}", "subpackage": subpackage, "text": _prose(member)}
        for name, member in sorted(vars(module).items())
        if name in module.__all__
        and (inspect.isroutine(member) or isinstance(member, type | np.ufunc))
    ]


def _prose(member: object) -> str:
    """The description and the notes, without formulas and code."""
    description, *rest = _HEADING.split(inspect.getdoc(member) or "")
    notes = dict(zip(rest[::2], rest[1::2], strict=True)).get("Notes", "")
    text = "\n".join(_BOILERPLATE.split(part)[0] for part in (description, notes))
    return " ".join(_NOT_PROSE.sub(" ", text).split())
