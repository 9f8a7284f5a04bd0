"""Writes the page's types from the annotations of the requests. `npm run check` runs it first."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from inspect import signature
from pathlib import Path
from types import NoneType
from typing import Any, Literal, TypeAliasType, Union, get_args, get_origin, get_type_hints

import numpy as np
from pydantic import BaseModel

from sweepscope.explorer import wire
from sweepscope.explorer.requests import handlers

TARGET = Path(__file__).parent / "generated" / "answers.d.ts"
ARRAYS = {
    wire.Bytes: ["uint8"],
    wire.Codes: ["int8", "int16", "int32"],
    wire.Integers: ["int32"],
    wire.Floats: ["float32"],
    wire.Doubles: ["float64"],
    wire.Reals: ["float32", "float64"],
    np.ndarray: wire.TYPED_ARRAYS,
}
PLAIN = {
    **{kind: " | ".join(f"{n.capitalize()}Array" for n in each) for kind, each in ARRAYS.items()},
    str: "string",
    int: "number",
    float: "number",
    bool: "boolean",
    Any: "unknown",
    None: "null",
    NoneType: "null",
}


def fields_of(record: type) -> dict[str, Any]:
    """Of a dataclass, a TypedDict or a pydantic model."""
    if not issubclass(record, BaseModel):
        return get_type_hints(record)
    record.model_rebuild()
    return {name: field.annotation for name, field in record.model_fields.items()}


def typescript(kind: Any, names: dict[type, str]) -> str:
    """Records that it meets are added to `names`."""
    origin, args = get_origin(kind), get_args(kind)
    if origin is Literal:
        return " | ".join(map(json.dumps, args))
    if isinstance(kind, TypeAliasType) and kind not in PLAIN:
        return typescript(kind.__value__, names)
    if origin is None:
        return PLAIN.get(kind) or names.setdefault(kind, kind.__name__)
    parts = [typescript(each, names) for each in args if each is not ...]
    if origin is Union:
        return " | ".join(dict.fromkeys(parts))
    if origin is tuple and ... not in args:
        return f"[{', '.join(parts)}]"
    if issubclass(origin, Mapping):
        return f"Record<{', '.join(parts)}>"
    assert issubclass(origin, Sequence), f"The page cannot be sent a {kind}."
    return f"({parts[0]})[]"


def declarations(names: dict[type, str]) -> str:
    lines = ["export interface Requests {"]
    for name, handler in sorted(handlers().items()):
        hints = get_type_hints(handler)
        args = "; ".join(
            f"{each.name}{'?' * (each.default is not each.empty)}: "
            + typescript(hints[each.name], names)
            for each in list(signature(handler).parameters.values())[1:]
        )
        answer = typescript(hints["return"], names)
        lines.append(f"  {name}: {{ args: {{ {args} }}; answer: {answer} }};")
    written: set[type] = set()
    while record := next((each for each in names if each not in written), None):
        written.add(record)
        lines += ["}", f"/** {record.__module__} */", f"export interface {names[record]} {{"]
        lines += [f"  {n}: {typescript(kind, names)};" for n, kind in fields_of(record).items()]
    return "\n".join([*lines, "}\n"])


def main() -> None:
    names: dict[type, str] = {}
    declarations(names)
    # Where records share a name, each is known by its package, as in TuningFinding.
    uses = Counter(names.values())
    for record, name in names.items():
        package = record.__module__.split(".")[1]
        names[record] = package.title() + name if uses[name] > 1 else name
    assert len(set(names.values())) == len(names), f"Rename one of: {uses.most_common(3)}."
    TARGET.parent.mkdir(exist_ok=True)
    TARGET.write_text(declarations(names), encoding="utf-8")


if __name__ == "__main__":
    main()
