"""Turns a record into JSON, .npy and Parquet files, and back. Nothing here can run stored code.

A record is a dataclass or pydantic model whose fields are JSON values, arrays, CSR matrices,
tables, bytes or other records. Its JSON holds `{"$kind": ...}` where a value has its own file.
"""

import hashlib
import io
import json
import math
from collections.abc import Callable, Hashable
from dataclasses import fields, is_dataclass
from functools import cache, partial
from pathlib import Path
from typing import IO, Any, cast

import numpy as np
import pandas as pd
from pydantic import BaseModel, ConfigDict, TypeAdapter
from scipy import sparse

from sweepscope.data.arrays import compact
from sweepscope.data.readers.assemble import fingerprint_of

Writer = Callable[[IO[bytes]], object]

RECORD_FILE = "record.json"
CSR_PARTS = ("data", "indices", "indptr")


def _as_parquet(table: pd.DataFrame, to: IO[bytes]) -> None:
    # A table with no columns would lose its length if a range index went unwritten.
    table.to_parquet(to, index=True if table.columns.empty else None)


def _as_fingerprint(table: pd.DataFrame, to: IO[bytes]) -> None:
    to.write(fingerprint_of(table, {}, ()).encode())


def encode(record: object, write_table: Callable[..., None] = _as_parquet) -> dict[str, Writer]:
    """The record's files by name, each as a function that writes it."""
    files: dict[str, Writer] = {}

    def attach(field: str, suffix: str, writer: Writer) -> str:
        stem = field if field.isascii() and field.isidentifier() else "value"
        name = f"{len(files)}-{stem[:40]}.{suffix}"
        files[name] = writer
        return name

    def plain(value: Any, field: str) -> Any:
        if isinstance(value, np.ndarray):
            return {"$array": attach(field, "npy", lambda to: np.save(to, value, False))}
        if isinstance(value, sparse.csr_array):
            parts = {part: plain(getattr(value, part), part) for part in CSR_PARTS}
            return {"$csr": {"shape": value.shape, **parts}}
        if isinstance(value, pd.DataFrame):
            return {"$table": attach(field, "parquet", partial(write_table, value))}
        if isinstance(value, bytes):
            return {"$bytes": attach(field, "bin", lambda to: to.write(value))}
        if isinstance(value, np.generic):
            return plain(value.item(), field)
        if isinstance(value, float) and not math.isfinite(value):
            return {"$float": str(value)}
        if isinstance(value, list | tuple):
            return [plain(each, field) for each in value]
        if isinstance(value, BaseModel):
            return plain(dict(value), field)
        if is_dataclass(value):
            return plain({each.name: getattr(value, each.name) for each in fields(value)}, field)
        if isinstance(value, dict):
            return {_escape(str(key)): plain(each, str(key)) for key, each in value.items()}
        return value

    text = json.dumps(plain(record, "value"))
    files[RECORD_FILE] = lambda to: to.write(text.encode())
    return files


def decode[Record](folder: Path, kind: type[Record]) -> Record:
    """Read the record in `folder`, checking that it has the fields of `kind`."""

    def file(name: str) -> Path:
        if Path(name).name != name or (folder / name).is_symlink():
            raise ValueError(f"{name} points outside its folder")
        return folder / name

    def rich(entry: dict[str, Any]) -> Any:
        match entry:
            case {"$array": name}:
                return np.load(file(name), allow_pickle=False)
            case {"$csr": parts}:
                matrix = sparse.csr_array(tuple(map(parts.get, CSR_PARTS)), tuple(parts["shape"]))
                matrix.check_format()
                return compact(matrix)
            case {"$table": name}:
                return pd.read_parquet(file(name))
            case {"$bytes": name}:
                return file(name).read_bytes()
            case {"$float": text}:
                return float(text)
        return {key.removeprefix("$"): each for key, each in entry.items()}

    return validate(kind, json.loads(file(RECORD_FILE).read_bytes(), object_hook=rich))


def digest(record: object) -> str:
    """Equal for two records with the same content. Parquet itself names library versions."""
    stored = io.BytesIO()
    for write in encode(record, _as_fingerprint).values():
        write(stored)
    return hashlib.sha256(stored.getbuffer()).hexdigest()


def validate[Record](kind: type[Record], value: Any) -> Record:
    """Plain values as a record of `kind`."""
    return _adapter(cast(Hashable, kind)).validate_python((value,))[0]


def _escape(key: str) -> str:
    """Keep a user's key, such as a column named $array, from reading as a file reference."""
    return f"${key}" if key.startswith("$") else key


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    # A dataclass takes no config of its own here, but inherits that of a tuple around it.
    return TypeAdapter(tuple[kind], config=ConfigDict(arbitrary_types_allowed=True))
