"""What reaches the page is what its types say. mypy cannot see an array's type, or a NaN."""

import runpy
import shutil
from collections.abc import Mapping
from pathlib import Path
from types import NoneType
from typing import Any, Literal, TypeAliasType, Union, get_args, get_origin, get_type_hints

import numpy as np

from sweepscope.explorer.embedded import embedded
from sweepscope.explorer.requests import answer, handlers
from sweepscope.explorer.site import Site
from sweepscope.explorer.wire import pack, unpack
from sweepscope.study.folder import StoredStudy
from tests.study.released.make import HERE

GENERATOR = runpy.run_path(str(Path(__file__).parents[2] / "web" / "answer_types.py"))
ARRAYS, fields_of = GENERATOR["ARRAYS"], GENERATOR["fields_of"]
PLAIN = {str: str, bool: bool, int: int, float: int | float, NoneType: NoneType, Any: object}


def faults(value, kind, where):
    origin, args, wrong = get_origin(kind), get_args(kind), [f"{where} is no {kind}"]
    if kind in ARRAYS:
        return [] if isinstance(value, np.ndarray) and value.dtype.name in ARRAYS[kind] else wrong
    if kind in PLAIN:
        return [] if isinstance(value, PLAIN[kind]) else wrong
    if isinstance(kind, TypeAliasType):
        return faults(value, kind.__value__, where)
    if origin is Literal:
        return [] if value in args else wrong
    if origin is Union:
        found = [faults(value, each, where) for each in args]
        return [fault for each in found for fault in each] if all(found) else []
    if not isinstance(value, dict if origin is None or issubclass(origin, Mapping) else list):
        return wrong
    if origin is None:
        fields = fields_of(kind)
        if fields.keys() != value.keys():
            return wrong
        parts = [(value[name], fields[name], f"{where}.{name}") for name in fields]
    elif isinstance(value, dict):
        parts = [(each, args[1], f"{where}.{key}") for key, each in value.items()]
    else:
        kinds = args if origin is tuple and ... not in args else args[:1] * len(value)
        parts = [(each, of, f"{where}[]") for each, of in zip(value, kinds, strict=True)]
    return [fault for part in parts for fault in faults(*part)]


def test_every_answer_has_its_declared_type(tmp_path):
    shutil.unpack_archive(HERE / "v1.zip", tmp_path / "old.study")
    site = Site(StoredStudy.open(tmp_path / "old.study"))
    asked = [*embedded(site), ("methods", {}), ("tuning_choices", {}), ("similarity", {"round": 1})]
    found = set()
    for name, args in asked:
        kind = get_type_hints(handlers()[name])["return"]
        found.update(faults(unpack(pack(answer(site, name, args))), kind, name))
    assert not found
