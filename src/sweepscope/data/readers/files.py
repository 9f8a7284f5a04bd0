"""Picks the reader for a file or folder."""

import csv
import lzma
import os
import zipfile
import zlib
from collections.abc import Iterator
from compression import zstd
from contextlib import contextmanager
from dataclasses import replace
from difflib import get_close_matches
from importlib import import_module
from pathlib import Path

import pyarrow as pa

from sweepscope.data.readers.content import ending
from sweepscope.data.readers.options import Reading
from sweepscope.data.source import Source, marks_of
from sweepscope.errors import InputError, listed

# By name, so that reading a CSV file does not import the libraries of the other formats.
READERS = {
    "delimited.read_delimited": (".csv", ".tsv", ".tab", ".txt", ".dat", ".data", ".psv", ""),
    "workbook.read_workbook": (".xlsx", ".xlsm", ".xls", ".xlsb", ".ods"),
    "records.read_parquet": (".parquet", ".pq"),
    "records.read_feather": (".feather", ".arrow"),
    "records.read_json": (".jsonl", ".ndjson", ".json"),
    "numpy_files.read_npy": (".npy",),
    "numpy_files.read_npz": (".npz",),
    "numpy_files.read_mtx": (".mtx",),
    "annotated.read_h5ad": (".h5ad",),
    "annotated.read_zarr": (".zarr",),
    "tenx.read_tenx_h5": (".h5", ".hdf5"),
}
DAMAGE = (
    *(OSError, ValueError, KeyError, EOFError, csv.Error, pa.ArrowException),
    *(zipfile.BadZipFile, zlib.error, lzma.LZMAError, zstd.ZstdError),
)


def read_path(given: str | os.PathLike[str], reading: Reading) -> Source:
    path = existing(given)
    with readable(path):
        path = _main_file(path, reading) if path.is_dir() else path
        module, function = _reader(path).split(".")
        source = getattr(import_module(f"{__package__}.{module}"), function)(path, reading)
        return replace(source, files=source.files or marks_of(path))


def existing(given: str | os.PathLike[str]) -> Path:
    path = Path(given).expanduser()
    if os.fspath(given) and os.path.exists(path):  # noqa: PTH110 (Path raises on a long name)
        return path.absolute() if path.name else path.resolve()
    if "://" in os.fspath(given):
        raise InputError(f"{given} is an address, and only files are read. Download it first.")
    beside = os.listdir(path.parent) if os.path.isdir(path.parent) else []  # noqa: PTH112, PTH208
    close = get_close_matches(path.name, beside, n=1)
    hint = f" Did you mean {path.with_name(close[0])}?" if close else ""
    raise InputError(t"There is no file or folder {os.fspath(given)!r}.{hint:row}")


@contextmanager
def readable(path: Path) -> Iterator[None]:
    """Report a library's failure to read a file as a fault of that file."""
    try:
        yield
    except InputError:
        raise
    except PermissionError as error:
        raise InputError(f"There is no permission to read {error.filename or path}.") from error
    except DAMAGE as error:
        cause = " ".join(str(error).split())[:200]
        raise InputError(
            t"{path.name} cannot be read ({cause:row}). It is damaged or incomplete, or its ending "
            t"names another format than it has."
        ) from error


def _main_file(folder: Path, reading: Reading) -> Path:
    """The matrix of a single-cell folder. Any other folder is read as a whole."""
    if (folder / "study.json").is_file():
        raise InputError(
            f"{folder.name} is a study. Name a data file, or use open_study(...).data."
        )
    for pattern in ("*matrix.mtx*", "exprMatrix.*", f"{reading.genome or '*'}/matrix.mtx*"):
        found = [
            path
            for path in sorted(folder.glob(pattern))
            if ending(path) in (".mtx", ".tsv", ".csv")
        ]
        if len({path.with_name(path.name.removesuffix(".gz")) for path in found}) > 1:
            names = listed(path.relative_to(folder) for path in found)
            raise InputError(f"{folder.name} holds several matrices: {names}. Name one of them.")
        if found:
            return found[0]
    return folder


def _reader(path: Path) -> str:
    kind = ending(path)
    if any((path / name).is_file() for name in ("zarr.json", ".zgroup")):
        return "annotated.read_zarr"
    if path.is_dir():
        return "records.read_parquet" if kind == ".parquet" else "documents.read_documents"
    if path.name.startswith("exprMatrix.") and kind in (".tsv", ".csv"):
        return "cell_matrix.read_expr_matrix"
    if "matrix.mtx" in path.name and (
        path.name.startswith("matrix.mtx") or any(path.parent.glob("*barcodes.tsv*"))
    ):
        return "tenx.read_tenx_folder"
    for reader, endings in READERS.items():
        if kind in endings:
            return reader
    known = [each for endings in READERS.values() for each in endings[:2] if each]
    raise InputError(f"Cannot read {kind} files. Save {path.name} as one of: {listed(known, 30)}.")
