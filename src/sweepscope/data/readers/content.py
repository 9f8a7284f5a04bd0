"""A file's text, whatever its compression and encoding."""

import bz2
import codecs
import gzip
import lzma
import re
import zipfile
from collections.abc import Callable
from compression import zstd
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import IO, Any

from charset_normalizer import from_bytes

from sweepscope import limits
from sweepscope.data.wording import option
from sweepscope.errors import InputError, listed

BLOCK_BYTES = 2**24
# Commonest first: a French table fits cp1250 as well as cp1252, and the detector would say cp1250.
OTHER_ENCODINGS = [
    "utf_16",
    "utf_32",
    "cp1252",
    "cp1250",
    "cp1251",
    "cp1253",
    "gbk",
    "cp932",
    "cp1254",
]
_ACCENTED = re.compile(r"\b[a-zA-Z]{0,20}[^\0-\x7f]\w{0,20}")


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
    """As `text_of`, in UTF-8. A file that is so already is not decoded."""
    content = _content(path)
    used = encoding or _encoding(content)
    if used == "utf-8" and not encoding:
        return content.removeprefix(codecs.BOM_UTF8), []
    try:
        text = content.decode(used).removeprefix("\ufeff")
        content = text.encode()
    except UnicodeError:
        raise InputError(
            f"{path.name} is not text in {used}. Check that its ending names its format, or give "
            f"its {option('encoding')}."
        ) from None
    if encoding or used.startswith("utf"):
        return content, []
    words = dict.fromkeys(word[0] for word in islice(_ACCENTED.finditer(text), 3))
    fix = f"If that looks wrong, give {option('encoding')}."
    return content, [f"Text was read as {used}, as in: {listed(words)}. {fix}"]


def _encoding(content: bytes) -> str:
    """UTF-8 if it is valid, which the detector does not always grant; else the detector's best."""
    with suppress(UnicodeDecodeError):
        if not content.isascii():
            content.decode()
        return "utf-8"
    # The detector samples, and would miss the few accents in a large table of numbers.
    telling = b"\n".join(line for line in content.splitlines() if not line.isascii())
    matches = from_bytes(
        content if b"\0" in content[:99] else telling, cp_isolation=OTHER_ENCODINGS
    )
    ranks = [
        (match.chaos, -match.coherence, OTHER_ENCODINGS.index(name))
        for match in matches
        for name in match.could_be_from_charset
    ]
    return OTHER_ENCODINGS[min(ranks)[-1]] if ranks else "cp1252"


def _content(path: Path) -> bytes:
    fix = "Save the table as Parquet, or take a sample."
    limits.require_within(path.stat().st_size, limits.TEXT_BYTES, "bytes of text", fix)
    if path.suffix.lower() not in OPENERS:
        return path.read_bytes()
    blocks: list[bytes] = []
    with unpacked(path) as file:
        while block := file.read(BLOCK_BYTES):
            blocks.append(block)
            limits.require_within(
                len(blocks) * BLOCK_BYTES, limits.TEXT_BYTES, "bytes of text", fix
            )
    return b"".join(blocks)
