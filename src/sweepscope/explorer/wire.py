"""The messages between page and host: a length, JSON, then the arrays that the JSON points to."""

import json
import math
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel

ARRAY = "$array"
LENGTH_BYTES = 4
ALIGNMENT = 8
TYPED_ARRAYS = ("int8", "uint8", "int16", "uint16", "int32", "uint32", "float32", "float64")

# Arrays by the typed array that the page gets. Integers of 64 bits arrive as 32 where they fit.
type Bytes = NDArray[np.uint8 | np.bool]
type Codes = NDArray[np.signedinteger]
type Integers = NDArray[np.int32 | np.int64]
type Floats = NDArray[np.float32]
type Doubles = NDArray[np.float64]
type Reals = NDArray[np.floating]


def pack(value: object) -> bytes:
    """Arrays of numbers become flat typed arrays; a number that is not finite becomes null."""
    buffers: list[bytes] = []
    end = 0

    def plain(each: Any) -> Any:
        nonlocal end
        if isinstance(each, np.ndarray) and each.dtype.kind in "biuf" and each.ndim:
            array = _typed(each)
            buffers.append(_padded(array.tobytes()))
            start, end = end, end + len(buffers[-1])
            return {ARRAY: [array.dtype.name, start, array.size]}
        if isinstance(each, np.ndarray | np.generic):
            return plain(each.tolist())
        if isinstance(each, float):
            return each if math.isfinite(each) else None
        if isinstance(each, list | tuple | range):
            return [item if isinstance(item, str) else plain(item) for item in each]
        if isinstance(each, BaseModel):
            each = dict(each)
        elif is_dataclass(each):
            each = {field.name: getattr(each, field.name) for field in fields(each)}
        if isinstance(each, Mapping):
            return {str(key): plain(item) for key, item in each.items()}
        return each

    text = json.dumps(plain(value), ensure_ascii=False, separators=(",", ":"))
    header = text.encode(errors="replace")
    return b"".join([_padded(len(header).to_bytes(LENGTH_BYTES, "little") + header), *buffers])


def unpack(message: bytes) -> Any:
    end = LENGTH_BYTES + int.from_bytes(message[:LENGTH_BYTES], "little")
    start = end + -end % ALIGNMENT

    def revive(entries: dict[str, Any]) -> Any:
        match entries.get(ARRAY):
            case [kind, int(offset), int(size)] if kind in TYPED_ARRAYS:
                return np.frombuffer(message, kind, size, start + offset)
        return entries

    return json.loads(message[LENGTH_BYTES:end], object_hook=revive)


def _typed(array: np.ndarray) -> np.ndarray:
    if array.dtype.name in TYPED_ARRAYS:
        return array.astype(array.dtype.name, copy=False)
    if array.dtype.kind == "b":
        return array.astype(np.uint8)
    # JavaScript has no 64-bit integers that mix with its numbers.
    small = array.dtype.kind in "iu" and np.abs(array).max(initial=0) < 2**31
    return array.astype(np.int32 if small else np.float64)


def _padded(content: bytes) -> bytes:
    return content + bytes(-len(content) % ALIGNMENT)
