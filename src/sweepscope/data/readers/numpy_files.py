"""Reads .npy, .npz and Matrix Market files. None of them can run stored code."""

import math
import zipfile
from pathlib import Path
from typing import IO

import numpy as np
import pandas as pd
from scipy import sparse

from sweepscope.data.readers.assemble import assemble, own_matrix, require_size, require_stored
from sweepscope.data.readers.memory import from_array
from sweepscope.data.readers.options import Reading
from sweepscope.data.source import MAIN, Source
from sweepscope.errors import InputError, listed

MAIN_NAMES = ("X", "x", "data", "features", "embeddings", "arr_0")


def read_npy(path: Path, reading: Reading) -> Source:
    with path.open("rb") as file:
        _require_readable(file, path.name)
    return from_array(np.load(path, allow_pickle=False), path.name, copy=False)


def read_npz(path: Path, reading: Reading) -> Source:
    with np.load(path, allow_pickle=False) as stored:
        if {"format", "shape", "data"} <= set(stored):
            require_size(*map(int, stored["shape"]), is_dense=False)
            return from_array(sparse.load_npz(path), path.name, copy=False)
        with zipfile.ZipFile(path) as archive:
            for member in archive.namelist():
                with archive.open(member) as file:
                    _require_readable(file, path.name)
        arrays = {key: stored[key] for key in stored}
    wide = [key for key, each in arrays.items() if each.ndim > 1 and each.dtype.kind in "biuf"]
    main = next((key for key in MAIN_NAMES if key in wide), wide[0] if len(wide) == 1 else None)
    sized = [arrays[main]] if main else [each for each in arrays.values() if each.ndim]
    count = max(map(len, sized), default=0)
    aligned = {key: each for key, each in arrays.items() if each.shape[:1] == (count,)}
    columns = {key: each for key, each in aligned.items() if each.ndim == 1}
    matrices = {
        MAIN if key == main else key: own_matrix(each, f"{key} in {path.name}", copy=False)
        for key, each in aligned.items()
        if key in wide and (key == main or each.ndim == 2)
    }
    unused = [key for key in arrays if key not in columns and key not in matrices and key != main]
    notes = [f"Not read, as they have no entry for each row: {listed(unused)}."] if unused else []
    table = pd.DataFrame(columns, index=range(count))
    return assemble(path.name, table, matrices, notes, kind="array" if matrices else "table")


def read_mtx(path: Path, reading: Reading) -> Source:
    return from_array(market_matrix(path), path.name, copy=False)


def market_matrix(path: Path, transposed: bool = False) -> np.ndarray | sparse.coo_array:
    from scipy.io import mminfo, mmread

    rows, columns, count, layout, *_ = mminfo(path)
    require_size(*((columns, rows) if transposed else (rows, columns)), is_dense=layout == "array")
    require_stored(count)
    matrix = mmread(path, spmatrix=False)
    return matrix.T if transposed else matrix


def _require_readable(file: IO[bytes], name: str) -> None:
    first = np.lib.format.read_magic(file) == (1, 0)
    header = np.lib.format.read_array_header_1_0 if first else np.lib.format.read_array_header_2_0
    shape, _, dtype = header(file)
    if dtype.hasobject:
        raise InputError(
            f"{name} holds pickled Python objects, which could run code and are never opened. "
            "Save numbers or text, as with array.astype(float) or array.astype(str)."
        )
    require_size(shape[0] if shape else 1, math.prod(shape[1:]))
