"""A file's text, whatever its compression and encoding."""

import bz2
import codecs
import gzip
import io
import lzma
import re
import zipfile
from collections.abc import Callable
from compression import zstd
from itertools import filterfalse, islice
from pathlib import Path
from typing import IO, Any

import chardet

from sweepscope import limits
from sweepscope.data.wording import option
from sweepscope.errors import InputError, listed

UNCHECKED_BYTES = 2**28
SAMPLED_LINES = 2_000
ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp874", "cp932"),
    *("gb18030", "cp949", "big5hkscs", *(f"cp{page}" for page in range(1250, 1258))),
)
"""Unicode, and the code pages in which Windows programs save."""
_FIELD = re.compile(rb'[^,;\t\r\n"]+')
_LETTER = re.compile(rb"[A-Za-z\x80-\xff][\x80-\xff]|[\x80-\xff][A-Za-z]")


def _open_zipped(path: Path) -> IO[bytes]:
    with zipfile.ZipFile(path) as archive:
        files = [n for n in archive.namelist() if not n.endswith("/") and "__MACOSX" not in n]
        if len(files) != 1:
            raise InputError(f"{path.name} holds {listed(files) or 'no file'}. Unpack it first.")
        return archive.open(files[0])


OPENERS: dict[str, Callable[[Path], Any]] = {
    ".gz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
    ".zst": zstd.open,
    ".zip": _open_zipped,
}


def ending(path: Path) -> str:
    """The suffix that names the format: `.csv` for DATA.CSV.gz."""
    return (path.with_suffix("") if path.suffix.lower() in OPENERS else path).suffix.lower()


def unpacked(path: Path) -> IO[bytes]:
    return OPENERS.get(path.suffix.lower(), lambda plain: plain.open("rb"))(path)


def text_of(path: Path, encoding: str | None = None) -> tuple[str, list[str]]:
    """The text, and a note if its encoding was a guess."""
    content, notes = utf8_of(path, encoding)
    return content.decode(), notes


def utf8_of(path: Path, encoding: str | None = None) -> tuple[bytes, list[str]]:
    """As `text_of`, in UTF-8."""
    content = _content(path)
    used = encoding or _encoding(content)
    try:
        # Most files are ASCII, and a large one is better not copied twice.
        text = content if used == "cp1252" and content.isascii() else content.decode(used).encode()
    except UnicodeError:
        raise InputError(
            f"{path.name} is not text in {used}. Check that its ending names its format, or give "
            f"its {option('encoding')}."
        ) from None
    certain = encoding or used.startswith("utf") or text == content
    note = f"Text was read as {used}. If letters look wrong, give {option('encoding')}."
    return text.removeprefix(codecs.BOM_UTF8), [] if certain else [note]


def require_unpacked(size: int, name: str) -> None:
    if size > limits.TEXT_BYTES:
        raise InputError(
            f"{name} holds more than the limit of {limits.TEXT_BYTES / 2**30:g} GiB, unpacked. "
            "Save the table as Parquet, or take a sample."
        )


def _encoding(content: bytes) -> str:
    """The detector is shown the fields with letters beyond ASCII, wherever in the file they are.

    Among a table's numbers it would take Danish for Chinese. Wide text, with NULs, has no fields.
    """
    lines = islice(filterfalse(bytes.isascii, io.BytesIO(content)), SAMPLED_LINES)
    fields = dict.fromkeys(filter(_LETTER.search, _FIELD.findall(b"".join(lines)[: 2**20])))
    found = chardet.detect(
        content if b"\0" in content[:100] else b" ".join(fields),
        include_encodings=ENCODINGS,
        empty_input_encoding="cp1252",
        compat_names=False,
    )
    return found["encoding"] or "utf-8"


def _content(path: Path) -> bytes:
    require_unpacked(path.stat().st_size, path.name)
    if path.suffix.lower() not in OPENERS:
        return path.read_bytes()
    with unpacked(path) as file:
        start = file.read(UNCHECKED_BYTES)
        if len(start) < UNCHECKED_BYTES:
            return start
        # Seeking unpacks without keeping anything, and stops at the end.
        require_unpacked(file.seek(limits.TEXT_BYTES + 1), path.name)
        file.seek(len(start))
        return start + file.read()
