"""Reads Parquet, Feather and JSON Lines, whose values come with types."""

import json
from pathlib import Path
from typing import Any
from unicodedata import normalize

import pandas as pd

from sweepscope.data.readers.assemble import require_size
from sweepscope.data.readers.content import text_of
from sweepscope.data.readers.memory import from_frame
from sweepscope.data.readers.options import Reading
from sweepscope.data.source import Source
from sweepscope.errors import InputError

NUMBER = r"-?(0|[1-9][0-9]{0,14})(\.[0-9]+)?([eE][-+]?[0-9]+)?"


def read_parquet(path: Path, reading: Reading) -> Source:
    from pyarrow import parquet

    for part in sorted(path.rglob("*.parquet")) if path.is_dir() else [path]:
        about = parquet.read_metadata(part)
        require_size(about.num_rows, about.num_columns)
    return from_frame(pd.read_parquet(path), path.name)


def read_feather(path: Path, reading: Reading) -> Source:
    return from_frame(pd.read_feather(path), path.name)


def read_json(path: Path, reading: Reading) -> Source:
    """One object a line, or one array of objects. Nested keys give names such as `user.name`."""
    text, notes = text_of(path, reading.encoding)
    is_array = text.lstrip().startswith("[")
    lines = [text] if is_array else text.split("\n" if "\n" in text else "\r")
    require_size(len(lines), 1)
    parsed = [_parse(line, at, path.name) for at, line in enumerate(lines) if line.strip()]
    records = parsed[0] if is_array else parsed
    if not all(isinstance(record, dict) for record in records):
        raise InputError(f'Each row of {path.name} must be an object, such as {{"x": 1, "y": 2}}.')
    # As objects, whole numbers with gaps keep all their digits.
    table = pd.DataFrame(list(map(_flat, records)), dtype=object)
    return from_frame(_unquoted(table), path.name, notes)


def _unquoted(table: pd.DataFrame) -> pd.DataFrame:
    """Quoted digits are codes, unless the file quotes all its numbers, fractions too."""
    kinds = table.apply(pd.api.types.infer_dtype)
    if kinds.isin(["integer", "floating", "mixed-integer-float"]).any():
        return table
    texts = {name: table[name].dropna() for name in kinds.index[kinds == "string"]}
    numeric = [name for name, fields in texts.items() if fields.str.fullmatch(NUMBER).all()]
    if not any(texts[name].str.contains(".", regex=False).any() for name in numeric):
        return table
    return table.assign(**{name: pd.to_numeric(table[name]) for name in numeric})


def _parse(text: str, lines_before: int, name: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(
            f"Line {lines_before + error.lineno:,} of {name} is not JSON ({error.msg}, at "
            f"character {error.colno:,}). Write one object a line, or one array of objects."
        ) from None


def _flat(record: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for key, value in record.items():
        if isinstance(value, dict):
            flat |= _flat(value, f"{prefix}{key}.")
        else:
            flat[prefix + key] = normalize("NFC", value) if isinstance(value, str) else value
    return flat
